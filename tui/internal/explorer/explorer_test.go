package explorer

import (
	"fmt"
	"strings"
	"testing"

	"github.com/charmbracelet/lipgloss"
	"github.com/charmbracelet/x/ansi"

	"github.com/ruletrace/ruletrace/profiles"
	"github.com/ruletrace/ruletrace/tracer"
	"github.com/ruletrace/ruletrace/tracer/snapshot"
)

type crashingClient struct{ tracer.Profile }

func (crashingClient) Launch(*tracer.Launch, *tracer.Recorder) tracer.Reader {
	panic("a bug in a profile")
}

func TestAPanicIsRaisedOnceTheTerminalIsRestored(t *testing.T) {
	project, err := tracer.Open(tracer.Request{Root: folderOf(t)}, snapshot.Disk(), nil)
	must(t, err)
	var out terminalOutput
	defer func() {
		if cause := fmt.Sprint(recover()); !strings.Contains(cause, "a bug in a profile") || !strings.Contains(cause, "explorer_test.go") {
			t.Errorf("the panic lost its cause or its stack: %s", cause)
		}
		if !strings.Contains(out.text(), ansi.ResetModeAltScreenSaveCursor) {
			t.Errorf("the screen was not restored: %q", out.text())
		}
	}()
	must(t, Run(t.Context(), Options{
		Project: project, Source: snapshot.Disk(), Target: project.TargetAt(project.Root),
		Clients: []tracer.Profile{crashingClient{profiles.All()[0]}}, Out: &out, Renderer: lipgloss.NewRenderer(&out),
	}))
}
