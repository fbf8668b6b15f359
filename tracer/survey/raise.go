package survey

import (
	"cmp"
	"path"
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
			case in.survey.leftOut(origin(d)) || in.survey.leftOut(concern.At.File):
			case in.survey.isSkill(at.cwd), concern.Grouped && in.survey.isSkill(path.Dir(d.File.Path)):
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
	where := placeOf(d, concern)
	f.Path, f.Line = where.Path, max(where.Line, 1)
	if concern.Message == "" && f.Path != d.Path && !strings.Contains(f.Message, d.Path) {
		f.Message = "This concerns " + d.Path + ". " + f.Message
	}
	if checks[f.ID].shared {
		f.Path = in.survey.writtenAt(where.File)
	}
	f.meant, f.cycle = concern.Meant, in.survey.cycleOf(d)
	f.subject = in.survey.subjectOf(d, concern, f)
	if f.grouped = concern.Grouped; f.grouped {
		f.Files = []string{d.Path}
	}
	if at.cwd != in.survey.root {
		f.Severity = cmp.Or(checks[f.ID].fromSubfolder, f.Severity)
	}
	f.Message = in.survey.circumstances(f.ID, d, at) + f.Message
	if d.Status == tracer.Missing && in.survey.mayComeLater(d.File.Real) {
		f.Severity, f.Fix = Note, "nothing, if a build, a submodule or each person supplies the file"
	}
	if concern.Minor {
		f.Severity = Note
	}
	return f
}

// cycleOf names the files of the cycle that a decision closes, or is "" if it closes none.
func (s *Survey) cycleOf(d *tracer.Decision) string {
	if d.Status != tracer.ImportCycle {
		return ""
	}
	var files []string
	for _, by := range slices.Backward(d.ImportedBy) {
		if files = append(files, s.writtenAt(by.File)); files[len(files)-1] == s.writtenAt(d.File.Path) {
			break
		}
	}
	slices.Sort(files)
	return strings.Join(files, "\x00")
}

// placeOf is where to make the change.
func placeOf(d *tracer.Decision, concern tracer.Concern) tracer.Location {
	switch by := d.Importer(); {
	case concern.At.Path != "":
		return concern.At
	case by != nil && !d.Status.Sent():
		return *by
	case d.Cut != nil:
		return d.At(d.Cut.Line)
	}
	return d.At(1)
}

// writtenAt shows the file that holds a path's text, so that its links give no findings of their own.
func (s *Survey) writtenAt(file string) string {
	if found := s.project.Files.Stat(file); found.Kind == snapshot.Regular && snapshot.Within(s.root, found.Real) {
		file = found.Real
	}
	return s.project.Show(file)
}

// circumstances opens a message with the launch folder and the target, where they matter.
func (s *Survey) circumstances(id tracer.FindingID, d *tracer.Decision, at sighting) string {
	launch := "Launched in " + s.project.Show(at.cwd)
	if at.cwd == s.root {
		launch = "Launched at the root"
	}
	_, isFolder := s.folderAt[at.target]
	switch {
	case id == tracer.FindingTruncated && d.Timing == tracer.Lazy && !isFolder:
		return launch + ", and reading " + s.project.Show(at.target) + ": "
	case id == tracer.FindingTruncated || at.cwd != s.root:
		return launch + ": "
	}
	return ""
}

func (s *Survey) subjectOf(d *tracer.Decision, concern tracer.Concern, f Finding) string {
	switch {
	case concern.Grouped:
		return ""
	case f.ID == tracer.FindingOutsideRoot:
		return concern.Message
	case f.ID == tracer.FindingImportDropped:
		return s.writtenAt(d.File.Path) + " " + string(d.Status)
	case f.ID == tracer.FindingSettingsIgnored:
		return strings.Map(withoutDigits, f.Message) // it names the key, but may cite a line
	}
	return s.writtenAt(d.File.Path)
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
