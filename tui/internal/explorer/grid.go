package explorer

import (
	"cmp"
	"slices"

	"github.com/ruletrace/ruletrace/tracer"
	"github.com/ruletrace/ruletrace/tui/internal/explorer/keys"
	"github.com/ruletrace/ruletrace/tui/internal/explorer/layout"
)

// matrixPane is the grid of files against clients, for one path or for the whole repository.
type matrixPane struct {
	matrix   *tracer.Matrix
	overview bool
	surveyed bool // the overview holds the survey's rows
	all      []gridRow
	rows     []gridRow // those that the filter keeps
	changed  map[cellKey]bool

	onlyDifferences bool
	// rootAsFolder shows the root's own matrix in place of the overview, for a finding that points there.
	rootAsFolder bool

	chosen           string // the file of the row last chosen, so that the cursor stays on it from path to path
	row, column, top int
	// pinned keeps the chosen cell until the selected path's matrix is in.
	pinned bool
}

type gridRow struct {
	path, file string
	cells      []gridCell
	differs    bool
}

// gridCell is a client's decisions on a file, with the launch folder and the target that show them.
type gridCell struct {
	decisions tracer.Cell
	cwd       string
	target    tracer.Target
	// elsewhere says that the file loads only when the client is launched from another folder.
	elsewhere bool
}

type cellKey struct {
	file   string
	column int
}

// selection is the cell under the cursor.
type selection struct {
	gridCell
	cellKey
	path string
}

func (c gridCell) decision() *tracer.Decision {
	if len(c.decisions) == 0 {
		return nil
	}
	return c.decisions[0]
}

// fate is what must differ for a cell to stand out as changed. Order is left out, since one new file shifts it for all.
type fate struct {
	status       tracer.Status
	timing       tracer.Phase
	bytes, times int
	elsewhere    bool
}

func (c gridCell) fate() fate {
	d := c.decision()
	switch {
	case d == nil || d.Status == tracer.NotRead:
		return fate{}
	case !d.Status.Sent():
		return fate{status: d.Status}
	}
	return fate{d.Status, d.Timing, d.BytesIncluded, c.decisions.Sent(), c.elsewhere}
}

func (r gridRow) isInstructions() bool {
	return slices.ContainsFunc(r.cells, func(c gridCell) bool {
		d := c.decision()
		return d != nil && d.Kind != tracer.KindSettings && d.File.Exists() && d.Status.Sent()
	})
}

func rowsOf(matrix *tracer.Matrix) []gridRow {
	rows := make([]gridRow, len(matrix.Rows))
	for i, row := range matrix.Rows {
		rows[i] = gridRow{path: row.Path, file: row.File, differs: row.Differs()}
		for _, cell := range row.Cells {
			rows[i].cells = append(rows[i].cells, gridCell{decisions: cell, cwd: matrix.Inputs.Cwd, target: matrix.Target})
		}
	}
	return rows
}

// rebuildMatrix follows a new matrix or a new survey.
func (m *Model) rebuildMatrix() {
	g, matrix := &m.grid, m.matrix.answer
	if matrix == nil {
		return
	}
	before := *g
	moved := before.matrix == nil || before.matrix.Target.Path != matrix.Target.Path
	g.rootAsFolder = g.rootAsFolder && m.files.Selected() == m.root()
	g.matrix, g.all = matrix, rowsOf(matrix)
	g.overview = matrix.Target.Path == m.root() && !g.rootAsFolder
	if g.surveyed = g.overview && m.inspection.answered; g.surveyed {
		g.all = overviewOf(m.inspection.answer.scan, matrix)
	}
	if moved || g.overview != before.overview || g.surveyed != before.surveyed {
		g.changed = nil
	} else {
		g.noteChanges(before.all)
	}
	if moved && !g.pinned {
		g.choose(cmp.Or(m.files.reachOf, matrix.Target.Path))
	}
	g.pinned = g.pinned && matrix.Target.Path != m.files.Selected()
	g.filter()
	if slices.ContainsFunc(g.all, func(r gridRow) bool {
		return !m.files.IsMarked(r.file) && r.isInstructions() && m.inProject(r.file)
	}) {
		m.markInstructionFiles()
	}
}

// choose selects a file's row if it has one, at a client that sends it if there is one.
func (g *matrixPane) choose(file string) {
	own := g.indexOf(g.all, file)
	if own < 0 {
		return
	}
	g.chosen = file
	sends := func(c gridCell) bool { return c.decisions.Sent() > 0 }
	if first := slices.IndexFunc(g.all[own].cells, sends); first >= 0 && !sends(g.all[own].cells[g.column]) {
		g.column = first
	}
}

func (g *matrixPane) noteChanges(before []gridRow) {
	was := map[cellKey]fate{}
	for _, row := range before {
		for column, cell := range row.cells {
			was[cellKey{row.file, column}] = cell.fate()
		}
	}
	for _, row := range g.all {
		for column, cell := range row.cells {
			if key := (cellKey{row.file, column}); was[key] != cell.fate() {
				if g.changed == nil {
					g.changed = map[cellKey]bool{}
				}
				g.changed[key] = true
			}
		}
	}
}

func (*matrixPane) indexOf(rows []gridRow, file string) int {
	return slices.IndexFunc(rows, func(r gridRow) bool { return r.file == file })
}

func (g *matrixPane) filter() {
	g.rows = g.all
	if g.onlyDifferences {
		g.rows = slices.DeleteFunc(slices.Clone(g.all), func(r gridRow) bool { return !r.differs })
	}
	g.row = max(g.indexOf(g.rows, g.chosen), 0)
}

func (g *matrixPane) selection() (selection, bool) {
	if len(g.rows) == 0 {
		return selection{}, false
	}
	row := g.rows[g.row]
	return selection{row.cells[g.column], cellKey{row.file, g.column}, row.path}, true
}

func (g *matrixPane) moveTo(row int) {
	if len(g.rows) > 0 {
		g.row = within(row, len(g.rows))
		g.chosen = g.rows[g.row].file
	}
}

// nextClient moves the column, which the matrix, the drill-down and the text all share.
func (m *Model) nextClient(action keys.Action) {
	step := 1
	if action == keys.Left {
		step = -1
	}
	m.grid.column = within(m.grid.column+step, len(m.options.Clients))
}

func (m *Model) actInMatrix(action keys.Action) {
	switch {
	case action == keys.Left && m.grid.column == 0:
		m.focus = layout.OnTree
	case action == keys.Left || action == keys.Right:
		m.nextClient(action)
	case action == keys.Accept:
		m.openWhy()
	default:
		m.grid.moveTo(m.grid.row + distance(action, m.measureMatrix(m.panes().Matrix).rows))
	}
}

func (m *Model) clickMatrix(r layout.Rect, x, y int) {
	g, shape := &m.grid, m.measureMatrix(r)
	row, column := g.row, g.column
	if at := g.top + y - 1; y > 0 && y <= shape.rows && at < len(g.rows) {
		row = at
	}
	for i, left := 0, 1+shape.names; i < len(shape.columns) && x >= left; i++ {
		column, left = i, left+shape.columns[i]
	}
	if m.focus == layout.OnMatrix && row == g.row && column == g.column && row == g.top+y-1 {
		m.openWhy()
	}
	m.focus, g.column = layout.OnMatrix, column
	g.moveTo(row)
}
