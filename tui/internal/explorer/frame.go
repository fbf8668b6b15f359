package explorer

import (
	"github.com/ruletrace/ruletrace/theme"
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
	lines := append([]styled.Line{m.header()}, body...)
	if m.notice.text == nil {
		return styled.Render(lines) + "\n" + m.drawHints()
	}
	notice := m.drawNotice()
	notice = notice[:min(len(notice), len(body))]
	return styled.Render(append(lines[:len(lines)+1-len(notice)], notice...))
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
