package explorer

import (
	"path"
	"slices"
	"strings"

	"github.com/ruletrace/ruletrace/theme"
	"github.com/ruletrace/ruletrace/tracer"
	"github.com/ruletrace/ruletrace/tracer/survey"
	"github.com/ruletrace/ruletrace/tracer/words"
	"github.com/ruletrace/ruletrace/tui/internal/explorer/keys"
	"github.com/ruletrace/ruletrace/tui/internal/explorer/layout"
	"github.com/ruletrace/ruletrace/tui/internal/explorer/styled"
	"github.com/ruletrace/ruletrace/tui/internal/explorer/tree"
)

// findingsPage lists what check reports, with the selected finding in full below.
type findingsPage struct{ cursor, top int }

func (*findingsPage) scope() keys.Scope { return keys.Findings }

func (p *findingsPage) listHeight(m *Model) int {
	return min(len(m.inspection.answer.findings), max(m.panes().Page.Height*2/5, 1))
}

func (p *findingsPage) sync(m *Model) {
	count := len(m.inspection.answer.findings)
	p.cursor = within(p.cursor, count)
	p.top = layout.Follow(p.top, p.cursor, count, p.listHeight(m))
}

func (p *findingsPage) selected(m *Model) (survey.Finding, bool) {
	if findings := m.inspection.answer.findings; len(findings) > 0 {
		return findings[within(p.cursor, len(findings))], true
	}
	return survey.Finding{}, false
}

func (p *findingsPage) file(m *Model) string {
	f, ok := p.selected(m)
	switch {
	case !ok:
		return ""
	case strings.HasPrefix(f.Path, "<home>") || path.IsAbs(f.Path):
		return f.File
	}
	return path.Join(m.root(), f.Path)
}

func (p *findingsPage) act(m *Model, action keys.Action) {
	if f, ok := p.selected(m); ok && action == keys.Accept {
		m.goToFinding(f)
	}
	p.cursor = within(p.cursor+distance(action, p.listHeight(m)), len(m.inspection.answer.findings))
}

func (p *findingsPage) click(m *Model, y int) {
	if row := p.top + y; row == p.cursor {
		p.act(m, keys.Accept)
	} else if y < p.listHeight(m) {
		p.cursor = row
	}
}

// goToFinding asks the question whose answer shows the finding, and selects its decision.
func (m *Model) goToFinding(f survey.Finding) {
	m.goTo(f.Target)
	if f.Cwd != m.cwd {
		m.cwd = f.Cwd
		m.say("The launch folder is now %s, which shows this finding.", m.show(f.Cwd))
	}
	g := &m.grid
	g.pinned, m.files.reachOf = true, ""
	m.focus, g.chosen, g.onlyDifferences, g.rootAsFolder = layout.OnMatrix, f.File, false, f.Target == m.root()
	g.column = max(slices.IndexFunc(m.options.Clients, func(c tracer.Profile) bool { return c.Info().ID == f.Client }), 0)
	m.rebuildMatrix()
}

func (p *findingsPage) draw(m *Model, r layout.Rect) box {
	b, findings := box{title: styled.Plain("Findings")}, m.inspection.answer.findings
	selected, ok := p.selected(m)
	switch {
	case !m.inspection.answered:
		b.rows = indented([]styled.Line{m.progress()})
		return b
	case !ok && m.survey.answer.configErr != nil:
		b.rows = indented(m.configMistake(textWidth(r)))
		return b
	case !ok:
		b.rows = indented(m.ink.good.Text(theme.Yes + " Nothing is lost or broken, from any launch folder.").Wrap(textWidth(r)))
		return b
	}
	b.note = m.ink.faint.Text(words.Number(p.cursor+1) + " of " + words.Number(len(findings)))
	shape := measureFindings(findings, r.Width-3)
	for i := p.top; i < min(p.top+p.listHeight(m), len(findings)); i++ {
		b.rows = append(b.rows, m.listRow(m.findingRow(findings[i], shape), i == p.cursor, r.Width))
	}
	b.rows = append(b.rows, m.ink.border.Repeat(theme.Horizontal, r.Width))
	b.rows = slices.Concat(b.rows, indented(m.explainFinding(selected, textWidth(r))), indented(m.configMistake(textWidth(r))))
	return b
}

func (m *Model) explainFinding(finding survey.Finding, width int) []styled.Line {
	f := m.facts(width)
	f.say(styled.Join(m.severityInk(finding.Severity).Text(strings.ToUpper(string(finding.Severity))+"  ").Over(m.ink.strong),
		m.ink.strong.Text(survey.Describe(finding.ID))))
	f.say(sentence(finding.Message))
	if finding.Fix != "" {
		f.add("Fix", sentence(finding.Fix).Over(m.ink.accent))
	}
	f.add("Where", styled.Plain(place(tracer.Location{Path: finding.Path, Line: finding.Line})))
	f.add("Affects", styled.Plain(strings.Join(finding.Clients, ", ")))
	if finding.Cwd != m.root() {
		f.add("Launch", styled.Plain("from "+m.show(finding.Cwd)))
	}
	return f.rows
}

// findingColumns are widths. One that is 0 is left out.
type findingColumns struct{ severity, id, client, place int }

func measureFindings(findings []survey.Finding, width int) findingColumns {
	const roomy = 70
	var c findingColumns
	for _, f := range findings {
		c.id = max(c.id, len(f.ID)+2)
		if width >= roomy {
			c.severity, c.client = max(c.severity, len(f.Severity)+2), max(c.client, len(f.Client)+2)
		}
	}
	c.place = width - 2 - c.severity - c.id - c.client
	return c
}

func (m *Model) findingRow(f survey.Finding, c findingColumns) styled.Line {
	ink, glyph := m.severityInk(f.Severity), theme.Finding
	switch f.Severity {
	case survey.Error:
		glyph = theme.No
	case survey.Note:
		glyph = theme.None
	}
	return styled.Join(ink.Text(glyph+" "), ink.Text(string(f.Severity)).Fit(c.severity), styled.Plain(string(f.ID)).Fit(c.id),
		m.ink.faint.Text(f.Client).Fit(c.client), m.drawPath(f.Path, c.place))
}

func (m *Model) severityInk(severity survey.Severity) styled.Ink {
	switch severity {
	case survey.Error:
		return m.ink.failure
	case survey.Warning:
		return m.ink.warning
	}
	return m.ink.faint
}

// findingMark points down to a finding: an open folder leaves that to its content.
func (m *Model) findingMark(row tree.Row) styled.Line {
	severity, found := m.inspection.answer.worst[row.Path]
	if !found || row.Folder && m.files.IsOpen(row.Path) {
		return nil
	}
	return m.severityInk(severity).Text(" " + theme.Finding)
}
