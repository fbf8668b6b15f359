package explorer

import (
	"fmt"
	"strings"

	"github.com/ruletrace/ruletrace/theme"
	"github.com/ruletrace/ruletrace/tracer"
	"github.com/ruletrace/ruletrace/tui/internal/explorer/layout"
	"github.com/ruletrace/ruletrace/tui/internal/explorer/styled"
)

// Widths of a client's column, with the gap before it.
const (
	compactColumn = 8
	wordedColumn  = 12 // from here up a cell has room for its words
	spacedColumn  = 13 // and from here the brackets touch no neighbour
	widestColumn  = 17
)

const (
	totalsRows = 4
	// The clients' names, the legend and the totals.
	fixedRows     = 2 + totalsRows
	leastFileRows = 2
)

// height is the rows that the pane could fill.
func (g *matrixPane) height() int { return fixedRows + max(len(g.rows), leastFileRows) }

// matrixShape is how the pane's room is shared out.
type matrixShape struct {
	width   int
	names   int
	columns []int
	rows    int // files in view
	worded  bool
	totals  bool
}

func (m *Model) measureMatrix(r layout.Rect) matrixShape {
	const leastNames, fairNames, enoughNames, mostNames = 22, 28, 44, 64
	clients, room := len(m.options.Clients), r.Width-2
	width := min(max((room-enoughNames)/clients, spacedColumn), widestColumn)
	if room-clients*width < fairNames {
		width = wordedColumn
	}
	if room-clients*wordedColumn < leastNames {
		width = min(max((room-fairNames)/clients, compactColumn), wordedColumn-1, max(room*3/4/clients, 2))
	}
	s := matrixShape{width: r.Width, names: room, rows: r.Height - 1, worded: width >= wordedColumn, totals: r.Height >= fixedRows+leastFileRows}
	for column := range clients {
		own := width
		if width >= compactColumn {
			own = max(width, len(m.client(column).ShortName)+1)
		}
		s.columns, s.names = append(s.columns, own), s.names-own
	}
	s.names = min(s.names, mostNames)
	if s.totals {
		s.rows = r.Height - fixedRows
	}
	return s
}

func (m *Model) drawMatrix(r layout.Rect) box {
	g, shape := &m.grid, m.measureMatrix(r)
	if g.matrix == nil {
		return box{title: styled.Plain(m.show(m.files.Selected())), rows: []styled.Line{m.ink.faint.Text(" Reading…")}}
	}
	b := box{title: m.matrixTitle(), note: m.matrixNote(shape)}
	b.rows = append(b.rows, shape.line(nil, func(column int) styled.Line {
		name := m.ink.strong.Text(m.client(column).ShortName)
		if column == g.column && m.focus == layout.OnMatrix {
			return name.Over(m.ink.accent)
		}
		return name
	}))
	shown := g.rows[min(g.top, len(g.rows)):min(g.top+max(shape.rows, 0), len(g.rows))]
	for i := range shown {
		b.rows = append(b.rows, m.drawRow(g.top+i, shape))
	}
	switch {
	case len(g.all) == 0 && g.surveyed:
		b.rows = append(b.rows, m.ink.faint.Text(" This project has no instruction files."))
	case len(g.all) == 0:
		b.rows = append(b.rows, m.ink.faint.Text(" No instruction file bears on this path."))
	case len(shown) == 0:
		b.rows = append(b.rows, m.ink.faint.Text(" The clients agree on every file."))
	}
	if shape.totals {
		b.rows = append(b.rows, make([]styled.Line, max(shape.rows+1-len(b.rows), 0))...)
		b.rows = append(append(b.rows, m.legend(shown, shape)), m.drawTotals(shape)...)
	}
	return b
}

// line sets a name and a cell for each client in their columns.
func (s matrixShape) line(name styled.Line, cell func(column int) styled.Line) styled.Line {
	line := styled.Join(styled.Space(1), name.Fit(s.names))
	for column, width := range s.columns {
		line = styled.Join(line, styled.Space(1), cell(column).Fit(width-1))
	}
	return line
}

func (m *Model) matrixTitle() styled.Line {
	if m.grid.overview {
		return styled.Plain("Every instruction file")
	}
	return styled.Plain(m.targetName(m.grid.matrix.Target))
}

func (m *Model) targetName(target tracer.Target) string {
	name := m.show(target.Path)
	switch {
	case target.Path == m.root():
		name = "a file at the root"
	case target.Folder:
		name = "a file in " + name + "/"
	}
	if target.New {
		name += " (not on disk)"
	}
	return name
}

func (m *Model) matrixNote(shape matrixShape) styled.Line {
	g := &m.grid
	var notes []string
	if len(g.changed) > 0 {
		notes = append(notes, theme.Changed+" changed")
	}
	if g.onlyDifferences {
		notes = append(notes, "differences only")
	}
	if len(g.rows) > shape.rows {
		notes = append(notes, fmt.Sprintf("%d–%d of %d", g.top+1, g.top+shape.rows, len(g.rows)))
	}
	return m.ink.faint.Text(strings.Join(notes, " · "))
}

func (m *Model) drawRow(at int, shape matrixShape) styled.Line {
	row, selected := m.grid.rows[at], at == m.grid.row
	neighbours := beside(m.grid.rows, at, func(r gridRow) string { return r.path })
	focused := selected && m.focus == layout.OnMatrix
	line := styled.Join(styled.Space(1), m.drawPath(row.path, shape.names, neighbours...).Fit(shape.names))
	if focused {
		line = styled.Join(m.ink.accent.Text(theme.Cursor), line[1:])
	}
	// The brackets show the selection without colour. They take the gaps beside a cell that has no room to spare.
	bracketed := selected && (focused || m.lowerPane() == lowerWhy)
	end := line.Width()
	for column, cell := range row.cells {
		width := shape.columns[column] - 1
		text := m.drawCell(cell, column, width, shape.worded)
		if m.grid.changed[cellKey{row.file, column}] {
			text = styled.Join(m.drawCell(cell, column, width-1, shape.worded), m.ink.accent.Text(theme.Changed)).Over(m.ink.change)
		}
		if bracketed && column == m.grid.column {
			text = styled.Join(m.ink.accent.Text(theme.SelectionStart), text, m.ink.accent.Text(theme.SelectionEnd))
			line = styled.Join(line.Fit(end), text)
		} else {
			line = styled.Join(line.Fit(end+1), text)
		}
		end += shape.columns[column]
	}
	if focused {
		return line.Fit(shape.width).Under(m.ink.selection)
	}
	return line
}
