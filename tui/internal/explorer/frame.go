package explorer

import (
	"path"

	"github.com/ruletrace/ruletrace/theme"
	"github.com/ruletrace/ruletrace/tui/internal/explorer/keys"
	"github.com/ruletrace/ruletrace/tui/internal/explorer/layout"
	"github.com/ruletrace/ruletrace/tui/internal/explorer/styled"
)

// box is what a pane draws: its rows, a title and a note for its top border, and a foot and a corner for its bottom one.
type box struct {
	title, note, foot, corner styled.Line
	rows                      []styled.Line
}

func (b box) row(i, width int) styled.Line {
	if i < len(b.rows) {
		return b.rows[i].Fit(width)
	}
	return styled.Space(width)
}

// View draws the screen.
func (m *Model) View() string {
	var body []styled.Line
	switch panes := m.panes(); {
	case m.width == 0:
		return ""
	case panes.Page.Shown():
		body = m.frameOne(m.page().draw(m, panes.Page), panes.Page)
	case panes.Why.Shown():
		body = m.frameThree(panes)
	case panes.Tree.Shown():
		body = m.frameOne(m.drawTree(panes.Tree), panes.Tree)
	case panes.Matrix.Shown():
		body = m.frameOne(m.drawMatrix(panes.Matrix), panes.Matrix)
	default:
		return styled.Render([]styled.Line{styled.Plain("The window is too small.").Clip(m.width)})
	}
	lines := append(append([]styled.Line{m.header()}, body...), nil)
	footer := m.footer()
	footer = footer[:min(len(footer), len(body))]
	copy(lines[len(lines)-len(footer):], footer)
	return styled.Render(lines)
}

func (m *Model) frameOne(b box, r layout.Rect) []styled.Line {
	edge := m.ink.border.Text
	lines := []styled.Line{styled.Join(edge(theme.TopLeft), m.topEdge(b, r.Width, true), edge(theme.TopRight))}
	for i := range r.Height {
		lines = append(lines, styled.Join(edge(theme.Vertical), b.row(i, r.Width), edge(theme.Vertical)))
	}
	return append(lines, styled.Join(edge(theme.BottomLeft), m.edge(nil, b.corner, r.Width), edge(theme.BottomRight)))
}

func (m *Model) frameThree(p layout.Panes) []styled.Line {
	edge, side := m.ink.border.Text, m.ink.border.Text(theme.Vertical)
	files, matrix, why := m.drawTree(p.Tree), m.drawUpperPane(p.Matrix), m.drawLowerPane(p.Why)
	lines := []styled.Line{styled.Join(
		edge(theme.TopLeft), m.topEdge(files, p.Tree.Width, m.focus == layout.OnTree),
		edge(theme.TopJoin), m.topEdge(matrix, p.Matrix.Width, m.focus == layout.OnMatrix), edge(theme.TopRight))}
	for i := range p.Tree.Height {
		var right styled.Line
		switch below := i - p.Matrix.Height; {
		case below < 0:
			right = styled.Join(side, matrix.row(i, p.Matrix.Width), side)
		case below == 0:
			right = styled.Join(edge(theme.LeftJoin), m.topEdge(why, p.Why.Width, false), edge(theme.RightJoin))
		default:
			right = styled.Join(side, why.row(below-1, p.Why.Width), side)
		}
		lines = append(lines, styled.Join(side, files.row(i, p.Tree.Width), right))
	}
	return append(lines, styled.Join(
		edge(theme.BottomLeft), m.edge(nil, files.corner, p.Tree.Width), edge(theme.BottomJoin), m.edge(why.foot, why.corner, p.Why.Width), edge(theme.BottomRight)))
}

func (m *Model) topEdge(b box, width int, focused bool) styled.Line {
	if focused {
		b.title = b.title.Over(m.ink.accent).Over(m.ink.strong)
	}
	return m.edge(b.title, b.note, width)
}

// edge is a border with a label at each end. The right one goes if the left would lose too much.
func (m *Model) edge(left, right styled.Line, width int) styled.Line {
	spaced := func(label styled.Line) styled.Line {
		if label.Width() == 0 {
			return nil
		}
		return styled.Join(styled.Space(1), label, styled.Space(1))
	}
	if right = spaced(right); right.Width()+min(left.Width(), width/2)+2 > width {
		right = nil
	}
	left = spaced(left.Middle(width - right.Width() - 2))
	return styled.Join(left, m.ink.border.Repeat(theme.Horizontal, width-left.Width()-right.Width()), right)
}

// header always shows the launch folder and whether user files count. The rest gives way.
func (m *Model) header() styled.Line {
	const leastFolder = 16
	ink := m.ink
	folder, user := ink.plain.Text(m.show(m.cwd)), ink.plain.Text("off")
	if m.cwd != m.root() {
		folder = ink.accent.Text(m.show(m.cwd))
	}
	if m.includeUser {
		user = ink.accent.Text("on")
	}
	launch, users := ink.faint.Text(" launch folder: "), styled.Join(ink.faint.Text("   user files: "), user)
	if m.width < layout.MinWidth {
		launch, users = ink.faint.Text(" launch: "), styled.Join(ink.faint.Text("  user: "), user)
	}
	room := m.width - launch.Width() - users.Width()
	status := styled.Join(styled.Space(2), m.status(), styled.Space(1))
	if room-status.Width() < min(folder.Width(), leastFolder) {
		status = nil
	}
	folder = folder.Middle(room - status.Width())
	room -= status.Width() + folder.Width()
	var lead styled.Line
	for _, part := range []styled.Line{ink.strong.Text(" ruletrace "), styled.Plain(" " + path.Base(m.root()) + "  ")} {
		if lead.Width()+part.Width() > room {
			break
		}
		lead = styled.Join(lead, part)
	}
	return styled.Spread(styled.Join(lead, launch, folder, users), status, m.width)
}

func (m *Model) status() styled.Line {
	if m.watchErr != nil {
		return m.ink.warning.Text("not live: " + m.keys.Key(keys.Reload) + " reloads")
	}
	return m.surveyStatus()
}

// footer is one row of keys, or a notice of as many rows as it needs.
func (m *Model) footer() []styled.Line {
	if m.notice.text != nil {
		rows := indented(m.notice.text.Wrap(m.width - 2))
		if m.notice.command != nil {
			rows = append(rows, m.notice.command.Break(m.width)...)
		}
		return rows
	}
	hint := func(h keys.Hint) styled.Line {
		return styled.Join(m.ink.accent.Text(" "+h.Key), m.ink.faint.Text(" "+h.Does+" "))
	}
	var line, help styled.Line
	if m.scope()&(keys.Prompt|keys.Help) == 0 {
		help = hint(keys.Hint{Key: m.keys.Key(keys.ShowHelp), Does: "help"})
	}
	for _, h := range m.keys.Hints(m.scope()) {
		if next := hint(h); line.Width()+next.Width()+help.Width() <= m.width {
			line = styled.Join(line, next)
		}
	}
	return []styled.Line{styled.Spread(line, help, m.width)}
}
