package explorer

import (
	"slices"
	"strconv"
	"strings"

	"github.com/ruletrace/ruletrace/theme"
	"github.com/ruletrace/ruletrace/tracer"
	"github.com/ruletrace/ruletrace/tui/internal/explorer/styled"
)

// drawCell uses the fullest wording that fits.
func (m *Model) drawCell(cell gridCell, width int, worded bool) styled.Line {
	d := cell.decision()
	if d == nil {
		return m.ink.faint.Text(theme.Nothing)
	}
	ink := m.ink.status[d.Status]
	if d.Warning != "" && d.Status == tracer.Loaded {
		ink = m.ink.warning
	}
	var line styled.Line
	for _, parts := range wordings(cell, worded) {
		line = ink.Text(strings.Join(slices.DeleteFunc(parts, func(part string) bool { return part == "" }), " "))
		if line.Width() <= width {
			break
		}
	}
	return line.Clip(width)
}

// wordings lists ways to put a cell, from the longest to the shortest.
func wordings(cell gridCell, worded bool) [][]string {
	d := cell.decision()
	glyph, label := theme.Glyph(d.Status), strings.ToLower(d.Status.Label())
	if d.SameAs != "" {
		return [][]string{{theme.SameFile, "same file"}, {theme.SameFile, "same"}, {theme.SameFile}}
	}
	if !d.Status.Sent() {
		if !worded && !d.Status.Warns() && d.Status != tracer.Empty {
			label = ""
		}
		if worded {
			return [][]string{{glyph, label}}
		}
		return [][]string{{glyph, label}, {glyph}}
	}
	var order, amiss, times string
	if d.Sequence > 0 {
		order = strconv.Itoa(d.Sequence)
	}
	if d.Status == tracer.Truncated {
		amiss = "cut"
	} else if d.Warning != "" {
		amiss = theme.Finding
	}
	if sent := cell.decisions.Sent(); sent > 1 {
		times = "×" + strconv.Itoa(sent)
	}
	timing, sign := "launch", ""
	switch {
	case cell.elsewhere:
		glyph, order, timing = theme.Subfolder, "", "subfolder"
	case d.Timing == tracer.Lazy:
		timing, sign = "on read", theme.OnRead
	}
	all := [][]string{
		{glyph, order, timing, amiss, times}, {glyph, order, strings.TrimPrefix(timing, "on "), amiss, times},
		{glyph, order, sign, amiss, times}, {glyph, order + sign + times, amiss}, {glyph, amiss, times}, {glyph, order + sign}, {glyph},
	}
	if !worded {
		return all[2:]
	}
	return all
}

// legend parts the files from the totals. It spells out the signs in view, where the cells are too narrow to.
func (m *Model) legend(shown []gridRow, shape matrixShape) styled.Line {
	var onRead, elsewhere bool
	statuses := map[tracer.Status]bool{}
	for _, row := range shown {
		for _, cell := range row.cells {
			d := cell.decision()
			if elsewhere = elsewhere || cell.elsewhere; d != nil && !cell.elsewhere && d.SameAs == "" && !shape.worded {
				statuses[d.Status] = true
				onRead = onRead || d.Status.Sent() && d.Timing == tracer.Lazy
			}
		}
	}
	line := styled.Space(1)
	add := func(when bool, sign, meaning string) {
		if next := styled.Join(line, m.ink.faint.Text(sign+" "+meaning+"  ")); when && next.Width() <= shape.width {
			line = next
		}
	}
	add(len(m.grid.changed) > 0, theme.Changed, "changed")
	for _, status := range tracer.Statuses() {
		add(statuses[status] && status != tracer.Truncated, theme.Glyph(status), strings.ToLower(status.Label()))
		if status == tracer.Loaded {
			add(onRead, theme.OnRead, "on read")
			add(elsewhere, theme.Subfolder, "from a subfolder")
		}
	}
	return styled.Join(line, m.ink.border.Repeat("─", shape.width-line.Width()-1))
}
