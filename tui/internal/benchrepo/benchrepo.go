// Package benchrepo generates large repositories for benchmarks.
package benchrepo

import (
	"cmp"
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
)

const (
	filesPerPackage = 200
	teams           = 20
	prose           = "Name things for what they do, and test what you change before you go.\n"
)

// Target is a source file that every repository has, below nested instruction files.
const Target = "teams/t0/p0/src/m0/f0.go"

// Size says how much of each thing to make.
type Size struct {
	Files int // source files, in packages of 200. A tenth as many again are ignored, in node_modules
	Rules int // scoped rules at the root, half for Claude Code and half for Copilot CLI. Default 60
	// Guides counts the folders with an AGENTS.md, a CLAUDE.md and a GEMINI.md of their own. Default: one
	// package in four. Once every package has them, the rest go into the packages' subfolders.
	Guides int
}

type writer struct {
	dir  string
	made map[string]bool
	err  error
}

// Make writes a Git repository into dir. Its last commit adds one line to the root's AGENTS.md.
func Make(dir string, size Size) error {
	w := &writer{dir: dir, made: map[string]bool{}}
	packages := max(size.Files/filesPerPackage, 1)
	w.guide("", 140)
	w.put(".gitignore", "node_modules/\n*.log\n")
	w.put(".github/copilot-instructions.md", strings.Repeat(prose, 30))
	w.rules(cmp.Or(size.Rules, 60) / 2)
	for p := range packages {
		w.sources(p)
	}
	guides := cmp.Or(size.Guides, (packages+3)/4)
	for g := range guides {
		if g < packages {
			w.guide(packageFolder(g*max(packages/guides, 1)), 40)
		} else {
			w.guide(fmt.Sprintf("%ssrc/m%d/", packageFolder(g%packages), g/packages), 10)
		}
	}
	w.git("init", "-q")
	w.git("add", "-A")
	w.git("commit", "-qm", "Generate")
	w.guide("", 141)
	w.git("commit", "-qam", "Add a line")
	return w.err
}

func packageFolder(p int) string { return fmt.Sprintf("teams/t%d/p%d/", p%teams, p) }

var extensions = []string{"go", "ts", "tsx", "py", "sql"}

func (w *writer) sources(p int) {
	for f := range filesPerPackage {
		w.put(fmt.Sprintf("%ssrc/m%d/f%d.%s", packageFolder(p), f/20, f%20, extensions[f%len(extensions)]), "x\n")
	}
	for f := range filesPerPackage / 10 {
		w.put(fmt.Sprintf("node_modules/d%d/f%d.js", p, f), "")
	}
}

func (w *writer) rules(count int) {
	for n := range count {
		glob := []string{
			"**/*." + extensions[n%len(extensions)],
			fmt.Sprintf("teams/t%d/**", n%teams),
			fmt.Sprintf("teams/*/p%d/src/**/*.{ts,tsx}", n),
			fmt.Sprintf("**/m%d/f%d.*", n%10, n%20),
		}[n%4]
		body := strings.Repeat(prose, 10)
		w.put(fmt.Sprintf(".claude/rules/r%d.md", n), fmt.Sprintf("---\npaths:\n  - %q\n---\n# Rule %d\n%s", glob, n, body))
		w.put(fmt.Sprintf(".github/instructions/i%d.instructions.md", n), fmt.Sprintf("---\napplyTo: %q\n---\n# Note %d\n%s", glob, n, body))
	}
}

func (w *writer) guide(folder string, lines int) {
	w.put(folder+"AGENTS.md", "# Guide to /"+folder+"\n\n"+strings.Repeat(prose, lines))
	w.put(folder+"CLAUDE.md", "@AGENTS.md\n")
	w.put(folder+"GEMINI.md", "@./AGENTS.md\n")
}

func (w *writer) put(name, text string) {
	file := filepath.Join(w.dir, name)
	if folder := filepath.Dir(file); !w.made[folder] {
		w.made[folder], w.err = true, cmp.Or(w.err, os.MkdirAll(folder, 0o755))
	}
	w.err = cmp.Or(w.err, os.WriteFile(file, []byte(text), 0o644))
}

func (w *writer) git(args ...string) {
	settings := []string{"-C", w.dir, "-c", "user.name=bench", "-c", "user.email=bench@example.invalid", "-c", "gc.auto=0", "-c", "commit.gpgSign=false"}
	if out, err := exec.Command("git", append(settings, args...)...).CombinedOutput(); err != nil {
		w.err = cmp.Or(w.err, fmt.Errorf("git %s: %w: %s", args[0], err, out))
	}
}
