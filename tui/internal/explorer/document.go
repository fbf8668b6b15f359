package explorer

import (
	"strconv"
	"strings"
	"unicode/utf8"

	"github.com/ruletrace/ruletrace/theme"
	"github.com/ruletrace/ruletrace/tracer"
	"github.com/ruletrace/ruletrace/tracer/words"
	"github.com/ruletrace/ruletrace/tui/internal/explorer/pager"
	"github.com/ruletrace/ruletrace/tui/internal/explorer/styled"
)

// These keep a frame's cost, and the memory held, independent of a file's size.
const (
	maxPieceBytes = 1000
	maxPieces     = 200_000
)

// document is one text or several, split into lines ahead of drawing.
type document struct {
	pieces  []piece
	texts   int
	unshown int    // bytes past maxPieces
	absence string // why there is nothing to show
}

// piece is a line, or a stretch of a very long one.
type piece struct {
	text   string
	of     int // which text
	offset int // in that text
	line   int
	first  bool // it starts its line
}

func (d *document) add(text string) {
	of, offset, number := d.texts, 0, 0
	d.texts++
	for line := range strings.Lines(text) {
		number++
		for at, rest := offset, strings.TrimRight(line, "\r\n"); at == offset || rest != ""; {
			if len(d.pieces) == maxPieces {
				d.unshown += len(text) - at
				return
			}
			end := pieceEnd(rest)
			d.pieces = append(d.pieces, piece{rest[:end], of, at, number, at == offset})
			at, rest = at+max(end, 1), rest[end:]
		}
		offset += len(line)
	}
}

func pieceEnd(line string) int {
	if len(line) <= maxPieceBytes {
		return len(line)
	}
	if space := strings.LastIndexByte(line[:maxPieceBytes], ' '); space > 0 {
		return space + 1
	}
	end := maxPieceBytes
	for end > maxPieceBytes-utf8.UTFMax && !utf8.RuneStart(line[end]) {
		end--
	}
	return end
}

// pieceAt finds the first piece of a line.
func (d *document) pieceAt(line int) int {
	for i := max(line-1, 0); i < len(d.pieces); i++ {
		if d.pieces[i].line >= line {
			return i
		}
	}
	return max(len(d.pieces)-1, 0)
}

func expandTabs(text string) string { return strings.ReplaceAll(text, "\t", "    ") }

func (p palette) forProse(line piece) styled.Ink {
	if line.first && strings.HasPrefix(line.text, "#") {
		return p.strong
	}
	return p.plain
}

// fileMarks say what to point out in a file.
type fileMarks struct {
	stripped []tracer.Lines
	cut      int // the first line lost, or 0
	line     int // a line of interest, or 0
}

func (f fileMarks) strips(line int) bool {
	for _, lines := range f.stripped {
		if lines.First <= line && line <= lines.Last {
			return true
		}
	}
	return false
}

// sheet draws a file with its line numbers.
func (d *document) sheet(ink palette, marks fileMarks, width int) pager.Sheet {
	switch {
	case d.absence != "":
		return pager.Of(ink.faint.Text(d.absence).Wrap(width))
	case len(d.pieces) == 0:
		return pager.Of(ink.faint.Text("The file is empty.").Wrap(width))
	}
	digits := len(strconv.Itoa(d.pieces[len(d.pieces)-1].line))
	return pager.Sheet{Blocks: len(d.pieces), Rows: func(i int) []styled.Line {
		p := d.pieces[i]
		gutter, text := ink.border.Text(" "+theme.Vertical+" "), ink.forProse(p)
		switch {
		case marks.cut > 0 && p.line >= marks.cut:
			gutter, text = ink.warning.Text(" "+theme.Lost+" "), ink.faint
		case marks.strips(p.line):
			gutter, text = ink.faint.Text(" "+theme.Stripped+" "), ink.faint
		case p.line == marks.line:
			gutter, text = ink.accent.Text(" "+theme.Pointer+" "), ink.accent
		}
		rows := text.Text(expandTabs(p.text)).Wrap(width - digits - gutter.Width())
		for j := range rows {
			number := ""
			if j == 0 && p.first {
				number = strconv.Itoa(p.line)
			}
			rows[j] = styled.Join(styled.Spread(nil, ink.faint.Text(number), digits), gutter, rows[j])
		}
		if p.first && p.line == marks.cut {
			label := ink.warning.Text("cut in line " + words.Number(p.line) + ": the rest is lost")
			return append([]styled.Line{rule(ink.warning, label, width)}, rows...)
		}
		return rows
	}}.Then(d.ending(ink, width))
}

func (d *document) ending(ink palette, width int) pager.Sheet {
	if d.unshown == 0 {
		return pager.Sheet{}
	}
	return pager.Of(ink.warning.Text("The explorer stops here, with " + words.Size(d.unshown) + " not shown.").Wrap(width))
}

// rule is a labelled line across a pane.
func rule(ink styled.Ink, label styled.Line, width int) styled.Line {
	line := styled.Join(ink.Repeat(theme.Horizontal, 2), styled.Space(1), label.Middle(width-4), styled.Space(1))
	return styled.Join(line, ink.Repeat(theme.Horizontal, width-line.Width()))
}
