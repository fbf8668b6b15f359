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
	for i := t.top; i < min(t.top+r.Height, len(t.Rows())); i++ {
		b.rows = append(b.rows, m.drawEntry(t.Rows()[i], i == t.Cursor(), r.Width))
	}
	return b
}

func (m *Model) drawEntry(row tree.Row, selected bool, width int) styled.Line {
	const roomy, leastName = 32, 12
	ink, sign := m.ink.plain, styled.Space(1)
	switch {
	case row.Folder && m.files.IsOpen(row.Path):
		sign = m.ink.faint.Text(theme.Unfolded)
	case row.Folder:
		sign = m.ink.faint.Text(theme.Folded)
	case m.files.IsMarked(row.Path):
		ink, sign = m.ink.accent, m.ink.accent.Text(theme.Instructions)
	}
	figure := m.drawWeight(row.Path, width >= roomy)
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
	room, step := width-figure.Width()-4, 1
	if width >= roomy {
		step = 2
	}
	indent := max(min(row.Depth*step, room-leastName), 0)
	name := ink.Text(path.Base(row.Path)).Name(room - indent - marks.Width())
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
