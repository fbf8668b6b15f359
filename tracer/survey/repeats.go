package survey

import (
	"fmt"
	"hash/maphash"

	"github.com/ruletrace/ruletrace/tracer"
	"github.com/ruletrace/ruletrace/tracer/words"
)

// smallestCopy keeps look-alike stubs, such as many files that hold only "@AGENTS.md", from counting as repeats.
const smallestCopy = 64

var textSeed = maphash.MakeSeed()

// repeats is the working memory of findRepeats.
type repeats struct {
	fingerprints map[string]uint64 // by real path
	first        map[uint64]*tracer.Decision
	reported     map[string]bool
}

// fingerprint is equal for files with the same bytes.
func (in *inspection) fingerprint(d *tracer.Decision) uint64 {
	sum, known := in.repeats.fingerprints[d.File.Real]
	if !known {
		text, err := in.session.Source(*d)
		if err != nil {
			text = d.File.Real
		}
		sum = maphash.String(textSeed, text)
		in.repeats.fingerprints[d.File.Real] = sum
	}
	return sum
}

// findRepeats notes text that one answer sends more than once.
func (in *inspection) findRepeats(decisions []*tracer.Decision, at sighting) {
	clear(in.repeats.first)
	for _, d := range decisions {
		if d.BytesIncluded == 0 || d.Kind == tracer.KindSettings {
			continue
		}
		sum := in.fingerprint(d)
		first := in.repeats.first[sum]
		if first == nil {
			in.repeats.first[sum] = d
			continue
		}
		stub := d.File.Real != first.File.Real && d.BytesIncluded < smallestCopy
		// One import that is followed twice has its cause in the importer, which is sent twice itself.
		sameImport := d.Importer() != nil && first.Importer() != nil && *d.Importer() == *first.Importer()
		if stub || sameImport || in.repeats.reported[d.Path] || in.survey.leftOut(d.File.Path) {
			continue
		}
		in.repeats.reported[d.Path] = true
		f := in.newFinding(tracer.FindingSentTwice, d, at)
		f.Message = fmt.Sprintf("%s sends this text twice, %s and %s, which wastes %s.", in.session.Client().DisplayName,
			route(first), route(d), words.Count(d.BytesIncluded, "byte"))
		f.Fix = "drop one of the two routes, unless another client depends on it"
		in.findings.add(f)
	}
}

func route(d *tracer.Decision) string {
	if by := d.Importer(); by != nil {
		return fmt.Sprintf("imported by %s:%d", by.Path, by.Line)
	}
	return "as " + d.Path
}
