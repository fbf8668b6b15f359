package survey

import (
	"path"
	"slices"
	"strings"

	"github.com/ruletrace/ruletrace/tracer"
	"github.com/ruletrace/ruletrace/tracer/snapshot"
)

// mayComeLater reports whether a missing file is one that a fresh clone lacks and a working one may have: it
// would be ignored, or lie in a submodule that is not checked out.
func (s *Survey) mayComeLater(file string) bool {
	dir := path.Dir(file)
	for snapshot.Within(s.root, dir) && dir != s.root {
		if at, exists := s.folderAt[dir]; exists {
			if s.isBareSubmodule(s.folders[at]) {
				return true
			}
			break
		}
		dir = path.Dir(dir)
	}
	return s.project.Files.Ignores(file)
}

// isBareSubmodule goes by the fact that Git makes no other empty folder.
func (s *Survey) isBareSubmodule(folder snapshot.Folder) bool {
	return len(folder.Files)+len(folder.Folders)+len(folder.Ignored) == 0 &&
		s.project.Files.Stat(snapshot.Child(s.root, ".gitmodules")).Exists()
}

// mayMatchUnseen spares a pattern for files that the survey does not list: ignored ones, built or not, and those
// of a submodule or a linked folder. Such a folder counts where the pattern spells out its name.
func (s *Survey) mayMatchUnseen(scope *tracer.Scope, pattern tracer.Pattern) bool {
	if pattern.Test == nil {
		return false
	}
	spelled := strings.FieldsFunc(pattern.Text, func(r rune) bool { return strings.ContainsRune("/{},", r) })
	for p, kind := range s.left {
		name := path.Base(p)
		if kind != snapshot.Regular && slices.Contains(spelled, name) || passesIn(pattern.Test, path.Dir(p))(snapshot.Entry{Name: name}) {
			return true
		}
	}
	return s.project.Files.Ignores(path.Join(s.root, scope.Base, sampleOf(pattern.Text))) ||
		slices.ContainsFunc(spelled, func(name string) bool { return s.linked[name] }) ||
		slices.ContainsFunc(s.folders, func(folder snapshot.Folder) bool {
			return slices.Contains(spelled, path.Base(folder.Path)) && s.isBareSubmodule(folder)
		})
}

// sampleOf makes up a path that a glob of any dialect is likely to match.
func sampleOf(pattern string) string {
	var sample strings.Builder
	laterChoice := false
	for _, r := range pattern {
		switch {
		case r == '{' || r == '}' || r == ',':
			laterChoice = r == ','
		case laterChoice:
		case r == '*' || r == '?':
			sample.WriteByte('x')
		default:
			sample.WriteRune(r)
		}
	}
	return sample.String()
}
