package claude

import (
	"fmt"
	"slices"
	"strings"

	"github.com/ruletrace/ruletrace/profiles/internal/chars"
	"github.com/ruletrace/ruletrace/profiles/internal/jsonfile"
	"github.com/ruletrace/ruletrace/tracer"
	"github.com/ruletrace/ruletrace/tracer/snapshot"
)

const (
	keyExcludes    = "claudeMdExcludes"
	keyManagedText = "claudeMd"
	keyMemoryOn    = "autoMemoryEnabled"
	keyMemoryDir   = "autoMemoryDirectory"
	keyPermissions = "permissions"
	keyDeny        = "deny"
	keyMoreDirs    = "additionalDirectories"
	keyPlugins     = "enabledPlugins"
	keyPluginSetup = "pluginConfigs"
	keyEnv         = "env"
)

// origin says whose a file or a setting is. An import has its importer's.
type origin uint8

const (
	fromProject origin = iota
	fromLocal
	fromUser
	fromManaged
)

func (o origin) inProject() bool { return o == fromProject || o == fromLocal }

func (o origin) kind() tracer.Kind {
	switch o {
	case fromUser:
		return tracer.KindUser
	case fromManaged:
		return tracer.KindManaged
	}
	return tracer.KindProject
}

// layer is one settings file that counts.
type layer struct {
	jsonfile.Value
	file   tracer.Decision
	origin origin
}

// setting is a value with the place that gave it, which for a flag or a variable is nil.
type setting struct {
	name, value string
	at          *tracer.Location
}

func (l *layer) setting(name string, v jsonfile.Value) *setting {
	at := l.file.At(v.Line)
	return &setting{name: name, value: v.Text, at: &at}
}

// String names the setting and its file.
func (s *setting) String() string {
	if s.at == nil {
		return s.name
	}
	return s.name + " in " + s.at.Path
}

func (s *setting) cite(d tracer.Decision) tracer.Decision {
	d.Cause = s.at
	return d
}

// readJSON gives no value for a file that is absent or blank. One that cannot be used gives a complete decision.
func (c *client) readJSON(place string) (d tracer.Decision, value jsonfile.Value, ok bool) {
	file := c.Visit(place)
	d = c.Consider(file, tracer.KindSettings, ruleSettings)
	if file.Kind == snapshot.Absent {
		return d, value, true
	}
	d, text, ok := c.Text(d)
	if !ok || chars.TrimJS(text) == "" {
		return d, value, ok
	}
	return jsonfile.ParseObject(c.Launch, d, text, jsonfile.Dialect{BOM: true}, "Claude Code can use none of these settings, because %s.")
}

// shapes are the keys known to be checked for their type.
var shapes = []struct {
	keys    []string
	want    jsonfile.Type
	strings bool // so is each item
	words   string
}{
	{[]string{keyExcludes}, jsonfile.Array, true, "a list of strings"},
	{[]string{keyManagedText}, jsonfile.String, false, "a string"},
	{[]string{keyMemoryOn}, jsonfile.Bool, false, "true or false"},
	{[]string{keyMemoryDir}, jsonfile.String, false, "a string"},
	{[]string{keyPermissions}, jsonfile.Object, false, "an object"},
	{[]string{keyPermissions, "allow"}, jsonfile.Array, false, "a list"},
	{[]string{keyPermissions, keyDeny}, jsonfile.Array, false, "a list"},
	{[]string{keyPermissions, keyMoreDirs}, jsonfile.Array, true, "a list of strings"},
	{[]string{keyPlugins}, jsonfile.Object, false, "an object"},
	{[]string{keyPluginSetup}, jsonfile.Object, false, "an object"},
	{[]string{keyEnv}, jsonfile.Object, false, "an object"},
	{[]string{"model"}, jsonfile.String, false, "a string"},
}

// checkTypes drops what a value of the wrong type voids: the whole file or, in a managed one, that key.
func (l *layer) checkTypes(r *tracer.Recorder) {
	for _, shape := range shapes {
		v := l.Get(shape.keys...)
		if v.Type == jsonfile.None || v.Type == shape.want && (!shape.strings || len(v.Strings()) == len(v.Items)) {
			continue
		}
		name, lost := strings.Join(shape.keys, "."), "that setting"
		if l.origin != fromManaged {
			l.Items, lost = nil, "the whole file"
		}
		l.Items = slices.DeleteFunc(slices.Clone(l.Items), func(item jsonfile.Value) bool { return item.Key == shape.keys[0] })
		r.Add(l.file.Skip(tracer.ParseError, "%s on line %d is not %s, so Claude Code ignores %s.", name, v.Line, shape.words, lost).
			WithFix("make %s %s", name, shape.words).
			Raise(tracer.Concern{ID: tracer.FindingSettingsIgnored, At: l.file.At(v.Line)}))
	}
}

// reportIdle records one decision for all the settings of this file that do nothing.
func (l *layer) reportIdle(r *tracer.Recorder) {
	const maxReported = 10
	d := l.file
	idle := func(rule *tracer.Rule, v jsonfile.Value, message, fix string) {
		if len(d.Concerns) == 0 {
			d = d.Under(rule).Skip(tracer.Excluded, "%s", message).WithFix("%s", fix)
		} else if len(d.Concerns) < maxReported {
			d.Reason += " " + message
		} else {
			return
		}
		d = d.Raise(tracer.Concern{ID: tracer.FindingSettingsIgnored, At: d.At(v.Line), Message: message, Fix: fix})
	}
	if v := l.Get(keyManagedText); v.Text != "" && l.origin != fromManaged {
		idle(ruleStartupOrder, v, keyManagedText+" counts only in managed settings, so its text is not sent.", "move the text into CLAUDE.md")
	}
	if v := l.pluginOption(keyMode); v.Type != jsonfile.None && l.origin.inProject() {
		idle(ruleAgentsMode, v, keyMode+" counts only in user and managed settings, so here it does nothing.",
			"set it in ~/.claude/settings.json, or import @AGENTS.md from each CLAUDE.md")
	}
	for _, v := range l.Get(keyExcludes).Strings() {
		if whole, relative := absoluteForm(v.Text); relative {
			idle(ruleExcludes, v, fmt.Sprintf(`The %s pattern "%s" matches nothing, because patterns must match a whole absolute path.`,
				keyExcludes, v.Text), fmt.Sprintf(`write it as "%s"`, whole))
		}
	}
	if len(d.Concerns) > 0 {
		r.Add(d)
	}
}
