package explorer

import (
	"cmp"
	"os/exec"
	"runtime"
	"strings"

	tea "github.com/charmbracelet/bubbletea"

	"github.com/ruletrace/ruletrace/tracer/snapshot"
	"github.com/ruletrace/ruletrace/tui/internal/explorer/keys"
)

func (m *Model) getenv(name string) string {
	value := ""
	for _, pair := range m.options.Project.Request().Host.Env {
		if rest, ok := strings.CutPrefix(pair, name+"="); ok {
			value = rest
		}
	}
	return value
}

// fileInFocus is the file that the page or pane with the focus is about, or "".
func (m *Model) fileInFocus() string {
	if top, ok := m.page().(interface{ file(*Model) string }); ok {
		return top.file(m)
	}
	if m.scope() == keys.Tree {
		return m.files.Selected()
	}
	selected, _ := m.grid.selection()
	return selected.file
}

func (m *Model) edit() {
	editor, file := strings.TrimSpace(cmp.Or(m.getenv("VISUAL"), m.getenv("EDITOR"))), m.fileInFocus()
	switch {
	case editor == "":
		m.warn("No editor is set. Set $VISUAL or $EDITOR, then start ruletrace again.")
		return
	case file == "":
		m.warn("There is no file here to edit.")
		return
	}
	project := m.project.answer
	m.start(func() tea.Msg {
		found, command := project.Files.Stat(file), editorCommand(editor, snapshot.ToOS(file))
		return deliverMsg(func() {
			switch {
			case found.Outside && (!project.IncludeUser || snapshot.Within(project.Root, file)):
				m.warn("%s leads outside the project, so it was not opened.", m.show(file))
			case found.Kind != snapshot.Regular && found.Kind != snapshot.Absent:
				m.warn("%s is not a file that can be edited.", m.show(file))
			default:
				m.start(tea.ExecProcess(command, m.editorEnded))
			}
		})
	})
}

func (m *Model) editorEnded(err error) tea.Msg {
	return deliverMsg(func() {
		if m.resume(); err != nil {
			m.warn("The editor failed (%v). Check $VISUAL and $EDITOR.", err)
		}
	})
}

// editorCommand reads the editor's setting as Git does, as a shell command. The file is only ever an argument.
func editorCommand(editor, file string) *exec.Cmd {
	if runtime.GOOS != "windows" {
		return exec.Command("/bin/sh", "-c", editor+` "$@"`, editor, file)
	}
	program, flags, _ := strings.Cut(editor, " ")
	if quoted, ok := strings.CutPrefix(editor, `"`); ok {
		program, flags, _ = strings.Cut(quoted, `"`)
	}
	return exec.Command(program, append(strings.Fields(flags), file)...)
}
