package sandbox

import (
	"context"
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"github.com/ruletrace/ruletrace/profiles/internal/conformance"
	"github.com/ruletrace/ruletrace/profiles/internal/conformance/recorder/client"
)

// TestMain lets the test binary play the recorder's part inside the sandbox.
func TestMain(m *testing.M) {
	if !slices.Contains(os.Args, InsideCommand) {
		os.Exit(m.Run())
	}
	if err := Inside(context.Background(), os.Stdin, os.Stdout); err != nil {
		fmt.Fprintln(os.Stderr, err)
		os.Exit(1)
	}
}

// lookAround stands in for a client, and prints what it can see.
const lookAround = `#!/bin/sh
readlink /proc/self/ns/net
echo "cwd=$(pwd -P) own=$OWN callers=$CALLERS"
cat link.md /etc/managed.md /tools/hook
echo /*
`

func TestAClientSeesOnlyTheCase(t *testing.T) {
	if err := Available(); err != nil {
		t.Skip(err)
	}
	if out, err := exec.Command("bwrap", "--unshare-all", "--ro-bind", "/", "/", "--proc", "/proc", "true").CombinedOutput(); err != nil {
		t.Skipf("bubblewrap is not allowed here: %s", out)
	}
	t.Setenv("CALLERS", "leaked")
	dir := t.TempDir()
	for name, text := range map[string]string{"modules/.bin/codex": lookAround, "node/bin/node": "", "hook": "mounted\n"} {
		file := filepath.Join(dir, name)
		if err := os.MkdirAll(filepath.Dir(file), 0o755); err != nil {
			t.Fatal(err)
		}
		if err := os.WriteFile(file, []byte(text), 0o755); err != nil {
			t.Fatal(err)
		}
	}
	c, err := conformance.Parse("test", []byte("cwd: app\nenv: OWN=set\n"+
		"-- home/a.md --\n{{mark}}\n-- repo/app/link.md -> ../../home/a.md --\n-- etc/managed.md --\n{{mark}}\n"))
	if err != nil {
		t.Fatal(err)
	}
	codex, err := client.Named("codex")
	if err != nil {
		t.Fatal(err)
	}
	installed := client.Installation{Client: codex, Modules: filepath.Join(dir, "modules"), Scratch: t.TempDir(), Node: filepath.Join(dir, "node/bin/node")}
	transcript, err := Run(t.Context(), c, installed, []string{filepath.Join(dir, "hook")})
	if err != nil {
		t.Fatal(err)
	}
	want := "cwd=/case/repo/app own=set callers=\nMARK[home/a.md]\nMARK[etc/managed.md]\nmounted\n" +
		"/bin /cache /case /clients /dev /etc /lib /lib64 /proc /recorder /tmp /tools /usr\n"
	network, err := os.Readlink("/proc/self/ns/net")
	if err != nil {
		t.Skip(err)
	}
	inside, got, _ := strings.Cut(transcript.Log, "\n")
	if got != want {
		t.Errorf("got:\n%s\nwant:\n%s", got, want)
	}
	if !strings.HasPrefix(inside, "net:") || inside == network {
		t.Errorf("the client's network is %s, and the caller's %s", inside, network)
	}
}

func TestInsideRunsNothingOutsideTheSandbox(t *testing.T) {
	if err := Inside(t.Context(), strings.NewReader("{}"), nil); err == nil {
		t.Error("no error")
	}
}
