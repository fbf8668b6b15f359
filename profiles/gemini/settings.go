package gemini

import (
	"cmp"
	"path"
	"slices"
	"strings"

	"github.com/ruletrace/ruletrace/profiles/internal/jsonfile"
	"github.com/ruletrace/ruletrace/tracer"
	"github.com/ruletrace/ruletrace/tracer/snapshot"
)

const (
	settingsFile = "settings.json"

	keyFileName       = "context.fileName"
	keyMarkers        = "context.memoryBoundaryMarkers"
	keyInclude        = "context.includeDirectories"
	keyImportFormat   = "context.importFormat"
	keyGitIgnore      = "context.fileFiltering.respectGitIgnore"
	keyGeminiIgnore   = "context.fileFiltering.respectGeminiIgnore"
	keyIgnoreFiles    = "context.fileFiltering.customIgnoreFilePaths"
	keyFolderTrust    = "security.folderTrust.enabled"
	keyIgnoreLocalEnv = "advanced.ignoreLocalEnv"

	// maxListItems is a limit of our own: each item is looked for in every folder.
	maxListItems = 256
)

var withComments = jsonfile.Dialect{Comments: true}

// layer is a settings file that parses.
type layer struct {
	file tracer.Decision
	json jsonfile.Value
}

// setting is one string of the merged settings, or of a flag or a variable.
type setting struct {
	value   string
	written string           // before variables were expanded: the form that explanations may show
	at      *tracer.Location // nil unless a settings file holds it
	// fromRepository says that the repository had a say in the value, so it must not widen the boundary.
	fromRepository bool
}

func (s setting) cite(d tracer.Decision) tracer.Decision {
	d.Cause = s.at
	return d
}

// configure settles trust, the variables and the settings, in the client's order. It reports whether the client starts.
func (c *client) configure() bool {
	defaultsPath, systemPath := c.systemPaths()
	var defaults, user, workspace, system *layer
	ok := true
	read := func(into **layer, wanted bool, place string, how func(string) (*layer, bool)) {
		if ok && wanted {
			*into, ok = how(place)
		}
	}
	read(&system, c.IncludeUser, systemPath, c.systemLayer)
	read(&defaults, c.IncludeUser, defaultsPath, c.systemLayer)
	read(&user, c.global != "", path.Join(c.global, settingsFile), func(p string) (*layer, bool) { return c.layerOf(c.Visit(p)) })
	atHome := c.home != "" && c.Files.Stat(c.home).Real == c.Cwd
	read(&workspace, !atHome, workspaceSettings(c.Cwd), func(p string) (*layer, bool) { return c.layerOf(c.Files.Stat(p)) })

	c.useLayers(defaults, user, system)
	if !ok || !c.judgeTrust() {
		return false
	}
	if c.distrust == nil {
		c.useLayers(defaults, user, workspace, system)
		c.dotenv = c.findDotenv()
	} else if workspace != nil && workspace.json.Get("context").Type != jsonfile.None {
		c.record.Add(c.distrust.exclude(workspace.file))
	}
	for _, l := range c.layers {
		c.record.Add(c.strayKeys(l)...)
	}
	return c.checkTypes()
}

func workspaceSettings(dir string) string { return path.Join(dir, ownFolder, settingsFile) }

func (c *client) useLayers(layers ...*layer) {
	c.layers = slices.DeleteFunc(layers, func(l *layer) bool { return l == nil })
}

func (c *client) systemPaths() (defaults, system string) {
	dir := "/etc/gemini-cli"
	switch c.OS {
	case "darwin":
		dir = "/Library/Application Support/GeminiCli"
	case "windows":
		dir = "/C:/ProgramData/gemini-cli"
	}
	system = snapshot.Join(c.Cwd, cmp.Or(c.Getenv("GEMINI_CLI_SYSTEM_SETTINGS_PATH"), path.Join(dir, settingsFile)))
	defaults = cmp.Or(c.Getenv("GEMINI_CLI_SYSTEM_DEFAULTS_PATH"), path.Join(path.Dir(system), "system-defaults.json"))
	return snapshot.Join(c.Cwd, defaults), system
}

func (c *client) systemLayer(place string) (*layer, bool) {
	file := c.Visit(place)
	if !file.Exists() || c.OS == "windows" {
		return c.layerOf(file)
	}
	for _, step := range slices.Concat(snapshot.Chain("/", file.Path), snapshot.Chain("/", file.Real)) {
		if !c.Files.RootOnly(c.Files.Stat(step).Real) {
			c.record.Add(c.Consider(file, tracer.KindSettings, ruleSystemOwner).
				Skip(tracer.Excluded, "Gemini CLI skips a system settings file unless only root can change it and the folders above it, which is not so for %s.", snapshot.ToOS(step)).
				WithFix("give %s to root, and take away write access for group and others", snapshot.ToOS(step)).
				Raise(tracer.Concern{ID: tracer.FindingSettingsIgnored}))
			return nil, true
		}
	}
	return c.layerOf(file)
}

// layerOf reads a file that the client needs to be a JSON object, if it is there, and reports whether the client starts.
func (c *client) layerOf(file snapshot.File) (_ *layer, starts bool) {
	if file.Kind == snapshot.Absent || file.Kind == snapshot.Unreachable {
		return nil, true
	}
	d, json, ok := c.readObject(c.Consider(file, tracer.KindSettings, ruleSettingsSyntax), withComments)
	switch {
	case ok:
		return &layer{d, json}, true
	case d.Status == tracer.ParseError, d.Status == tracer.Unreadable && file.Exists():
		d.Reason += " Gemini CLI does not start."
		c.record.Refuse(d)
		return nil, false
	}
	c.record.Add(d)
	return nil, true
}

// readObject parses a considered file. If that fails, ok is false and the decision is complete.
func (c *client) readObject(d tracer.Decision, dialect jsonfile.Dialect) (_ tracer.Decision, _ jsonfile.Value, ok bool) {
	d, raw, ok := c.Text(d)
	if !ok {
		return d, jsonfile.Value{}, false
	}
	return jsonfile.ParseObject(c.Launch, d, raw, dialect, "Gemini CLI cannot parse it: %s.")
}

// found is what one layer has under a key.
type found struct {
	jsonfile.Value
	in *layer
}

// lookup gives the layers' values for a dotted key, weakest first. A layer with something other than an object
// on the way to the key wipes out those before it.
func (c *client) lookup(key string) []found {
	var values []found
	for _, l := range c.layers {
		value := l.json
		for name := range strings.SplitSeq(key, ".") {
			if value.Type != jsonfile.Object && value.Type != jsonfile.None {
				values = nil
			}
			value = value.Get(name)
		}
		if value.Type != jsonfile.None {
			values = append(values, found{value, l})
		}
	}
	return values
}

func (c *client) strongest(key string) found {
	if values := c.lookup(key); len(values) > 0 {
		return values[len(values)-1]
	}
	return found{}
}

// text gives a setting that is a string or a literal, with variables expanded.
func (c *client) text(key string) string {
	text, _ := c.expand(c.strongest(key).Text)
	return text
}

// enabled also takes the string "false" as off, so that a variable can supply it.
func (c *client) enabled(key string, byDefault bool) bool {
	value := c.strongest(key).Value
	if value.Type == jsonfile.None || value.Type == jsonfile.Null {
		return byDefault
	}
	value.Text = c.text(key)
	return isTruthy(value) && !strings.EqualFold(value.Text, "false")
}

// list gives the strings of a value, a lone string being a list of one.
func (c *client) list(f found) []setting {
	items := stringsOf(f.Value)
	if len(items) > maxListItems {
		c.record.Add(f.in.file.OverOurLimit("%s has more than %d items", f.Key, maxListItems))
		items = items[:maxListItems]
	}
	list := make([]setting, len(items))
	for i, item := range items {
		at := f.in.file.At(item.Line)
		value, fromRepository := c.expand(item.Text)
		list[i] = setting{value, item.Text, &at, fromRepository || snapshot.Within(c.Root, at.File)}
	}
	return list
}

// accumulated is list for the keys whose items add up across layers.
func (c *client) accumulated(key string) []setting {
	var all []setting
	for _, f := range c.lookup(key) {
		all = append(all, c.list(f)...)
	}
	return distinct(all)
}

func distinct(list []setting) []setting {
	seen := map[string]bool{}
	return slices.DeleteFunc(list, func(s setting) bool {
		repeat := seen[s.value]
		seen[s.value] = true
		return repeat
	})
}
