//go:build unix

package claude_test

import (
	"os"
	"path/filepath"
	"syscall"
	"testing"

	"github.com/ruletrace/ruletrace/profiles/claude"
	"github.com/ruletrace/ruletrace/profiles/internal/profiletest"
	"github.com/ruletrace/ruletrace/tracer"
	"github.com/ruletrace/ruletrace/tracer/snapshot"
)

func TestFIFOsAreNotOpened(t *testing.T) {
	root := t.TempDir()
	if err := os.MkdirAll(filepath.Join(root, ".claude/rules"), 0o755); err != nil {
		t.Fatal(err)
	}
	var wants []want
	for _, name := range []string{".claude/settings.json", "CLAUDE.md", ".claude/rules/r.md", "AGENTS.md"} {
		if err := syscall.Mkfifo(filepath.Join(root, name), 0o644); err != nil {
			t.Skip("no FIFOs here:", err)
		}
		wants = append(wants, want{Path: name, Status: tracer.Unreadable, Reason: "FIFO"})
	}
	profile := claude.New()
	project, err := tracer.Open(tracer.Request{Root: root, Host: tracer.Host{Dir: root}}, snapshot.Disk(), []tracer.Profile{profile})
	if err != nil {
		t.Fatal(err)
	}
	profiletest.Expect(t, project.Session(profile, project.Cwd).Trace(project.TargetAt(project.Cwd)), wants...)
}
