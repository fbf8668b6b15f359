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
	if !d.Status.Sent() {
		if !worded && !d.Status.Warns() && d.Status != tracer.Empty {
			label = ""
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
		{glyph, order, timing, amiss, times},
		{glyph, order, sign, amiss, times}, {glyph, order + sign + times, amiss}, {glyph, amiss, times}, {glyph, order + sign}, {glyph},
	}
	if !worded {
		return all[1:]
	}
	return all
}

// legend spells out the signs in view, where the cells are too narrow to.
func (m *Model) legend(shown []gridRow, shape matrixShape) styled.Line {
	var entries []string
	add := func(when bool, sign, meaning string) {
		if entry := sign + " " + meaning; when && !slices.Contains(entries, entry) {
			entries = append(entries, entry)
		}
	}
	has := func(test func(gridCell, *tracer.Decision) bool) bool {
		return !shape.worded && slices.ContainsFunc(shown, func(row gridRow) bool {
			return slices.ContainsFunc(row.cells, func(c gridCell) bool { return c.decision() != nil && test(c, c.decision()) })
		})
	}
	add(len(m.grid.changed) > 0, theme.Changed, "changed")
	for _, status := range tracer.Statuses() {
		add(status != tracer.Truncated && has(func(c gridCell, d *tracer.Decision) bool { return d.Status == status && !c.elsewhere }),
			theme.Glyph(status), strings.ToLower(status.Label()))
		if status == tracer.Loaded {
			add(has(func(c gridCell, d *tracer.Decision) bool {
				return d.Status.Sent() && d.Timing == tracer.Lazy && !c.elsewhere
			}),
				theme.OnRead, "on read")
			add(has(func(c gridCell, _ *tracer.Decision) bool { return c.elsewhere }), theme.Subfolder, "subfolder")
		}
	}
	room := shape.names
	for _, width := range shape.columns {
		room += width
	}
	var line styled.Line
	for i, entry := range entries {
		if next := styled.Join(line, styled.Space(min(i+1, 2)), m.ink.faint.Text(entry)); next.Width() <= room+2 {
			line = next
		}
	}
	return line
}
