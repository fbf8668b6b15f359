package explorer

import (
	"path"

	"github.com/ruletrace/ruletrace/tui/internal/explorer/keys"
	"github.com/ruletrace/ruletrace/tui/internal/explorer/layout"
	"github.com/ruletrace/ruletrace/tui/internal/explorer/styled"
)

// header always shows the launch folder and whether user files count. The rest gives way.
func (m *Model) header() styled.Line {
	const leastFolder = 16
	ink := m.ink
	folder, user := ink.plain.Text(m.show(m.cwd)), ink.plain.Text("off")
	if m.cwd != m.root() {
		folder = ink.accent.Text(m.show(m.cwd))
	}
	if m.includeUser {
		user = ink.accent.Text("on")
	}
	launch, users := ink.faint.Text(" launch folder: "), styled.Join(ink.faint.Text("   user files: "), user)
	if m.width < layout.MinWidth {
		launch, users = ink.faint.Text(" launch: "), styled.Join(ink.faint.Text("  user: "), user)
	}
	room := m.width - launch.Width() - users.Width()
	status := styled.Join(styled.Space(2), m.status(), styled.Space(1))
	if room-status.Width() < min(folder.Width(), leastFolder) {
		status = nil
	}
	folder = folder.Middle(room - status.Width())
	room -= status.Width() + folder.Width()
	var lead styled.Line
	for _, part := range []styled.Line{ink.strong.Text(" ruletrace "), styled.Plain(" " + path.Base(m.root()) + "  ")} {
		if lead.Width()+part.Width() > room {
			break
		}
		lead = styled.Join(lead, part)
	}
	return styled.Spread(styled.Join(lead, launch, folder, users), status, m.width)
}

func (m *Model) status() styled.Line {
	if m.watchErr != nil {
		return m.ink.warning.Text("not live: " + m.keys.Key(keys.Reload) + " reloads")
	}
	return m.surveyStatus()
}
