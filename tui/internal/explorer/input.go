package explorer

import (
	tea "github.com/charmbracelet/bubbletea"

	"github.com/ruletrace/ruletrace/theme"
	"github.com/ruletrace/ruletrace/tui/internal/explorer/keys"
	"github.com/ruletrace/ruletrace/tui/internal/explorer/layout"
)

func (m *Model) scope() keys.Scope {
	switch top := m.page(); {
	case top != nil:
		return top.scope()
	case m.focus == layout.OnMatrix:
		return keys.Matrix
	}
	return keys.Tree
}

func (m *Model) press(pressed tea.KeyMsg) {
	if background, taken := m.background.take(pressed); taken {
		if background != theme.Unknown {
			m.setBackground(background)
		}
		return
	}
	// Keys that are typed quickly arrive as one message.
	if len(pressed.Runes) > 1 && !pressed.Paste {
		for _, r := range pressed.Runes {
			m.press(tea.KeyMsg{Type: tea.KeyRunes, Runes: []rune{r}})
		}
		return
	}
	// Neither may be stuck behind a long wait, and a first survey can be one.
	if _, finding := m.page().(*findPage); pressed.Type == tea.KeyCtrlC || pressed.Type == tea.KeyEsc && finding && !m.survey.answered {
		m.typedAhead = nil
	}
	m.typedAhead = append(m.typedAhead, pressed)
}

// takeKeys handles the keys that have been typed. One that acts on an answer which is still on its way waits for
// it, with those behind it, so that typing quickly does the same as typing slowly.
func (m *Model) takeKeys() {
	for len(m.typedAhead) > 0 {
		pressed := m.typedAhead[0]
		action := m.keys.Action(pressed, m.scope())
		if pressed.Type != tea.KeyCtrlC && m.mustWait(action) {
			return
		}
		m.typedAhead = m.typedAhead[1:]
		m.takeKey(pressed, action)
		m.sync()
	}
}

func (m *Model) mustWait(action keys.Action) bool {
	if find, ok := m.page().(*findPage); ok {
		return action != keys.None && action != keys.Back && !find.matched()
	}
	if !m.files.Complete() {
		return true
	}
	if m.scope() == keys.Tree && action != keys.Copy && action != keys.LaunchHere && action != keys.ToggleUser {
		return false
	}
	asked := m.matrix.question
	return asked.target != m.files.Selected() || asked.cwd != m.cwd
}

func (m *Model) takeKey(pressed tea.KeyMsg, action keys.Action) {
	hadNotice := m.notice.text != nil
	m.notice = notice{}
	if typist, ok := m.page().(typist); ok && action == keys.None && m.scope() == keys.Prompt {
		typist.typeKey(pressed)
	} else if action != keys.Back || !hadNotice || m.canStepBack() {
		m.act(action)
	}
}

// act does what works alike everywhere, and leaves the rest to the page or pane that has the focus.
func (m *Model) act(action keys.Action) {
	switch action {
	case keys.Quit:
		m.start(tea.Quit)
	case keys.Suspend:
		m.start(tea.Suspend)
	case keys.Reload:
		m.reload()
	case keys.ToggleUser:
		m.toggleUser()
	case keys.LaunchHere:
		m.launchHere()
	case keys.Edit:
		m.edit()
	case keys.Copy:
		m.copyCommand()
	case keys.ShowHelp:
		m.toggleHelp()
	case keys.ShowText:
		m.open(&textPage{prompt: newPrompt()})
	case keys.ShowCause:
		m.openCause()
	case keys.Find:
		m.open(&findPage{prompt: newPrompt()})
	case keys.ShowFindings:
		m.open(&findingsPage{})
	case keys.ShowReach:
		m.toggleReach()
	case keys.NextWeight:
		m.nextWeight()
	case keys.OnlyInstructions:
		m.files.Narrow(!m.files.Narrowed())
	case keys.OnlyDifferences:
		m.grid.onlyDifferences = !m.grid.onlyDifferences
		m.grid.filter()
	case keys.SwitchPane:
		m.focus = layout.OnTree + layout.OnMatrix - m.focus
	case keys.Back:
		m.stepBack()
	default:
		m.actInFocus(action)
	}
}

func (m *Model) actInFocus(action keys.Action) {
	switch top := m.page(); {
	case top != nil:
		top.act(m, action)
	case m.focus == layout.OnMatrix:
		m.actInMatrix(action)
	default:
		m.actInTree(action)
	}
}

func (m *Model) stepBack() {
	if text, ok := m.page().(*textPage); ok && text.endSearch() {
		return
	}
	switch {
	case len(m.pages) > 0:
		m.closePage()
	case m.focus == layout.OnMatrix:
		m.focus = layout.OnTree
	case m.files.reachOf != "":
		m.files.reachOf = ""
	case m.grid.onlyDifferences:
		m.act(keys.OnlyDifferences)
	case m.files.Narrowed():
		m.files.Narrow(false)
	case m.grid.rootAsFolder:
		m.grid.rootAsFolder = false
		m.rebuildMatrix()
	default:
		m.files.ToParent()
	}
}

// canStepBack reports whether there is a page or a mode to leave.
func (m *Model) canStepBack() bool { return m.scope() != keys.Tree || m.files.reachOf != "" }

// distance is how many rows an action moves in a list of this height.
func distance(action keys.Action, height int) int {
	const farthest = 1 << 30
	switch action {
	case keys.Up:
		return -1
	case keys.Down:
		return 1
	case keys.PageUp:
		return -max(height-1, 1)
	case keys.PageDown:
		return max(height-1, 1)
	case keys.Top:
		return -farthest
	case keys.Bottom:
		return farthest
	}
	return 0
}

// within keeps an index inside a list, and gives 0 for an empty one.
func within(index, count int) int { return max(min(index, count-1), 0) }
