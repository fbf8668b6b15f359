//go:build unix

package copilot_test

import (
	"errors"
	"os"
	"path/filepath"
	"syscall"
	"testing"

	"github.com/ruletrace/ruletrace/profiles/copilot"
	"github.com/ruletrace/ruletrace/profiles/internal/profiletest"
	"github.com/ruletrace/ruletrace/tracer"
	"github.com/ruletrace/ruletrace/tracer/snapshot"
)

func TestSpecialAndHugeFiles(t *testing.T) {
	root := t.TempDir()
	in := func(name string) string { return filepath.Join(root, name) }
	if err := errors.Join(
		os.WriteFile(in("AGENTS.md"), []byte("@CLAUDE.md @GEMINI.md"), 0o600),
		syscall.Mkfifo(in("CLAUDE.md"), 0o600),
		os.WriteFile(in("GEMINI.md"), nil, 0o600), os.Truncate(in("GEMINI.md"), 4<<30),
	); err != nil {
		t.Skip(err)
	}
	profile := copilot.New()
	project, err := tracer.Open(tracer.Request{Root: root, Host: tracer.Host{Dir: root}}, snapshot.Disk(), []tracer.Profile{profile})
	if err != nil {
		t.Fatal(err)
	}
	profiletest.Expect(t, project.Session(profile, project.Cwd).Trace(project.TargetAt(project.Root)),
		want{Path: "AGENTS.md", Status: tracer.Loaded},
		want{Path: "CLAUDE.md", Status: tracer.Unreadable, Reason: "FIFO"},
		want{Path: "GEMINI.md", Status: tracer.Limit, Rule: "import-limits", Reason: "skipped whole"},
		want{Path: "CLAUDE.md", Status: tracer.Unreadable, Reason: "FIFO"},
		want{Path: "GEMINI.md", Status: tracer.Limit, Reason: "The limit is ours"},
	)
}
