package snapshot

import (
	"errors"
	"slices"
	"testing"
)

func sample() *Memory {
	m := NewMemory()
	m.AddFile("/repo/a.md", "text")
	m.AddFile("/repo/docs/b.md", "more")
	m.AddFile("/repo-private/secret.md", "secret")
	m.AddLink("/repo/link.md", "docs/../a.md")
	m.AddLink("/repo/folder", "/repo/docs")
	m.AddLink("/repo/docs/up.md", "../a.md")
	m.AddLink("/repo/gone.md", "nowhere")
	m.AddLink("/repo/loop", "loop")
	m.AddLink("/repo/out", "../repo-private")
	m.AddLink("/repo-private/back.md", "/repo/a.md")
	return m
}

func TestStat(t *testing.T) {
	s := New(sample(), "/repo")
	for _, want := range []File{
		{Path: "/repo/a.md", Real: "/repo/a.md", Kind: Regular, Size: 4},
		{Path: "/repo/link.md", Real: "/repo/a.md", Kind: Regular, Size: 4, IsLink: true},
		{Path: "/repo/folder/b.md", Real: "/repo/docs/b.md", Kind: Regular, Size: 4},
		{Path: "/repo/folder/up.md", Real: "/repo/a.md", Kind: Regular, Size: 4, IsLink: true},
		{Path: "/repo/folder/none", Real: "/repo/docs/none", Kind: Absent},
		{Path: "/repo/gone.md", Real: "/repo/nowhere", Kind: Dangling, IsLink: true},
		{Path: "/repo/loop", Real: "/repo/loop", Kind: Loop, IsLink: true},
		{Path: "/repo/a.md/x", Real: "/repo/a.md/x", Kind: Absent, BelowFile: true},
		{Path: "/repo/out/secret.md", Real: "/repo-private/secret.md", Kind: Regular, Outside: true},
		{Path: "/repo/out/back.md", Real: "/repo/a.md", Kind: Regular, Size: 4, IsLink: true},
	} {
		got := s.Stat(want.Path)
		if got.Real != want.Real || got.Kind != want.Kind || got.Size != want.Size ||
			got.IsLink != want.IsLink || got.BelowFile != want.BelowFile || got.Outside != want.Outside {
			t.Errorf("Stat = %+v\nwant   %+v", got, want)
		}
	}
}

// spy notes what a snapshot opens.
type spy struct {
	Source
	opened []string
}

func (s *spy) list(fence, dir string) ([]Entry, error) {
	s.opened = append(s.opened, dir)
	return s.Source.list(fence, dir)
}

func (s *spy) read(fence, p string, limit int64) (string, error) {
	s.opened = append(s.opened, p)
	return s.Source.read(fence, p, limit)
}

func TestOpensEachFileOnceAndNothingOutside(t *testing.T) {
	source := &spy{Source: sample()}
	s := New(source, "/repo")
	for _, p := range []string{"/repo/a.md", "/repo/link.md", "/repo/folder/up.md"} {
		if text, err := s.Read(s.Stat(p)); text != "text" {
			t.Errorf("Read(%s) = %q, %v", p, text, err)
		}
	}
	secret := s.Admit("/repo-private").Stat("/repo/out/secret.md")
	_, readErr := s.Read(secret)
	_, headErr := s.Head(secret, 1)
	_, listErr := s.List(s.Stat("/repo/out"))
	for _, err := range []error{readErr, headErr, listErr} {
		if !errors.Is(err, ErrOutside) {
			t.Errorf("got %v, want ErrOutside", err)
		}
	}
	if !slices.Equal(source.opened, []string{"/repo/a.md"}) {
		t.Errorf("opened %v", source.opened)
	}
	if text, _ := s.Admit("/repo/out").Read(secret); text != "secret" {
		t.Errorf("an admitted folder gave %q", text)
	}
}

func TestSizesInAgreesWithStat(t *testing.T) {
	for _, dir := range []string{"/repo", "/repo/folder", "/repo/out", "/repo/a.md", "/repo/absent"} {
		listed, fresh := New(sample(), "/repo"), New(sample(), "/repo")
		_, _ = listed.List(listed.Stat(dir)) // some of them cannot be
		for _, name := range []string{"a.md", "b.md", "link.md", "up.md", "docs", "gone.md", "secret.md", "absent"} {
			if got, want := listed.SizesIn(dir)(name), fresh.Stat(Child(dir, name)).Size; got != want {
				t.Errorf("%s in %s has the size %d, want %d", name, dir, got, want)
			}
		}
	}
}

func TestSeen(t *testing.T) {
	s := New(sample(), "/repo")
	s.Stat("/repo/docs/absent.md")
	if got := s.SeenFolders(); !slices.Equal(got, []string{"/", "/repo", "/repo/docs"}) {
		t.Errorf("SeenFolders = %v", got)
	}
	if asked, listed := s.Saw("/repo/docs/absent.md"); !asked || listed {
		t.Errorf("an absent path: asked %v, listed %v", asked, listed)
	}
	if asked, _ := s.Saw("/repo/docs/b.md"); asked {
		t.Error("b.md was never asked for")
	}
}

func TestGitMarker(t *testing.T) {
	m := NewMemory()
	m.AddFile("/main/.git/HEAD", "ref: refs/heads/main\n")
	m.AddFolder("/main/.git/objects")
	m.AddFolder("/main/.git/refs")
	m.AddFile("/main/.git/worktrees/w/HEAD", "ref: refs/heads/topic\n")
	m.AddFile("/main/.git/worktrees/w/commondir", "../..\n")
	m.AddFile("/main/.git/worktrees/w/gitdir", "/tree/.git\n")
	m.AddFile("/tree/.git", "gitdir: ../main/.git/worktrees/w\r\n")
	m.AddFile("/junk/.git", "hello\n")
	m.AddFolder("/empty/.git")
	for dir, want := range map[string]GitMarker{
		"/main":  {Kind: Directory, Dir: "/main/.git", HasHead: true, Valid: true},
		"/tree":  {Kind: Regular, Dir: "/main/.git/worktrees/w", HasHead: true, Valid: true, CommonDir: "/main/.git", BackLink: "/tree/.git"},
		"/junk":  {Kind: Regular},
		"/empty": {Kind: Directory, Dir: "/empty/.git"},
		"/":      {},
	} {
		if got := New(m, "/tree").GitMarker(dir); got != want {
			t.Errorf("GitMarker(%s) = %+v, want %+v", dir, got, want)
		}
		if !New(WithGitRoot(m, dir), dir).GitMarker(dir).Valid {
			t.Errorf("WithGitRoot left %s without a repository", dir)
		}
	}
}
