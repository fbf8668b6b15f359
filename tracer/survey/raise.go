package survey

import (
	"cmp"
	"slices"
	"strings"

	"github.com/ruletrace/ruletrace/tracer"
	"github.com/ruletrace/ruletrace/tracer/snapshot"
)

// raise turns the concerns of one answer into findings.
func (in *inspection) raise(decisions []*tracer.Decision, at sighting) {
	var cutBy *tracer.Rule
	var cut *Finding
	for _, d := range decisions {
		if len(d.Concerns) == 0 && d.Warning == "" && !d.Status.Sent() {
			continue
		}
		for _, concern := range in.survey.concernsOf(d) {
			f := in.finding(d, concern, at)
			switch {
			case in.survey.leftOut(origin(d)):
			case f.ID != tracer.FindingTruncated:
				in.findings.add(f)
			case cut != nil && d.Rule == cutBy && d.Status == tracer.Limit:
				// The limit that cut one file drops those after it, which is no further cause.
				cut.Files = union(cut.Files, []string{d.Path})
			default:
				cut, cutBy = in.findings.add(f), d.Rule
			}
		}
	}
}

// origin is the file whose author can mend a decision.
func origin(d *tracer.Decision) string {
	if by := d.Importer(); by != nil && !d.Status.Sent() {
		return by.File
	}
	return d.File.Path
}

// concernsOf adds what a decision implies to what its profile raised.
func (s *Survey) concernsOf(d *tracer.Decision) []tracer.Concern {
	explains := func(c tracer.Concern) bool {
		return c.ID != tracer.FindingEncoding && c.ID != tracer.FindingNearLimit && c.ID != tracer.FindingScopeIgnored
	}
	if outside, leaves := s.outsideRoot(d); leaves {
		return append(slices.DeleteFunc(slices.Clone(d.Concerns), explains), outside)
	}
	if implied := impliedConcern(d); implied.ID != "" && !slices.ContainsFunc(d.Concerns, explains) {
		return append(slices.Clip(d.Concerns), implied)
	}
	return d.Concerns
}

func impliedConcern(d *tracer.Decision) tracer.Concern {
	broken := d.File.Kind == snapshot.Dangling || d.File.Kind == snapshot.Loop
	switch {
	case d.Cut != nil && d.Cut.Ours:
		return tracer.Concern{ID: tracer.FindingUnreadable}
	case d.Status == tracer.Truncated, d.Status == tracer.Limit:
		return tracer.Concern{ID: tracer.FindingTruncated}
	case d.Status == tracer.ImportCycle, d.Status == tracer.ImportDepth:
		return tracer.Concern{ID: tracer.FindingImportDropped}
	case d.Status == tracer.ParseError:
		return tracer.Concern{ID: tracer.FindingSettingsIgnored}
	case d.Status != tracer.Missing && d.Status != tracer.Unreadable:
		return tracer.Concern{}
	case broken:
		return tracer.Concern{ID: tracer.FindingBrokenImport, At: d.At(1)}
	case d.Importer() != nil:
		return tracer.Concern{ID: tracer.FindingBrokenImport}
	case d.Kind == tracer.KindSettings:
		return tracer.Concern{ID: tracer.FindingSettingsIgnored}
	case d.Status == tracer.Missing && d.Cause != nil:
		return tracer.Concern{ID: tracer.FindingBrokenImport, At: *d.Cause}
	}
	return tracer.Concern{ID: tracer.FindingUnreadable}
}

// outsideRoot finds what in the repository leads a decision out of it, whether or not the boundary admits the place.
func (s *Survey) outsideRoot(d *tracer.Decision) (tracer.Concern, bool) {
	if d.Status == tracer.NotRead || snapshot.Within(s.root, d.File.Real) {
		return tracer.Concern{}, false
	}
	concern := tracer.Concern{ID: tracer.FindingOutsideRoot, Fix: "keep the file in the repository"}
	const consequence = ", outside the repository, so it can work only on a machine that has that."
	if by := cmp.Or(d.Importer(), d.Cause); by != nil && snapshot.Within(s.root, by.File) && !snapshot.Within(s.root, d.File.Path) {
		concern.At, concern.Message = *by, "It names "+d.Path+consequence
		return concern, d.Importer() != nil || d.Status == tracer.Blocked
	}
	for _, link := range slices.Backward(d.File.Links) {
		if snapshot.Within(s.root, link.Path) {
			concern.At = tracer.Location{Path: s.project.Show(link.Path), File: link.Path}
			concern.Message = "It is a link to " + link.Target + consequence
			return concern, true
		}
	}
	return tracer.Concern{}, false
}

func (in *inspection) finding(d *tracer.Decision, concern tracer.Concern, at sighting) Finding {
	f := in.newFinding(concern.ID, d, at)
	f.Message, f.Fix = cmp.Or(concern.Message, d.Reason), cmp.Or(concern.Fix, d.Fix)
	switch by := d.Importer(); {
	case concern.At.Path != "":
		f.Path, f.Line = concern.At.Path, max(concern.At.Line, 1)
	case by != nil && !d.Status.Sent():
		f.Path, f.Line = by.Path, max(by.Line, 1)
	case d.Cut != nil:
		f.Line = d.Cut.Line
	}
	if concern.Message == "" && f.Path != d.Path && !strings.Contains(f.Message, d.Path) {
		f.Message = "This concerns " + d.Path + ". " + f.Message
	}
	f.subject = subjectOf(d, concern, f)
	if f.grouped = concern.Grouped; f.grouped {
		f.Files = []string{d.Path}
	}
	if at.cwd != in.survey.root {
		f.Severity = cmp.Or(checks[f.ID].fromSubfolder, f.Severity)
		f.Message = "Launched in " + in.survey.project.Show(at.cwd) + ": " + f.Message
	} else if f.ID == tracer.FindingTruncated {
		f.Message = "Launched at the root: " + f.Message
	}
	if concern.Minor {
		f.Severity = Note
	}
	return f
}

func subjectOf(d *tracer.Decision, concern tracer.Concern, f Finding) string {
	switch {
	case concern.Grouped:
		return ""
	case f.ID == tracer.FindingOutsideRoot:
		return concern.Message
	case f.ID == tracer.FindingImportDropped:
		return d.Path + " " + string(d.Status)
	case f.ID == tracer.FindingSettingsIgnored:
		return strings.Map(withoutDigits, f.Message) // it names the key, but may cite a line
	}
	return d.Path
}

func withoutDigits(r rune) rune {
	if r >= '0' && r <= '9' {
		return -1
	}
	return r
}

// newFinding begins a finding about the file of a decision.
func (in *inspection) newFinding(id tracer.FindingID, d *tracer.Decision, at sighting) Finding {
	return Finding{
		ID: id, Severity: checks[id].severity, Client: in.session.Client().ID, Path: d.Path, Line: 1,
		Cwd: at.cwd, Target: at.target, File: d.File.Path,
	}
}
