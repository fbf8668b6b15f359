package snapshot

import (
	"maps"
	"path"
	"slices"
)

// SeenFolders lists the real folders in which a name was looked up or which were listed.
// Only a change in one of them can outdate the snapshot.
func (s *Snapshot) SeenFolders() []string {
	var folders []string
	s.visit(s.top, func(n *node) {
		if n.entries != nil || len(n.children) > 0 {
			folders = append(folders, n.path)
		}
	})
	slices.Sort(folders)
	return folders
}

func (s *Snapshot) visit(n *node, each func(*node)) {
	n.mu.Lock()
	each(n)
	children := slices.Collect(maps.Values(n.children))
	n.mu.Unlock()
	for _, c := range children {
		if c.kind == Directory {
			s.visit(c, each)
		}
	}
}

// Saw reports whether the snapshot holds anything about this real path: asked is true if it was looked
// up by name, and listed if its folder was listed, so that its coming or going matters.
func (s *Snapshot) Saw(realPath string) (asked, listed bool) {
	at := s.top
	for _, step := range Chain("/", realPath)[1:] {
		at.mu.Lock()
		next, known := at.children[path.Base(step)]
		hasListing := at.entries != nil
		at.mu.Unlock()
		if step == realPath {
			return known, hasListing
		}
		if !known || next.kind != Directory {
			break
		}
		at = next
	}
	return false, false
}
