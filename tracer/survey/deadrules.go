package survey

import (
	"fmt"
	"maps"
	"path"
	"slices"
	"strings"

	"github.com/ruletrace/ruletrace/tracer"
	"github.com/ruletrace/ruletrace/tracer/snapshot"
	"github.com/ruletrace/ruletrace/tracer/words"
)

// deadRules finds the scoped rules that never load, and the patterns that match nothing in those that do.
func (in *inspection) deadRules() []Finding {
	var findings []Finding
	for _, file := range slices.Sorted(maps.Keys(in.placements)) {
		p := in.placements[file]
		d := p.Decision
		if d.Scope == nil || len(d.Scope.Patterns) == 0 || file != d.File.Path || !snapshot.Within(in.survey.root, file) || in.survey.leftOut(file) {
			continue
		}
		f := in.newFinding(tracer.FindingDeadRule, d, sighting{p.Cwd, p.Target})
		if d.Status == tracer.NoMatch && !slices.ContainsFunc(d.Scope.Patterns, in.survey.mayMatchUnseen) {
			f.Line, f.Fix = max(d.Scope.Patterns[0].Line, 1), "correct the patterns, or delete the rule"
			f.Message = fmt.Sprintf("This rule never loads: no file that it could apply to matches %s.", words.List(words.Quoted(d.Scope.Texts()), 5))
			findings = append(findings, f)
			continue
		}
		for _, pattern := range d.Scope.Patterns {
			if len(d.Scope.Patterns) > 1 && pattern.Test != nil && !in.survey.anyPasses(pattern.Test) && !in.survey.mayMatchUnseen(pattern) {
				f.Severity, f.Line, f.subject = Note, max(pattern.Line, 1), pattern.Text
				f.Message, f.Fix = fmt.Sprintf(`The pattern "%s" matches no file.`, pattern.Text), "correct or remove the pattern"
				findings = append(findings, f)
			}
		}
	}
	return findings
}

func (t *tree) anyPasses(test tracer.Test) bool {
	return slices.ContainsFunc(t.folders, func(folder snapshot.Folder) bool {
		return slices.ContainsFunc(folder.Files, passesIn(test, folder.Path))
	})
}

func passesIn(test tracer.Test, dir string) func(snapshot.Entry) bool {
	cover, passes := test.In(dir)
	return func(file snapshot.Entry) bool {
		return cover == tracer.CoverAll || cover == tracer.CoverSome && passes(file.Name)
	}
}

// mayMatchUnseen spares a pattern for files that the survey does not list: ignored ones, and those of a
// submodule or a linked folder. Such a folder counts where the pattern spells out its name.
func (s *Survey) mayMatchUnseen(pattern tracer.Pattern) bool {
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
	return slices.ContainsFunc(s.folders, func(folder snapshot.Folder) bool {
		// A submodule that is not checked out is an empty folder.
		if len(folder.Files)+len(folder.Folders) == 0 && slices.Contains(spelled, path.Base(folder.Path)) {
			return true
		}
		return slices.ContainsFunc(folder.Files, func(file snapshot.Entry) bool {
			return file.Kind == snapshot.Symlink && slices.Contains(spelled, file.Name) &&
				s.project.Files.Stat(snapshot.Child(folder.Path, file.Name)).Kind == snapshot.Directory
		})
	})
}
