package survey

import (
	"path"
	"slices"

	"github.com/ruletrace/ruletrace/tracer"
)

// changedFindings lists the findings that a change brings, and those that it ends. One that only moved, or changed
// its figures, is neither. One that got worse is new.
func changedFindings(before, after side) (appeared, gone []Finding) {
	was, is := byIdentity(before.findings), byIdentity(after.findings)
	gone = slices.DeleteFunc(slices.Clone(before.findings), func(f Finding) bool {
		// A limit that was near, and is now passed, is no improvement.
		passed := f
		passed.ID = tracer.FindingTruncated
		return slices.ContainsFunc(is[f.identity()], func(now Finding) bool { return now.Severity.atLeast(f.Severity) }) ||
			f.ID == tracer.FindingNearLimit && is[passed.identity()] != nil
	})
	for _, f := range after.findings {
		if slices.ContainsFunc(was[f.identity()], func(old Finding) bool { return !f.worseThan(old, before, after) }) {
			continue
		}
		renamed := slices.IndexFunc(gone, func(old Finding) bool {
			return old.ID == f.ID && old.Client == f.Client && old.Line == f.Line && old.Path != f.Path &&
				old.Severity.atLeast(f.Severity) && before.text(old.Path) == after.text(f.Path)
		})
		if renamed >= 0 {
			gone = slices.Delete(gone, renamed, renamed+1)
		} else {
			appeared = append(appeared, f)
		}
	}
	return appeared, gone
}

// identity is a cause that survives the moving of lines.
func (f Finding) identity() cause {
	c := f.cause()
	c.line = 0
	return c
}

func byIdentity(findings []Finding) map[cause][]Finding {
	grouped := map[cause][]Finding{}
	for _, f := range findings {
		grouped[f.identity()] = append(grouped[f.identity()], f)
	}
	return grouped
}

func (f Finding) worseThan(old Finding, before, after side) bool {
	known := map[string]bool{}
	for _, p := range slices.Concat(old.Files, old.breaches) {
		known[p] = true
	}
	// A new file that merely shares the fate of its neighbours is no further breach.
	newlyInBreach := func(p string) bool {
		_, _, existed := before.locate(path.Join(before.root, p))
		return existed && !known[p]
	}
	departed := before.textsOf(old.Files, f.Files) // a file with one of these texts has only moved
	further := func(p string) bool { return !known[p] && !departed[after.text(p)] }
	return !old.Severity.atLeast(f.Severity) || f.worst > old.worst ||
		slices.ContainsFunc(f.Files, further) || slices.ContainsFunc(f.breaches, newlyInBreach)
}

// textsOf gathers the texts of the files that are not among except.
func (s side) textsOf(files, except []string) map[string]bool {
	skipped := map[string]bool{}
	for _, p := range except {
		skipped[p] = true
	}
	texts := map[string]bool{}
	for _, p := range files {
		if !skipped[p] {
			texts[s.text(p)] = true
		}
	}
	return texts
}

// text is a file's content, or for a link that leads nowhere its target.
func (s side) text(shown string) string {
	file := s.project.Files.Stat(path.Join(s.root, shown))
	text, err := s.project.Files.Read(file)
	if err != nil && file.IsLink {
		return file.Links[len(file.Links)-1].Target
	}
	return text
}
