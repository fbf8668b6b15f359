package codex

import (
	"path"
	"slices"
	"strings"

	"github.com/ruletrace/ruletrace/tracer"
	"github.com/ruletrace/ruletrace/tracer/snapshot"
	"github.com/ruletrace/ruletrace/tracer/words"
)

// trustLevel is "" for an entry that gives none.
type trustLevel string

const (
	trusted   trustLevel = "trusted"
	untrusted trustLevel = "untrusted"
)

// trustEntry finds the [projects] entry for a real path, which must be spelled exactly so.
func (c *client) trustEntry(dir string) (entry setting[trustLevel], found bool) {
	for key, entry := range c.config.trust {
		if dir != "" && (snapshot.FromOS(key) == dir || c.OS == "windows" && strings.EqualFold(snapshot.FromOS(key), dir)) {
			return entry, true
		}
	}
	return entry, false
}

func (c *client) trustsConfig(dir, root string) bool {
	for _, place := range []string{dir, root, c.repository()} {
		if entry, _ := c.trustEntry(place); entry.value != "" {
			return entry.value == trusted
		}
	}
	return false
}

// distrust finds the entry that marks the project untrusted.
func (c *client) distrust() (tracer.Location, bool) {
	if len(c.config.trust) == 0 {
		return tracer.Location{}, false
	}
	dir := c.Cwd
	if _, found := c.trustEntry(dir); !found {
		dir = c.repository()
	}
	entry, _ := c.trustEntry(dir)
	if entry.value != untrusted {
		return tracer.Location{}, false
	}
	text := entry.from.text
	offset := max(strings.Index(text, dir+`"`), strings.Index(text, dir+"'"))
	if offset < 0 {
		return entry.from.at(string(untrusted)), true
	}
	return entry.from.file.At(words.LineAt(text, offset)), true
}

// repository is the checkout whose trust the launch folder inherits: for a worktree the main one, for a submodule none.
func (c *client) repository() string {
	for _, dir := range slices.Backward(snapshot.Chain("/", c.Cwd)) {
		switch git := c.Files.GitMarker(dir); {
		case git.Kind == snapshot.Directory && git.HasHead:
			return dir
		case git.Kind == snapshot.Regular:
			return c.mainCheckout(dir, git)
		}
	}
	return ""
}

func (c *client) mainCheckout(dir string, git snapshot.GitMarker) string {
	if git.CommonDir == "" || git.BackLink == "" {
		return ""
	}
	resolve := func(p string) string { return c.Files.Stat(p).Real }
	common := resolve(git.CommonDir)
	if path.Dir(resolve(git.Dir)) != path.Join(common, "worktrees") || resolve(git.BackLink) != resolve(path.Join(dir, ".git")) {
		return ""
	}
	// A bare repository belongs to no checkout, unless the .git beside it points there.
	checkout := path.Dir(common)
	if owned := c.Files.GitMarker(checkout).Dir; owned == "" || resolve(owned) != common {
		return ""
	}
	return checkout
}
