package explorer

import (
	tea "github.com/charmbracelet/bubbletea"

	"github.com/ruletrace/ruletrace/tui/internal/explorer/keys"
	"github.com/ruletrace/ruletrace/tui/internal/explorer/layout"
)

func (m *Model) point(mouse tea.MouseMsg) {
	if mouse.Action != tea.MouseActionPress {
		return
	}
	m.notice = notice{}
	switch panes := m.panes(); {
	case mouse.Button == tea.MouseButtonWheelUp:
		m.roll(panes, mouse, keys.Up)
	case mouse.Button == tea.MouseButtonWheelDown:
		m.roll(panes, mouse, keys.Down)
	case mouse.Button != tea.MouseButtonLeft:
	case panes.Page.Holds(mouse.X, mouse.Y):
		if list, ok := m.page().(clickable); ok {
			list.click(m, mouse.Y-panes.Page.Y)
		}
	case panes.Tree.Holds(mouse.X, mouse.Y):
		m.clickTree(mouse.Y - panes.Tree.Y)
	case panes.Matrix.Holds(mouse.X, mouse.Y):
		m.clickMatrix(panes.Matrix, mouse.X-panes.Matrix.X, mouse.Y-panes.Matrix.Y)
	case panes.Why.Holds(mouse.X, mouse.Y):
		m.openLowerPane()
	}
}

func (m *Model) roll(panes layout.Panes, mouse tea.MouseMsg, action keys.Action) {
	const rowsOfText = 3
	switch {
	case panes.Page.Shown():
		m.page().act(m, action)
		if _, isList := m.page().(clickable); !isList {
			for range rowsOfText - 1 {
				m.page().act(m, action)
			}
		}
	case panes.Tree.Holds(mouse.X, mouse.Y):
		m.actInTree(action)
	case panes.Matrix.Holds(mouse.X, mouse.Y):
		m.actInMatrix(action)
	}
}
