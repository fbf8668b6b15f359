package explorer

import (
	"path"
	"slices"

	"github.com/ruletrace/ruletrace/tui/internal/explorer/tree"
)

func (m *Model) toggleUser() {
	m.grid.changed = nil
	if m.includeUser = !m.includeUser; m.includeUser {
		m.say("User files are on: each client's home, managed policy and environment count.")
	} else {
		m.say("User files are off: the answer depends on the repository alone.")
	}
}

func (m *Model) launchHere() {
	row := m.files.Rows()[m.files.Cursor()]
	dir := row.Path
	if !row.Folder {
		dir = path.Dir(dir)
	}
	if slices.ContainsFunc(m.files.Rows(), func(r tree.Row) bool { return r.Path == dir && r.Planned }) {
		m.warn("%s is not on disk, so no client can be launched there.", m.show(dir))
		return
	}
	if dir == m.cwd {
		dir = m.root()
	}
	if dir == m.cwd {
		m.warn("The clients are launched at the root already. Select another folder first.")
		return
	}
	m.grid.changed = nil
	m.cwd = dir
}
