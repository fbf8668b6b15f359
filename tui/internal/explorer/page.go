package explorer

import (
	tea "github.com/charmbracelet/bubbletea"

	"github.com/ruletrace/ruletrace/theme"
	"github.com/ruletrace/ruletrace/tui/internal/explorer/keys"
	"github.com/ruletrace/ruletrace/tui/internal/explorer/layout"
	"github.com/ruletrace/ruletrace/tui/internal/explorer/pager"
	"github.com/ruletrace/ruletrace/tui/internal/explorer/styled"
)

// page is a view that fills the screen. Pages stack, and Esc closes the top one.
type page interface {
	scope() keys.Scope
	// sync starts the work that the page needs.
	sync(*Model)
	act(*Model, keys.Action)
	draw(*Model, layout.Rect) box
}

// typist is a page that has a prompt.
type typist interface{ typeKey(tea.KeyMsg) }

// clickable is a page that is a list.
type clickable interface{ click(m *Model, y int) }

func (m *Model) page() page {
	if len(m.pages) == 0 {
		return nil
	}
	return m.pages[len(m.pages)-1]
}

func (m *Model) open(p page) { m.pages = append(m.pages, p) }

func (m *Model) closePage() { m.pages = m.pages[:len(m.pages)-1] }

// textWidth is the room in a pane once a margin is left on each side.
func textWidth(r layout.Rect) int { return r.Width - 2 }

func indented(rows []styled.Line) []styled.Line {
	out := make([]styled.Line, len(rows))
	for i, row := range rows {
		out[i] = styled.Join(styled.Space(1), row)
	}
	return out
}

// scroller is the place in a page of text.
type scroller struct{ at pager.Position }

func (s *scroller) scroll(sheet pager.Sheet, action keys.Action, height int) {
	switch action {
	case keys.Top:
		s.at = pager.Position{}
	case keys.Bottom:
		s.at = pager.Position{Block: sheet.Blocks}
	default:
		s.at = sheet.Scroll(s.at, distance(action, height), height)
	}
}

// bringUp shows a block near the top, with a little of what comes before.
func (s *scroller) bringUp(block int) { s.at = pager.Position{Block: max(block-2, 0)} }

func (s *scroller) box(m *Model, title styled.Line, sheet pager.Sheet, height int) box {
	rows, more := sheet.Window(s.at, height)
	b := box{title: title, rows: indented(rows)}
	if more {
		b.corner = m.ink.faint.Text(theme.More + " more")
	}
	return b
}
