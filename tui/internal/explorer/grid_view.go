package explorer

import (
	"fmt"
	"path"
	"strconv"
	"strings"

	"github.com/ruletrace/ruletrace/theme"
	"github.com/ruletrace/ruletrace/tracer"
	"github.com/ruletrace/ruletrace/tracer/words"
	"github.com/ruletrace/ruletrace/tui/internal/explorer/layout"
	"github.com/ruletrace/ruletrace/tui/internal/explorer/styled"
)

// Widths of a client's column, with the gap before it.
const (
	compactColumn = 8
	wordedColumn  = 12 // from here up a cell has room for its words
	widestColumn  = 17
)

const totalsRows = 4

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
	const leastNames, enoughNames, mostNames = 22, 44, 64
	clients, room := len(m.options.Clients), r.Width-2
	width := min(max((room-enoughNames)/clients, wordedColumn), widestColumn)
	if room-clients*wordedColumn < leastNames {
		width = min(compactColumn, max(room*3/4/clients, 2))
	}
	s := matrixShape{width: r.Width, names: room, rows: r.Height - 1, worded: width >= wordedColumn, totals: r.Height >= totalsRows+4}
	for column := range clients {
		own := width
		if width >= compactColumn {
			own = max(width, len(m.client(column).ShortName)+1)
		}
		s.columns, s.names = append(s.columns, own), s.names-own
	}
	s.names = min(s.names, mostNames)
	if s.totals {
		s.rows -= totalsRows + 1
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
	for i, row := range shown {
		b.rows = append(b.rows, m.drawRow(row, g.top+i == g.row, shape))
	}
	if len(g.all) == 0 {
		b.rows = append(b.rows, m.ink.faint.Text(" No instruction file bears on this path."))
	} else if len(shown) == 0 {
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
	if g.onlyDifferences {
		notes = append(notes, "differences only")
	}
	if len(g.rows) > shape.rows {
		notes = append(notes, fmt.Sprintf("%d–%d of %d", g.top+1, g.top+shape.rows, len(g.rows)))
	}
	return m.ink.faint.Text(strings.Join(notes, " · "))
}

func (m *Model) drawRow(row gridRow, selected bool, shape matrixShape) styled.Line {
	focused := selected && m.focus == layout.OnMatrix
	line := styled.Join(styled.Space(1), m.drawPath(row.path, shape.names).Fit(shape.names))
	if focused {
		line = styled.Join(m.ink.accent.Text(theme.Cursor), line[1:])
	}
	// The brackets take the gaps on either side of a cell, so that they show without colour.
	bracketed := selected && (focused || m.lowerPane() == lowerWhy)
	gap := func(column int) styled.Line {
		switch {
		case bracketed && column == m.grid.column:
			return m.ink.accent.Text("[")
		case bracketed && column == m.grid.column+1:
			return m.ink.accent.Text("]")
		}
		return styled.Space(1)
	}
	for column, cell := range row.cells {
		width := shape.columns[column] - 1
		text := m.drawCell(cell, width, shape.worded)
		if m.grid.changed[cellKey{row.file, column}] {
			text = styled.Spread(m.drawCell(cell, width-1, shape.worded), m.ink.accent.Text(theme.Changed), width).Over(m.ink.change)
		}
		line = styled.Join(line, gap(column), text.Fit(width))
	}
	if line = styled.Join(line, gap(len(row.cells))); focused {
		return line.Fit(shape.width).Under(m.ink.selection)
	}
	return line
}

// drawPath lets a file's name stand out from its folders, which are shortened first, and from the start:
// the nearest folder is what tells one AGENTS.md from another.
func (m *Model) drawPath(shown string, width int) styled.Line {
	const leastFolder = 2
	dir, file := path.Split(shown)
	name := styled.Plain(file)
	folder := m.ink.faint.Text(dir).End(max(width-name.Width(), leastFolder))
	return styled.Join(folder, name.Clip(width-folder.Width())).Clip(width)
}

func (m *Model) drawTotals(shape matrixShape) []styled.Line {
	traces, ink := m.grid.matrix.Traces, m.ink
	summaries := make([]tracer.Summary, len(traces))
	for i, trace := range traces {
		summaries[i] = trace.Summary()
	}
	size := func(bytes int) styled.Line {
		if bytes == 0 {
			return ink.faint.Text("0 B")
		}
		return styled.Plain(sizeIn(bytes, compactColumn-1))
	}
	onRead := "on read"
	if m.grid.overview {
		onRead = "on read at root"
	}
	return []styled.Line{
		shape.line(ink.faint.Text("at launch"), func(i int) styled.Line {
			if traces[i].Refusal != "" {
				return ink.failure.Text("refuses")
			}
			return size(summaries[i].StartupBytes)
		}),
		shape.line(ink.faint.Text(onRead), func(i int) styled.Line { return size(summaries[i].LazyBytes) }),
		shape.line(ink.faint.Text("approx. tokens"), func(i int) styled.Line {
			return ink.faint.Text("~" + words.Number(summaries[i].Tokens()))
		}),
		shape.line(ink.faint.Text("limit used"), func(i int) styled.Line { return m.drawGauge(traces[i].Gauge, shape.columns[i]-1) }),
	}
}

func (m *Model) drawGauge(gauge *tracer.Gauge, width int) styled.Line {
	if gauge == nil {
		return m.ink.faint.Text(theme.Nothing)
	}
	ink := m.ink.good
	if gauge.Used > gauge.Max {
		ink = m.ink.failure
	} else if tracer.Near(gauge.Used, gauge.Max) {
		ink = m.ink.warning
	}
	if gauge.Max == 0 {
		return ink.Text("no room")
	}
	percent := min(gauge.Used*100/gauge.Max, 999)
	if gauge.Used > gauge.Max {
		percent = max(percent, 101) // 100% would say that it fits
	}
	figure := strconv.Itoa(percent) + "%"
	bar := min(width-len(figure)-1, 8)
	if bar < 1 {
		return ink.Text(figure)
	}
	full := min((bar*percent+50)/100, bar)
	return styled.Join(ink.Repeat(theme.GaugeFull, full), m.ink.faint.Repeat(theme.GaugeEmpty, bar-full), ink.Text(" "+figure))
}

// sizeIn drops a size's decimal if that makes it fit.
func sizeIn(bytes, width int) string {
	size := words.Size(bytes)
	if figure, unit, _ := strings.Cut(size, " "); len(size) > width {
		whole, _ := strconv.ParseFloat(figure, 64)
		return fmt.Sprintf("%.0f %s", whole, unit)
	}
	return size
}
