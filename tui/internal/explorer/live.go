package explorer

import (
	tea "github.com/charmbracelet/bubbletea"

	"github.com/ruletrace/ruletrace/tui/internal/explorer/keys"
)

// awaitChange reloads when the watcher next reports a change.
func (m *Model) awaitChange() {
	m.start(func() tea.Msg {
		err := m.watcher.Wait(m.ctx)
		return deliverMsg(func() {
			switch {
			case m.ctx.Err() != nil:
				return
			case err == nil:
				m.reload()
			case m.watchErr == nil:
				m.watchErr = err
				m.warn("Watching for changes failed (%v). Press %s to reload.", err, m.keys.Key(keys.Reload))
			}
			m.awaitChange()
		})
	})
}

func (m *Model) reload() { m.reloads++ }

// resume follows an editor or a suspension, after which bubbletea leaves the mouse off.
func (m *Model) resume() {
	m.start(tea.EnableMouseCellMotion)
	m.reload()
}
