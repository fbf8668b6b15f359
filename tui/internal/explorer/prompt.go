package explorer

import (
	"github.com/charmbracelet/bubbles/textinput"
	tea "github.com/charmbracelet/bubbletea"

	"github.com/ruletrace/ruletrace/theme"
	"github.com/ruletrace/ruletrace/tui/internal/explorer/styled"
)

// prompt is a line being typed. The text box edits it, but does not draw it, since pasted text must be escaped.
type prompt struct{ input textinput.Model }

const maxPromptLength = 500

func newPrompt() prompt {
	input := textinput.New()
	input.CharLimit = maxPromptLength
	input.KeyMap.Paste.SetEnabled(false)             // it would run a clipboard program; the terminal's own paste works
	input.KeyMap.DeleteWordForward.SetEnabled(false) // it panics on the last character
	input.Focus()
	return prompt{input}
}

func (p *prompt) text() string { return p.input.Value() }

func (p *prompt) typeKey(pressed tea.KeyMsg) { p.input, _ = p.input.Update(pressed) }

func (p *prompt) draw(ink palette, placeholder string, typing bool, width int) styled.Line {
	typed, at := []rune(p.text()), p.input.Position()
	var caret styled.Line
	if typing {
		caret = ink.accent.Text(theme.Caret)
	}
	after := ink.strong.Text(string(typed[at:]))
	if len(typed) == 0 {
		after = ink.faint.Text(placeholder)
	}
	before := ink.strong.Text(string(typed[:at])).End(width - 3 - min(after.Width(), width/3))
	return styled.Join(ink.accent.Text("/ "), before, caret, after).Clip(width)
}
