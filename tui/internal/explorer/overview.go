package explorer

import (
	"slices"

	"github.com/ruletrace/ruletrace/theme"
	"github.com/ruletrace/ruletrace/tracer"
	"github.com/ruletrace/ruletrace/tracer/survey"
	"github.com/ruletrace/ruletrace/tracer/words"
	"github.com/ruletrace/ruletrace/tui/internal/explorer/keys"
	"github.com/ruletrace/ruletrace/tui/internal/explorer/layout"
	"github.com/ruletrace/ruletrace/tui/internal/explorer/styled"
)

// overviewOf lays the root's matrix over the scan. The matrix knows the order at launch, and after a change it
// is in long before the next scan.
func overviewOf(scan *survey.Scan, root *tracer.Matrix) []gridRow {
	rows, rowOf := rowsOf(root), map[string]int{}
	for i, row := range rows {
		rowOf[row.file] = i
	}
	sentAtRoot := func(file string, column int) bool {
		i, known := rowOf[file]
		return known && root.Rows[i].Cells[column].Sent() > 0
	}
	for _, file := range scan.Files {
		i, known := rowOf[file.File]
		if !known {
			i = len(rows)
			rows = append(rows, gridRow{path: file.Path, file: file.File, cells: make([]gridCell, len(root.Traces))})
		}
		rows[i].differs = rows[i].differs || file.Differs()
		for column, p := range file.Placements {
			outdated := p.When == survey.AtLaunch && !sentAtRoot(p.Decision.File.Path, column)
			atRoot := rows[i].cells[column].decision()
			settled := atRoot != nil && (atRoot.Status.Sent() || atRoot.SameAs != "" || p.When == survey.Never)
			if p.Decision != nil && !outdated && !settled {
				d := *p.Decision
				d.Sequence = 0 // it holds for one target only
				rows[i].cells[column] = gridCell{tracer.Cell{&d}, p.Cwd, tracer.Target{Path: p.Target}, p.When == survey.FromSubfolder}
			}
		}
	}
	slices.SortFunc(rows, func(a, b gridRow) int { return root.Inputs.ComparePaths(a.file, b.file) })
	return rows
}

// drawSummary greets a newcomer: what the screen is, and what is wrong.
func (m *Model) drawSummary(r layout.Rect) box {
	f, in := m.facts(textWidth(r)), m.inspection.answer
	b := box{title: styled.Plain("Findings")}
	f.rows = m.configMistake(f.width)
	switch {
	case !m.inspection.answered:
		f.say(m.progress())
	case len(in.findings) > 0:
		b.corner = m.ink.faint.Text(m.keys.Key(keys.ShowFindings) + " for details")
	case len(f.rows) == 0:
		f.say(m.ink.good.Text(theme.Yes + " Nothing is lost or broken."))
	}
	if m.inspection.answered {
		b.note = m.ink.faint.Text(words.Count(len(in.scan.Files), "instruction file") + ", " + words.Count(in.scan.Surveyed, "file") + " in all")
	}
	guide := m.ink.faint.Text("Move to a file to see what each agent is told.").Wrap(f.width)
	shown := in.findings[:min(len(in.findings), max(r.Height-len(f.rows)-len(guide)-1, 0))]
	shape := measureFindings(shown, textWidth(r))
	for _, finding := range shown {
		f.rows = append(f.rows, m.findingRow(finding, shape))
	}
	if more := len(in.findings) - len(shown); more > 0 {
		f.say(m.ink.faint.Text("  and " + words.Number(more) + " more"))
	} else {
		f.rows = append(f.rows, nil)
	}
	b.rows = indented(append(f.rows, guide...))
	return b
}

// configMistake says why the survey goes without the project's settings, if it does.
func (m *Model) configMistake(width int) []styled.Line {
	if !m.survey.answered || m.survey.answer.configErr == nil {
		return nil
	}
	return sentence(m.survey.answer.configErr.Error()).Over(m.ink.warning).Wrap(width)
}
