package explorer

import (
	"path"

	"github.com/ruletrace/ruletrace/theme"
	"github.com/ruletrace/ruletrace/tracer/snapshot"
	"github.com/ruletrace/ruletrace/tui/internal/explorer/keys"
	"github.com/ruletrace/ruletrace/tui/internal/explorer/layout"
	"github.com/ruletrace/ruletrace/tui/internal/explorer/styled"
	"github.com/ruletrace/ruletrace/tui/internal/explorer/tree"
)

// filesPane is the tree on the left.
type filesPane struct {
	*tree.Tree
	top     int
	weighed int    // a column, or heaviest
	reachOf string // the file whose reach is lit, or ""
}

func (m *Model) inProject(file string) bool { return snapshot.Within(m.root(), file) }

func (m *Model) actInTree(action keys.Action) {
	t := m.files
	folder := t.Rows()[t.Cursor()].Folder
	switch {
	case action == keys.Left:
		t.Out()
	case action == keys.Right && folder:
		t.In()
	case action == keys.Fold, action == keys.Accept && folder && t.Cursor() > 0:
		t.Toggle()
	case action == keys.Right, action == keys.Accept:
		m.focus = layout.OnMatrix
	case action != keys.None:
		t.MoveTo(t.Cursor() + distance(action, m.panes().Tree.Height))
	}
}

func (m *Model) clickTree(y int) {
	t, row := m.files, m.files.top+y
	if m.focus = layout.OnTree; row >= len(t.Rows()) {
		return
	}
	again := row == t.Cursor()
	if t.MoveTo(row); again || !t.IsOpen(t.Selected()) {
		t.Toggle()
	}
}

// goTo closes every page and selects a path.
func (m *Model) goTo(file string) {
	m.pages, m.focus = nil, layout.OnTree
	if m.files.Narrowed() && !m.files.IsMarked(file) {
		m.files.Narrow(false)
	}
	m.files.Reveal(file)
}

func (m *Model) drawTree(r layout.Rect) box {
	t := m.files
	b := box{title: styled.Plain("Files"), note: m.ink.faint.Text("heaviest")}
	if t.Narrowed() {
		b.title = styled.Plain("Instructions")
	}
	if t.reachOf != "" {
		b.title, b.note = styled.Plain("Reach"), m.ink.faint.Text("any client")
	}
	if t.weighed != heaviest {
		b.note = m.ink.accent.Text(m.client(t.weighed).ShortName)
	}
	if b.title.Width()+b.note.Width()+4 > r.Width {
		b.corner, b.note = b.note, nil
	}
	shown := t.Rows()[t.top:min(t.top+r.Height, len(t.Rows()))]
	indent := indentation(shown, r.Width)
	for i, row := range shown {
		b.rows = append(b.rows, m.drawEntry(t.top+i, indent(row), r.Width))
	}
	return b
}

// From these widths the tree has room for deeper steps, and for sizes in full.
const roomyTree, wideTree = 32, 44

// indentation leaves names their room: in a deep tree it drops the steps that all rows in view share,
// and then flattens the deepest.
func indentation(shown []tree.Row, width int) func(tree.Row) int {
	step, most := 1, max(width-19, 1)
	if width >= roomyTree {
		step, most = 2, width-21
	}
	shallowest, deepest := shown[0].Depth, 0
	for _, row := range shown {
		shallowest, deepest = min(shallowest, row.Depth), max(deepest, row.Depth)
	}
	dropped := min(shallowest, max(deepest-most/step/2, 0))
	return func(row tree.Row) int { return min((row.Depth-dropped)*step, most) }
}

func (m *Model) drawEntry(at, indent, width int) styled.Line {
	row, selected := m.files.Rows()[at], at == m.files.Cursor()
	ink, sign := m.ink.plain, styled.Space(1)
	switch {
	case row.Folder && m.files.IsOpen(row.Path):
		sign = m.ink.faint.Text(theme.Unfolded)
	case row.Folder:
		sign = m.ink.faint.Text(theme.Folded)
	case m.files.IsMarked(row.Path):
		ink, sign = m.ink.accent, m.ink.accent.Text(theme.Instructions)
	}
	figure := m.drawWeight(row.Path, width)
	if m.files.reachOf != "" {
		figure, ink = m.drawReach(row.Path)
	}
	var marks styled.Line
	if row.Link {
		marks = m.ink.faint.Text(" " + theme.Link)
	}
	if row.Path == m.cwd && row.Depth > 0 {
		marks = m.ink.accent.Text(" " + theme.LaunchFolder)
	}
	marks = styled.Join(marks, m.findingMark(row))
	room := width - figure.Width() - 3
	shorten := entryName
	if m.files.IsMarked(row.Path) {
		shorten = instructionName
	}
	neighbours := beside(m.files.Rows(), at, func(r tree.Row) string { return r.Path })
	name := shorten(ink, path.Base(row.Path), room-indent-marks.Width(), neighbours)
	cursor := styled.Space(1)
	if selected {
		cursor = m.ink.accent.Text(theme.Cursor)
	}
	line := styled.Spread(styled.Join(cursor, styled.Space(indent), sign, styled.Space(1), name, marks), figure, width)
	if selected && m.focus == layout.OnTree {
		return line.Over(m.ink.selection)
	}
	return line
}
