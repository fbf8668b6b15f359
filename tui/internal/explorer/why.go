package explorer

import (
	"github.com/ruletrace/ruletrace/tracer"
	"github.com/ruletrace/ruletrace/tracer/words"
	"github.com/ruletrace/ruletrace/tui/internal/explorer/keys"
	"github.com/ruletrace/ruletrace/tui/internal/explorer/layout"
	"github.com/ruletrace/ruletrace/tui/internal/explorer/pager"
	"github.com/ruletrace/ruletrace/tui/internal/explorer/styled"
)

// lower is what the pane under the matrix shows.
type lower int

const (
	lowerWhy lower = iota
	lowerSummary
	lowerUnreached
)

func (m *Model) lowerPane() lower {
	switch selected, _ := m.grid.selection(); {
	case m.showsReach() && selected.file != m.files.reachOf:
		return lowerUnreached
	case m.focus == layout.OnTree && m.grid.overview && !m.showsReach():
		return lowerSummary
	}
	return lowerWhy
}

func (m *Model) openLowerPane() {
	switch m.lowerPane() {
	case lowerWhy:
		m.openWhy()
	case lowerSummary:
		m.open(&findingsPage{})
	}
}

func (m *Model) drawUpperPane(r layout.Rect) box {
	if m.showsReach() {
		return m.drawReachCounts(r)
	}
	return m.drawMatrix(r)
}

func (m *Model) drawLowerPane(r layout.Rect) box {
	if m.grid.matrix == nil {
		return box{}
	}
	switch m.lowerPane() {
	case lowerSummary:
		return m.drawSummary(r)
	case lowerUnreached:
		return box{rows: indented(m.ink.faint.Text("No client comes to that file for the selected path.").Wrap(textWidth(r)))}
	}
	selected, _ := m.grid.selection()
	facts, file := m.whySheets(textWidth(r))
	rows, more := facts.Window(pager.Position{}, r.Height)
	b := box{title: m.whyTitle()}
	switch d, doc := selected.decision(), m.selectedSource(); {
	case more && d != nil:
		rows = m.brief(selected, textWidth(r), r.Height)
		b.foot = styled.Join(m.ink.faint.Text("Rule "), styled.Plain(d.Rule.ID))
	case doc != nil && len(rows)+1 < r.Height:
		// The rest of the pane shows the file from its cut, or else from its start.
		lines, _ := file.Window(pager.Position{Block: doc.pieceAt(marksOf(d).cut)}, r.Height-len(rows)-1)
		rows = append(append(rows, nil), lines...)
	}
	b.rows = indented(rows)
	if more && m.focus == layout.OnMatrix {
		b.corner = m.ink.faint.Text(m.keys.Key(keys.Accept) + " for more")
	} else if more {
		b.corner = m.ink.faint.Text(m.keys.Key(keys.SwitchPane) + ", " + m.keys.Key(keys.Accept) + " for more")
	}
	return b
}

func (m *Model) whyTitle() styled.Line {
	selected, ok := m.grid.selection()
	if !ok {
		return styled.Plain("Where the clients look")
	}
	return styled.Plain(m.client(selected.column).DisplayName + " · " + selected.path)
}

// whySheets explains the selected cell, and shows its file once that has been read.
func (m *Model) whySheets(width int) (facts, file pager.Sheet) {
	selected, ok := m.grid.selection()
	if !ok {
		var rows []styled.Line
		for column := range m.options.Clients {
			client := m.client(column)
			rows = append(rows, styled.Join(m.ink.strong.Text(client.DisplayName+": "), styled.Plain(client.Places)).Wrap(width)...)
		}
		return pager.Of(rows), pager.Sheet{}
	}
	rows := append(m.explain(selected, width).rows, m.grounds(selected, width)...)
	if doc := m.selectedSource(); doc != nil {
		file = doc.sheet(m.ink, marksOf(selected.decision()), width)
	}
	return pager.Of(rows), file
}

// selectedSource is the selected cell's file, or nil while that is being read.
func (m *Model) selectedSource() *document {
	selected, _ := m.grid.selection()
	if d, q := selected.decision(), m.source.question; d != nil && q.file == d.File.Path && q.column == selected.column {
		return m.source.answer
	}
	return nil
}

func marksOf(d *tracer.Decision) fileMarks {
	marks := fileMarks{stripped: d.Stripped}
	if d.Cut != nil && !d.Cut.Ours {
		marks.cut = d.Cut.Line
	}
	return marks
}

// stops are the pieces of the selected file at which text starts to be stripped, and last the one at the cut.
func (m *Model) stops() []int {
	doc := m.selectedSource()
	if doc == nil {
		return nil
	}
	selected, _ := m.grid.selection()
	marks := marksOf(selected.decision())
	var stops []int
	for _, lines := range marks.stripped {
		if marks.cut == 0 || lines.First < marks.cut {
			stops = append(stops, doc.pieceAt(lines.First))
		}
	}
	if marks.cut > 0 {
		stops = append(stops, doc.pieceAt(marks.cut))
	}
	return stops
}

// whyPage is the drill-down with the whole screen to itself.
type whyPage struct {
	scroller
	stop int // counted from 1; 0 before the first
}

func (m *Model) openWhy() {
	if m.grid.matrix != nil {
		m.focus = layout.OnMatrix
		m.open(&whyPage{})
	}
}

// sheet is the facts and the file, with the block at which the file starts.
func (*whyPage) sheet(m *Model, r layout.Rect) (sheet pager.Sheet, fileStart int) {
	facts, file := m.whySheets(textWidth(r))
	facts = facts.Then(pager.Of([]styled.Line{nil}))
	return facts.Then(file), facts.Blocks
}

func (*whyPage) scope() keys.Scope { return keys.Why }
func (*whyPage) sync(*Model)       {}

func (p *whyPage) act(m *Model, action keys.Action) {
	r := m.panes().Page
	sheet, fileStart := p.sheet(m, r)
	switch action {
	case keys.Left, keys.Right:
		m.nextClient(action)
		*p = whyPage{}
	case keys.NextMark, keys.PreviousMark:
		stops := m.stops()
		if len(stops) == 0 {
			m.say("Nothing in this file is stripped or cut.")
			return
		}
		p.stop = cycle(p.stop, len(stops), action)
		p.bringUp(fileStart + stops[p.stop-1])
	default:
		p.scroll(sheet, action, r.Height)
	}
}

// cycle steps through 1 to count and round again.
func cycle(at, count int, action keys.Action) int {
	if action == keys.NextMark {
		return at%count + 1
	}
	return (max(at, 1)+count-2)%count + 1
}

func (p *whyPage) draw(m *Model, r layout.Rect) box {
	sheet, _ := p.sheet(m, r)
	b := p.box(m, m.whyTitle(), sheet, r.Height)
	if selected, ok := m.grid.selection(); ok {
		b.note = m.ink.faint.Text("for " + words.Clip(m.targetName(selected.target), 80))
	}
	return b
}
