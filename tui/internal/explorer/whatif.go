package explorer

import (
	"context"
	"path"
	"slices"

	"github.com/ruletrace/ruletrace/tracer"
	"github.com/ruletrace/ruletrace/tracer/snapshot"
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

type launchQuestion struct {
	project *tracer.Project
	cwd     string
}

// nearestFolder is the launch folder or, if that has been deleted, the nearest above it.
func nearestFolder(_ context.Context, q launchQuestion) string {
	dir := q.cwd
	for dir != q.project.Root && snapshot.Within(q.project.Root, dir) && q.project.Files.Stat(dir).Kind != snapshot.Directory {
		dir = path.Dir(dir)
	}
	return dir
}

func (m *Model) leaveDeletedFolder() {
	if gone, dir := m.launchable.question.cwd, m.launchable.answer; gone == m.cwd && dir != gone {
		m.cwd = dir
		m.warn("%s is gone, so the launch folder is now %s", m.show(gone), m.show(dir))
	}
}
