package survey

import (
	"fmt"
	"maps"
	"slices"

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
		f.Path = in.survey.writtenAt(d.File.Path)
		unseen := func(pattern tracer.Pattern) bool { return in.survey.mayMatchUnseen(d.Scope, pattern) }
		if d.Status == tracer.NoMatch && !slices.ContainsFunc(d.Scope.Patterns, unseen) {
			f.Line, f.Fix = max(d.Scope.Patterns[0].Line, 1), "correct the patterns, or delete the rule"
			f.Message = fmt.Sprintf("This rule never loads: no file that it could apply to matches %s, taken from %s.",
				words.List(words.Quoted(d.Scope.Texts()), 5), words.Folder(d.Scope.Base))
			findings = append(findings, f)
			continue
		}
		for _, pattern := range d.Scope.Patterns {
			if len(d.Scope.Patterns) > 1 && pattern.Test != nil && !in.survey.anyPasses(pattern.Test) && !unseen(pattern) {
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
