package codex

import (
	"cmp"
	"path"
	"slices"
	"strconv"

	"github.com/ruletrace/ruletrace/tracer"
	"github.com/ruletrace/ruletrace/tracer/snapshot"
)

const (
	defaultMaxBytes = 32768
	configFile      = "config.toml"
)

// config is one layer's settings, or the merged result. A nil setting is not set.
type config struct {
	maxBytes                          *setting[int]
	fallbacks, markers                *setting[[]string]
	promptFile, prompt, developerText *setting[string]
	trust                             map[string]setting[trustLevel]
}

// merge lays each config over the ones before it.
func merge(configs ...config) config {
	merged := config{trust: map[string]setting[trustLevel]{}}
	for _, c := range configs {
		merged.maxBytes = cmp.Or(c.maxBytes, merged.maxBytes)
		merged.fallbacks = cmp.Or(c.fallbacks, merged.fallbacks)
		merged.markers = cmp.Or(c.markers, merged.markers)
		merged.promptFile = cmp.Or(c.promptFile, merged.promptFile)
		merged.prompt = cmp.Or(c.prompt, merged.prompt)
		merged.developerText = cmp.Or(c.developerText, merged.developerText)
		for path, entry := range c.trust {
			if _, known := merged.trust[path]; !known || entry.value != "" {
				merged.trust[path] = entry
			}
		}
	}
	return merged
}

// configure merges twice, as Codex does: the layers outside the project say where its root is and whether to
// trust its own. It reports whether Codex would start.
func (c *client) configure() bool {
	below, above, ok := c.userLayers()
	if !ok {
		return false
	}
	above = merge(c.commandLine(), above)
	c.config = merge(below, above)
	project, ok := c.projectLayers()
	c.config = merge(below, project, above)
	return ok
}

// userLayers reads the files outside the project: those that it outranks, and the one that outranks it.
func (c *client) userLayers() (below, above config, ok bool) {
	if !c.IncludeUser {
		return below, above, true
	}
	if !c.findHome() {
		return below, above, false
	}
	c.AdmitUser(c.home, c.systemDir())
	layers := []*layer{c.readLayer(path.Join(c.systemDir(), configFile), tracer.KindManaged)}
	if c.home != "" {
		user := c.readLayer(path.Join(c.home, configFile), tracer.KindUser)
		if c.refuseOldProfile(user) {
			return below, above, false
		}
		layers = append(layers, user)
		if name := c.Value(flagProfile); name != "" {
			layers = append(layers, c.readLayer(path.Join(c.home, name+"."+configFile), tracer.KindUser))
		}
	}
	if below, ok = c.use(tracer.KindUser, layers...); !ok || c.OS == "windows" {
		return below, above, ok
	}
	above, ok = c.use(tracer.KindManaged, c.readLayer(path.Join(c.systemDir(), "managed_config.toml"), tracer.KindManaged))
	return below, above, ok
}

func (c *client) findHome() bool {
	moved := cmp.Or(c.Value(flagHome), c.Getenv("CODEX_HOME"))
	if moved == "" {
		if c.Home != "" {
			c.home = path.Join(c.Home, ".codex")
		}
		return true
	}
	home := c.Files.Stat(snapshot.Join(c.Cwd, moved))
	if home.Kind != snapshot.Directory {
		c.record.Refuse(c.Consider(home, tracer.KindSettings, ruleRefuses).
			Skip(tracer.Missing, "CODEX_HOME names this folder, which does not exist, so Codex does not start.").
			WithFix("create the folder, or unset CODEX_HOME"))
		return false
	}
	c.home = home.Real
	return true
}

func (c *client) systemDir() string {
	if c.OS == "windows" {
		return path.Join(snapshot.FromOS(cmp.Or(c.Getenv("ProgramData"), `C:\ProgramData`)), "OpenAI/Codex")
	}
	return "/etc/codex"
}

func (c *client) refuseOldProfile(user *layer) bool {
	if user == nil {
		return false
	}
	key := keyProfile
	if tables, _ := user.table[keyProfiles].(map[string]any); tables[c.Value(flagProfile)] != nil {
		key = keyProfiles
	}
	if user.table[key] == nil {
		return false
	}
	c.record.Refuse(user.file.Under(ruleRefuses).
		Skip(tracer.ParseError, "Its %s setting is retired, and Codex does not start with it.", key).
		WithFix("move the profile's settings to NAME.config.toml beside it, and pass --profile NAME").
		Raise(tracer.Concern{ID: tracer.FindingSettingsIgnored, At: user.at(key)}))
	return true
}

// use merges layers that count, and reports whether Codex starts with them.
func (c *client) use(kind tracer.Kind, layers ...*layer) (merged config, starts bool) {
	for _, l := range layers {
		switch {
		case l == nil:
		case l.problem == nil:
			c.record.Add(l.ignoredKeys(kind)...)
			merged = merge(merged, l.config)
		case l.problem.Status == tracer.ParseError:
			d := *l.problem
			d.Reason += " Codex does not start."
			c.record.Refuse(d)
			return merged, false
		default:
			c.record.Add(*l.problem)
		}
	}
	return merged, true
}

func (c *client) commandLine() config {
	var flags config
	if names := c.Values(flagFallback); names != nil {
		flags.fallbacks = &setting[[]string]{value: names}
	}
	if n, err := strconv.Atoi(c.Value(flagMaxBytes)); err == nil {
		flags.maxBytes = &setting[int]{value: n}
	}
	return flags
}

func (c *client) projectLayers() (config, bool) {
	// An empty .git folder ends the search for AGENTS.md, but not this one.
	root := c.findRoot(func(marker snapshot.File) bool {
		return marker.Name() != ".git" || marker.Kind != snapshot.Directory || c.Files.GitMarker(path.Dir(marker.Path)).HasHead
	})
	var counted []*layer
	for _, dir := range c.Chain(root, c.Cwd) {
		folder := c.Files.Stat(path.Join(dir, ".codex"))
		if folder.Kind != snapshot.Directory || c.home != "" && folder.Real == c.Files.Stat(c.home).Real {
			continue
		}
		c.AdmitUser(folder.Path)
		l := c.readLayer(path.Join(folder.Path, configFile), tracer.KindProject)
		if l == nil {
			continue
		}
		if c.trustsConfig(dir, root) {
			counted = append(counted, l)
		} else {
			c.passOver(l, root)
		}
	}
	return c.use(tracer.KindProject, counted...)
}

// passOver explains a config that lacks trust, if it would make a difference to those who give it.
func (c *client) passOver(l *layer, root string) {
	const untrustedSentence = "Codex uses a project's config only for users who trust the project"
	if l.problem != nil {
		d := *l.problem
		if d.Status == tracer.ParseError {
			d.Reason += " " + untrustedSentence + ", and for them it does not start."
		}
		c.record.Add(d)
		return
	}
	c.record.Add(l.ignoredKeys(tracer.KindProject)...)
	if l.maxBytes == nil && l.fallbacks == nil && cmp.Or(l.promptFile, l.prompt, l.developerText) == nil {
		return
	}
	c.dormant = append(c.dormant, l)
	d := l.file.Under(ruleConfigTrust)
	if c.IncludeUser {
		d = d.Skip(tracer.Excluded, "%s, and your config does not.", untrustedSentence).
			WithFix(`set trust_level = "trusted" under [projects."%s"] in your config.toml`, snapshot.ToOS(root))
	} else {
		d = d.Skip(tracer.Excluded, "%s, which the repository cannot tell. This answer is for a user who does not.", untrustedSentence).
			WithFix("pass --include-user to apply your own trust settings")
		d.Confidence = tracer.HostDependent
	}
	c.record.Add(d)
}

// findRoot gives the nearest folder with a marker that counts, or else the launch folder.
func (c *client) findRoot(counts func(marker snapshot.File) bool) string {
	markers := []string{".git"}
	if c.config.markers != nil {
		markers = c.config.markers.value
	}
	for _, dir := range slices.Backward(snapshot.Chain("/", c.Cwd)) {
		for _, name := range markers {
			if marker := c.Files.Stat(snapshot.Join(dir, name)); marker.Exists() && counts(marker) {
				return dir
			}
		}
	}
	return c.Cwd
}
