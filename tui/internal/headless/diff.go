package headless

import (
	"cmp"
	"fmt"

	"github.com/ruletrace/ruletrace/tracer"
	"github.com/ruletrace/ruletrace/tracer/survey"
	"github.com/ruletrace/ruletrace/tracer/words"
)

type diffJSON struct {
	envelope
	Base          string           `json:"base"`
	Head          string           `json:"head,omitempty"`
	SurveyedFiles int              `json:"surveyedFiles"`
	Clients       []clientDiffJSON `json:"clients"`
	NewFindings   []findingJSON    `json:"newFindings"`
	GoneFindings  []findingJSON    `json:"goneFindings"`
}

type clientDiffJSON struct {
	Client             string           `json:"client"`
	AffectedPaths      int              `json:"affectedPaths"`
	StartupBytesBefore int              `json:"startupBytesBefore"`
	StartupBytesAfter  int              `json:"startupBytesAfter"`
	LeastByteChange    int              `json:"leastByteChange"`
	MostByteChange     int              `json:"mostByteChange"`
	Files              []fileChangeJSON `json:"files"`
}

type fileChangeJSON struct {
	Path          string        `json:"path"`
	Change        survey.Change `json:"change"`
	AffectedPaths int           `json:"affectedPaths"`
	LaunchFolder  string        `json:"launchFolder,omitempty"`
	Before        *sendingJSON  `json:"before,omitempty"`
	After         *sendingJSON  `json:"after,omitempty"`
}

type sendingJSON struct {
	Timing         tracer.Phase `json:"timing"`
	BytesAvailable int          `json:"bytesAvailable"`
	BytesIncluded  int          `json:"bytesIncluded"`
}

// Diff prints what a change does to each client.
func (p *Printer) Diff(diff *survey.Diff) error {
	switch p.Format {
	case JSON:
		return p.json(diffJSON{
			p.envelope(), diff.Base, diff.Head, diff.Surveyed, each(diff.Clients, clientDiffOf),
			each(diff.Appeared, findingOf), each(diff.Gone, findingOf),
		})
	case Markdown:
		return p.text(func(g *page) { g.diffComment(diff) })
	}
	return p.text(func(g *page) {
		g.line(styled(&g.Strong, "From %s to %s", diff.Base, headName(diff)))
		for _, client := range diff.Clients {
			g.line()
			g.line(styled(&g.Strong, "%s", client.Client.DisplayName), plain("  %s", clientChange(client, diff.Surveyed)))
			for _, file := range client.Files {
				g.paragraph(2, plain("%s %s", file.Path, fileChange(file)))
			}
		}
		g.findingList("New", diff.Appeared)
		g.findingList("Gone", diff.Gone)
	})
}

func (g *page) findingList(title string, findings []survey.Finding) {
	if len(findings) > 0 {
		g.heading("%s: %s", title, tally(findings))
	}
	for _, f := range findings {
		g.finding(f)
	}
}

func clientDiffOf(c survey.ClientDiff) clientDiffJSON {
	sending := func(s survey.Sending) *sendingJSON {
		if s.Timing == "" {
			return nil
		}
		return &sendingJSON{s.Timing, s.Available, s.Included}
	}
	files := each(c.Files, func(f survey.FileChange) fileChangeJSON {
		return fileChangeJSON{f.Path, f.Change, f.Paths, f.Cwd, sending(f.Before), sending(f.After)}
	})
	return clientDiffJSON{c.Client.ID, c.Paths, c.StartupBefore, c.StartupAfter, c.LeastChange, c.MostChange, files}
}

func headName(diff *survey.Diff) string { return cmp.Or(diff.Head, "the working tree") }

func signed(n int) string {
	if n > 0 {
		return "+" + words.Number(n)
	}
	return words.Number(n)
}

func byteChange(c survey.ClientDiff) string {
	if c.LeastChange == c.MostChange {
		return signed(c.MostChange)
	}
	return signed(c.LeastChange) + " to " + signed(c.MostChange)
}

func clientChange(c survey.ClientDiff, surveyed int) string {
	switch {
	case len(c.Files) == 0:
		return "no change"
	case c.Paths == 0:
		return "no path is affected when launched at the root"
	}
	return fmt.Sprintf("%s of %s affected, by %s bytes each", words.Number(c.Paths), words.Count(surveyed, "path"), byteChange(c))
}

// fileChange completes a sentence that starts with the file's path.
func fileChange(f survey.FileChange) string {
	var what string
	switch was, is := f.Before, f.After; {
	case f.Change == survey.Starts:
		what = fmt.Sprintf("starts loading %s (%s)", timingName(is.Timing), words.Count(is.Included, "byte"))
	case f.Change == survey.Stops:
		what = fmt.Sprintf("stops loading (was %s)", words.Count(was.Included, "byte"))
	case was.Timing != is.Timing:
		what = fmt.Sprintf("now loads %s, not %s", timingName(is.Timing), timingName(was.Timing))
	case was.Available == is.Available && was.Included == is.Included:
		what = "changes its text, but not its size"
	case was.Available == was.Included && is.Available == is.Included:
		what = fmt.Sprintf("goes from %s to %s bytes", words.Number(was.Available), words.Number(is.Available))
	default:
		what = fmt.Sprintf("goes from %s to %s bytes (sent: %s to %s)", words.Number(was.Available), words.Number(is.Available),
			words.Number(was.Included), words.Number(is.Included))
	}
	if f.Cwd != "" {
		return what + ", when launched in its subfolder"
	}
	if f.Paths == 0 {
		return what
	}
	return what + ", for " + words.Count(f.Paths, "path")
}
