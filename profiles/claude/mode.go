package claude

import (
	"slices"

	"github.com/ruletrace/ruletrace/profiles/internal/jsonfile"
)

// agentsMode is the option of the built-in plugin that reads AGENTS.md.
type agentsMode string

const (
	fallback    agentsMode = "claude-md-or-agents-md"
	both        agentsMode = "claude-md-and-agents-md"
	claudeOnly  agentsMode = "claude-md"
	managedOnly agentsMode = "managed-only"

	keyMode    = "instructionFiles"
	keyOldMode = "projectInstructions"
)

// pluginIDs are the plugin's present and older names.
var pluginIDs = []string{"cc-plugin-agents-md@builtin", "agents-md@builtin"}

func (l *layer) pluginOption(key string) jsonfile.Value {
	for _, plugin := range pluginIDs {
		if v := l.Get(keyPluginSetup, plugin, "options", key); v.Type != jsonfile.None {
			return v
		}
	}
	return jsonfile.Value{}
}

func (c *client) pluginOption(key string) *setting {
	for _, l := range slices.Backward(c.layers) {
		if v := l.pluginOption(key); v.Type != jsonfile.None && !l.origin.inProject() {
			return l.setting(key, v)
		}
	}
	return nil
}

func (c *client) chooseMode() {
	c.mode = fallback
	if set := c.pluginOption(keyMode); set != nil && slices.Contains([]agentsMode{both, claudeOnly, managedOnly}, agentsMode(set.value)) {
		c.mode, c.modeFrom = agentsMode(set.value), set
	} else if old := c.pluginOption(keyOldMode); old != nil {
		c.mode, c.modeFrom = oldMode(old.value), old
	}
	for _, plugin := range pluginIDs {
		if enabled := c.strongest(keyPlugins, plugin); enabled != nil {
			if enabled.value == "false" {
				c.mode, c.modeFrom = claudeOnly, enabled
			}
			return
		}
	}
}

func oldMode(value string) agentsMode {
	switch value {
	case "agents-fallback":
		return fallback
	case "both":
		return both
	case "none":
		return managedOnly
	}
	return claudeOnly
}

func (c *client) readsAgents() bool {
	return c.mode == both || c.mode == fallback && c.agentsOffBy == nil
}
