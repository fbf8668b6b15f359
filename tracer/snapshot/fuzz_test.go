package snapshot

import (
	"path"
	"testing"
)

func FuzzLinks(f *testing.F) {
	f.Add("b/../../repo-private", "a/..", "a/secret.md")
	f.Add("b", "a", "a")
	f.Fuzz(func(t *testing.T, a, b, asked string) {
		m := sample()
		m.AddLink("/repo/a", a)
		m.AddLink("/repo/b", b)
		s := New(m, "/repo")
		if text, _ := s.Read(s.Stat(path.Join("/repo", asked))); text == "secret" {
			t.Error("read outside the boundary")
		}
	})
}

func FuzzTreeListing(f *testing.F) {
	f.Add("100644 blob 1\ta/b.md\x00160000 commit 2\tsub\x00120000 blob 3\t../x\x00")
	f.Fuzz(func(t *testing.T, listing string) {
		r := Revision{root: "/repo", folders: map[string][]treeEntry{"/repo": nil}}
		_, _ = (&treeIndexer{Revision: &r, dir: r.root}).Write([]byte(listing))
		for dir := range r.folders {
			if !Within("/repo", dir) {
				t.Errorf("the listing made the folder %q", dir)
			}
		}
	})
}
