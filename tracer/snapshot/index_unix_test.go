//go:build unix

package snapshot

import (
	"slices"
	"strings"
	"testing"
)

// forcedRepository commits some files that its .gitignore names, and leaves others like them untracked.
func forcedRepository(t *testing.T, objectFormat string) (dir string) {
	t.Helper()
	// The long name makes version 4 drop more than one byte's worth of the path before.
	forced := []string{".gitignore", "a/CLAUDE.md", "a/" + strings.Repeat("n", 140), "build/keep/x.md", "out.md"}
	files := map[string]string{}
	for _, name := range append(forced, "b/CLAUDE.md", "build/keep/y.o", "build/drop/z.o", "out/x", "later.ts") {
		files[name] = "CLAUDE.md\nbuild/\nout\n"
	}
	dir = writeTree(t, files)
	git(t, dir, "init", "-q", "--object-format="+objectFormat)
	git(t, dir, append([]string{"add", "-f"}, forced...)...)
	git(t, dir, "commit", "-qm", "first")
	return dir
}

func TestWalkListsWhatGitLists(t *testing.T) {
	for _, objectFormat := range []string{"sha1", "sha256"} {
		dir := forcedRepository(t, objectFormat)
		for _, step := range [][]string{{"status"}, {"add", "--intent-to-add", "later.ts"}, {"update-index", "--index-version=4"}} {
			git(t, dir, step...)
			want := slices.Sorted(strings.FieldsSeq(git(t, dir, "ls-files", "-co", "--exclude-standard")))
			if got := walked(t, Disk(), dir); !slices.Equal(got, want) || !slices.Contains(got, "a/CLAUDE.md") {
				t.Errorf("%s, after git %s: got %q, want %q", objectFormat, step[0], got, want)
			}
		}
	}
}

func TestNothingInARevisionIsIgnored(t *testing.T) {
	dir := forcedRepository(t, "sha1")
	want := strings.Fields(git(t, dir, "ls-files"))
	git(t, dir, "rm", "-rq", "--cached", ".")
	revision, err := OpenRevision(dir, "HEAD")
	check(t, err)
	revision.Borrow(Child(dir, "build/drop"))
	got := walked(t, revision, dir)
	if err := revision.Close(); err != nil || !slices.Equal(got, want) {
		t.Errorf("got %q and %v, want %q", got, err, want)
	}
}

func FuzzIndex(f *testing.F) {
	entry := strings.Repeat("\x00", 60) + "\x00\x01"
	f.Add("DIRC\x00\x00\x00\x02\x00\x00\x00\x01" + entry + "a\x00")
	f.Add("DIRC\x00\x00\x00\x04\x00\x00\x00\x02" + entry + "\x00a\x00" + entry + "\x01b\x00")
	f.Add("DIRC\x00\x00\x00\x03\xff\xff\xff\xff" + entry)
	f.Fuzz(func(t *testing.T, text string) {
		paths, _ := parseIndex(strings.NewReader(text), len(text), 20)
		for i := range paths.ends {
			if p := paths.path(i); strings.Contains(p, "\x00") || len(p) > len(text) {
				t.Errorf("the index cannot hold the path %q", p)
			}
		}
	})
}
