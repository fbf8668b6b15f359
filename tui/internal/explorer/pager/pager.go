// Package pager scrolls through text of any length, wrapping only the part that is in view.
package pager

import "github.com/ruletrace/ruletrace/tui/internal/explorer/styled"

// Sheet is a run of blocks, each of which wraps to one row or more.
type Sheet struct {
	Blocks int
	Rows   func(block int) []styled.Line
}

// Of makes a sheet of rows that are wrapped already.
func Of(rows []styled.Line) Sheet {
	return Sheet{len(rows), func(i int) []styled.Line { return rows[i : i+1] }}
}

// Then appends another sheet.
func (s Sheet) Then(next Sheet) Sheet {
	return Sheet{s.Blocks + next.Blocks, func(i int) []styled.Line {
		if i < s.Blocks {
			return s.Rows(i)
		}
		return next.Rows(i - s.Blocks)
	}}
}

// Position is the first row in view. It keeps its place in the text when the width changes.
type Position struct{ Block, Row int }

// Scroll moves by a number of rows, no further than leaves a window of this height full.
func (s Sheet) Scroll(from Position, rows, height int) Position {
	if s.Blocks == 0 {
		return Position{}
	}
	end := s.step(Position{Block: s.Blocks}, -max(height, 1))
	clamp := func(p Position) Position {
		if p.Block > end.Block || p.Block == end.Block && p.Row > end.Row {
			return end
		}
		return p
	}
	return clamp(s.step(clamp(from), rows))
}

func (s Sheet) step(p Position, rows int) Position {
	for p.Row += rows; p.Row < 0 && p.Block > 0; {
		p.Block--
		p.Row += len(s.Rows(p.Block))
	}
	for p.Block < s.Blocks {
		count := len(s.Rows(p.Block))
		if p.Row < count {
			break
		}
		p.Block, p.Row = p.Block+1, p.Row-count
	}
	p.Row = max(p.Row, 0)
	return p
}

// Window gives the rows in view, and whether more follow.
func (s Sheet) Window(at Position, height int) (rows []styled.Line, more bool) {
	height = max(height, 0)
	at = s.Scroll(at, 0, height)
	for block := at.Block; block < s.Blocks && len(rows) <= at.Row+height; block++ {
		rows = append(rows, s.Rows(block)...)
	}
	rows = rows[at.Row:]
	return rows[:min(height, len(rows))], len(rows) > height
}
