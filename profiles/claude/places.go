package claude

import (
	"cmp"
	"path"
	"slices"

	"github.com/ruletrace/ruletrace/tracer/snapshot"
)

// places are the folders that Claude Code works out before it reads any setting.
type places struct {
	// These three are "" without the user's files.
	managedDir, userDir, stateFile string
	userDirMoved                   bool
	// projectKey is the folder under which local settings, approvals and memory are kept.
	projectKey string
	// worktree and mainCheckout are set when the launch is in a worktree that lies inside its main checkout.
	worktree, mainCheckout string
	// chain is the folders from the top down to the launch folder.
	chain []string
}

func (c *client) locate() {
	c.chain = c.Chain("/", c.Cwd)
	c.findProject()
	if !c.IncludeUser {
		return
	}
	c.managedDir = managedDirOn(c.OS)
	if moved := cmp.Or(c.Value(flagHome), c.Getenv("CLAUDE_CONFIG_DIR")); moved != "" {
		c.userDir, c.userDirMoved = snapshot.Join(c.Cwd, moved), true
		c.stateFile = path.Join(c.userDir, ".claude.json")
	} else if c.Home != "" {
		c.userDir, c.stateFile = path.Join(c.Home, dotClaude), path.Join(c.Home, ".claude.json")
	}
}

func managedDirOn(system string) string {
	switch system {
	case "darwin":
		return "/Library/Application Support/ClaudeCode"
	case "windows":
		return "/C:/Program Files/ClaudeCode"
	}
	return "/etc/claude-code"
}

func (c *client) findProject() {
	c.projectKey = c.Cwd
	for _, dir := range slices.Backward(c.chain) {
		git := c.Files.GitMarker(dir)
		if git.Kind == snapshot.Absent {
			continue
		}
		c.projectKey = dir
		if git.Kind == snapshot.Regular && git.CommonDir != "" {
			c.projectKey = path.Dir(c.Files.Stat(git.CommonDir).Real)
		}
		if c.projectKey != dir && snapshot.Within(c.projectKey, dir) {
			c.worktree, c.mainCheckout = dir, c.projectKey
		}
		return
	}
}

// inMainOnly reports whether a folder of the chain belongs to the main checkout around the launch's worktree.
func (c *client) inMainOnly(dir string) bool {
	return snapshot.Within(c.mainCheckout, dir) && !snapshot.Within(c.worktree, dir)
}

// isHomeAbove reports whether the .claude in this folder of the chain is the user's, and so not a project's.
func (c *client) isHomeAbove(dir string) bool { return dir == c.Home && dir != c.Cwd }

// launchIn words the fix of starting in another folder.
func (c *client) launchIn(dir string) string {
	if dir == c.Root {
		return "launch Claude Code at the project's root"
	}
	return "launch Claude Code in " + c.Show(dir)
}
