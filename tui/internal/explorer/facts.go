package explorer

import (
	"fmt"
	"slices"

	"github.com/ruletrace/ruletrace/theme"
	"github.com/ruletrace/ruletrace/tracer"
	"github.com/ruletrace/ruletrace/tracer/words"
	"github.com/ruletrace/ruletrace/tui/internal/explorer/styled"
)

const (
	proseWidth = 110 // longer lines are hard to read
	labelWidth = 9
	// A hostile file can make any list or sentence as long as it likes.
	maxListed     = 40
	maxFactLength = 2000
)

// facts gathers the labelled paragraphs of a drill-down.
type facts struct {
	ink   palette
	width int
	rows  []styled.Line
	ends  []int // the count of rows after each paragraph
}

func (m *Model) facts(width int) *facts { return &facts{ink: m.ink, width: min(width, proseWidth)} }

func (f *facts) paragraph(rows []styled.Line) {
	f.rows = append(f.rows, rows...)
	f.ends = append(f.ends, len(f.rows))
}

func (f *facts) say(line styled.Line) { f.paragraph(line.Wrap(f.width)) }

func (f *facts) add(label string, text styled.Line) {
	f.paragraph(styled.Hang(f.ink.faint.Text(label).Fit(labelWidth), text, f.width))
}

// addRow is add for a text that may take one row only.
func (f *facts) addRow(label string, text styled.Line) { f.add(label, text.Clip(f.width-labelWidth)) }

// keep drops all but the first rows, and marks a paragraph that it breaks off.
func (f *facts) keep(count int) {
	if count >= len(f.rows) {
		return
	}
	if f.rows = f.rows[:count]; !slices.Contains(f.ends, count) {
		f.rows[count-1] = styled.Join(f.rows[count-1], styled.Plain(" "+theme.Ellipsis)).Clip(f.width)
	}
}

// list labels the first of count items only.
func (f *facts) list(label string, count int, item func(i int) styled.Line) {
	for i := range min(count, maxListed) {
		f.add(label, item(i))
		label = ""
	}
	if count > maxListed {
		f.add("", f.ink.faint.Text(fmt.Sprintf("and %d more", count-maxListed)))
	}
}

func sentence(text string) styled.Line { return styled.Plain(words.Clip(text, maxFactLength)) }

func place(at tracer.Location) string {
	if at.Line == 0 {
		return at.Path
	}
	return fmt.Sprintf("%s:%d", at.Path, at.Line)
}
