package explorer

import (
	"fmt"
	"strings"

	"github.com/charmbracelet/bubbles/help"
	"github.com/charmbracelet/lipgloss"
	"github.com/charmbracelet/x/ansi"

	"github.com/ruletrace/ruletrace/theme"
	"github.com/ruletrace/ruletrace/tui/internal/explorer/styled"
)

// notice takes the footer's place until the next key.
type notice struct{ text, command styled.Line }

func (m *Model) say(format string, args ...any) {
	m.notice = notice{text: m.ink.accent.Text(fmt.Sprintf(format, args...))}
}

func (m *Model) warn(format string, args ...any) {
	m.notice = notice{text: m.ink.warning.Text(fmt.Sprintf(format, args...))}
}

// drawNotice takes as many rows as it needs.
func (m *Model) drawNotice() []styled.Line {
	rows := indented(m.notice.text.Wrap(m.width - 2))
	if m.notice.command != nil {
		rows = append(rows, m.notice.command.Break(m.width)...)
	}
	return rows
}

func hintsOf(t theme.Theme) help.Model {
	return help.Model{ShortSeparator: "  ", Styles: help.Styles{ShortKey: t.Accent, ShortDesc: t.Faint, ShortSeparator: t.Plain, Ellipsis: t.Plain}}
}

// drawHints shows the keys that fit. The ways to help and out always do.
func (m *Model) drawHints() string {
	hints, room := m.ink.hints, m.width-2
	last := hints.ShortHelpView(m.keys.Exits(m.scope()))
	if hints.Width = room - lipgloss.Width(last) - 1; hints.Width < 1 {
		return ansi.Truncate(" "+last, m.width, "")
	}
	// The view can run past its width by one hint.
	first := ansi.Truncate(hints.ShortHelpView(m.keys.Hints(m.scope())), hints.Width, "")
	return " " + first + strings.Repeat(" ", room-lipgloss.Width(first+last)) + last
}
