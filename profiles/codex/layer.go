package codex

import (
	"errors"
	"fmt"
	"maps"
	"slices"
	"strings"

	"github.com/pelletier/go-toml/v2"

	"github.com/ruletrace/ruletrace/profiles/internal/chars"
	"github.com/ruletrace/ruletrace/tracer"
	"github.com/ruletrace/ruletrace/tracer/words"
)

const (
	keyMaxBytes      = "project_doc_max_bytes"
	keyFallbacks     = "project_doc_fallback_filenames"
	keyMarkers       = "project_root_markers"
	keyPromptFile    = "model_instructions_file"
	keyPrompt        = "instructions"
	keyDeveloperText = "developer_instructions"
	keyManagedText   = "additional_developer_instructions"
	keyRetired       = "experimental_instructions_file"
	keyProjects      = "projects"
	keyProfile       = "profile"
	keyProfiles      = "profiles"
)

// Limits of our own.
const (
	maxConfigBytes = 1 << 20
	maxConfigDepth = 500
)

// layer is one TOML file, reduced to what bears on instructions.
type layer struct {
	config
	file    tracer.Decision // the file as considered
	text    string
	table   map[string]any
	problem *tracer.Decision // why it cannot be used
}

// setting is a value with the place that gave it. from is nil for the command line.
type setting[T any] struct {
	value T
	from  *layer
}

type layerKey struct {
	path string
	kind tracer.Kind
}

// readLayer gives nil for a file that is not there.
func (c *client) readLayer(path string, kind tracer.Kind) *layer {
	file := c.Files.Stat(path)
	if !file.Exists() && !file.IsLink {
		return nil
	}
	d, text, ok := c.Text(c.Consider(file, tracer.KindSettings, ruleConfigLayers))
	if !ok {
		return &layer{file: d, problem: &d}
	}
	return tracer.Memo(c.Launch, layerKey{path, kind}, func() *layer { return parseLayer(d, text, kind) })
}

func parseLayer(file tracer.Decision, text string, kind tracer.Kind) *layer {
	l := &layer{file: file, text: text}
	if len(text) > maxConfigBytes || nestsTooDeep(text) {
		over := file.OverOurLimit("the TOML passes %d MiB, or %d levels of nesting", maxConfigBytes>>20, maxConfigDepth)
		l.problem = &over
		return l
	}
	if err := toml.Unmarshal([]byte(strings.TrimPrefix(text, chars.BOM)), &l.table); err != nil {
		line := 1
		if decodeErr, ok := errors.AsType[*toml.DecodeError](err); ok {
			line, _ = decodeErr.Position()
		}
		if words.IsUTF16(text) {
			l.fail(1, "save the file as UTF-8", "It is saved as UTF-16, which Codex cannot parse.")
		} else {
			l.fail(line, "correct the syntax", "It is not valid TOML at line %d (%s).", line,
				words.Clip(strings.TrimPrefix(err.Error(), "toml: "), 80))
		}
		return l
	}
	l.maxBytes = take(l, keyMaxBytes, "a whole number of 0 or more", asSize)
	l.fallbacks = take(l, keyFallbacks, "a list of strings", asStrings)
	l.promptFile = take(l, keyPromptFile, "a string", asString)
	l.prompt = take(l, keyPrompt, "a string", asString)
	l.developerText = take(l, keyDeveloperText, "a string", asString)
	if kind != tracer.KindProject {
		l.markers = take(l, keyMarkers, "a list of strings", asStrings)
	}
	if projects := take(l, keyProjects, `a table of paths whose trust_level is "trusted" or "untrusted"`, asTrust); projects != nil {
		l.trust = map[string]setting[trustLevel]{}
		for path, level := range projects.value {
			l.trust[path] = setting[trustLevel]{level, l}
		}
	}
	return l
}

// nestsTooDeep overestimates, since it looks inside strings too, but by far less than the limit allows.
func nestsTooDeep(text string) bool {
	depth := 0
	for line := range strings.Lines(text) {
		key, _, _ := strings.Cut(line, "=")
		if strings.Count(key, ".") > maxConfigDepth {
			return true
		}
		for _, c := range []byte(line) {
			switch c {
			case '[', '{':
				if depth++; depth > maxConfigDepth {
					return true
				}
			case ']', '}':
				depth = max(depth-1, 0)
			}
		}
	}
	return false
}

func (l *layer) fail(line int, fix, reason string, args ...any) {
	d := l.file.Under(ruleRefuses).Skip(tracer.ParseError, reason, args...).WithFix("%s", fix).
		Raise(tracer.Concern{ID: tracer.FindingSettingsIgnored, At: l.file.At(line)})
	l.problem = &d
}

func take[T any](l *layer, key, wanted string, convert func(any) (T, bool)) *setting[T] {
	raw, present := l.table[key]
	if !present {
		return nil
	}
	value, ok := convert(raw)
	if !ok {
		l.fail(l.at(key).Line, fmt.Sprintf("make %s %s", key, wanted), "Its %s is not %s.", key, wanted)
		return nil
	}
	return &setting[T]{value, l}
}

func asString(raw any) (string, bool) {
	text, ok := raw.(string)
	return text, ok
}

func asSize(raw any) (int, bool) {
	n, ok := raw.(int64)
	return int(n), ok && n >= 0
}

func asStrings(raw any) ([]string, bool) {
	items, ok := raw.([]any)
	texts := make([]string, len(items))
	for i, item := range items {
		if texts[i], ok = item.(string); !ok {
			break
		}
	}
	return texts, ok
}

func asTrust(raw any) (map[string]trustLevel, bool) {
	projects, ok := raw.(map[string]any)
	levels := map[string]trustLevel{}
	for path, entry := range projects {
		table, isTable := entry.(map[string]any)
		level, present := table["trust_level"]
		name, _ := level.(string)
		levels[path] = trustLevel(name)
		ok = ok && isTable && (!present || levels[path] == trusted || levels[path] == untrusted)
	}
	return levels, ok
}

// at finds the line on which a key is set, or failing that the first to mention it.
func (l *layer) at(key string) tracer.Location {
	number := 0
	for line := range strings.Lines(l.text) {
		number++
		if rest, ok := strings.CutPrefix(strings.TrimLeft(line, " \t\"'"+chars.BOM), key); ok &&
			strings.HasPrefix(strings.TrimLeft(rest, " \t\"'"), "=") {
			return l.file.At(number)
		}
	}
	return l.file.At(words.LineAt(l.text, max(strings.Index(l.text, key), 0)))
}

// ignoredKeys decides on each instruction setting that is written where it does nothing.
func (l *layer) ignoredKeys(kind tracer.Kind) []tracer.Decision {
	var ignored []tracer.Decision
	note := func(rule *tracer.Rule, key, fix, reason string, args ...any) {
		ignored = append(ignored, l.file.Under(rule).Skip(tracer.Excluded, reason, args...).WithFix("%s", fix).
			Raise(tracer.Concern{ID: tracer.FindingSettingsIgnored, At: l.at(key)}))
	}
	for _, key := range []string{keyMaxBytes, keyFallbacks, keyMarkers} {
		if table := holder(l.table, key); table != "" && l.table[key] == nil {
			note(ruleTopLevelKeys, key, "move it above the first [table] header", "%s is below [%s], so it belongs to that table and does nothing.", key, table)
		}
	}
	if l.table[keyRetired] != nil {
		note(ruleNoSwitches, keyRetired, "rename it to "+keyPromptFile, "%s is retired and does nothing.", keyRetired)
	}
	if kind == tracer.KindProject && l.table[keyMarkers] != nil {
		note(ruleProjectConfig, keyMarkers, "move it to ~/.codex/config.toml", "%s does nothing in a project's config.", keyMarkers)
	}
	if l.fallbacks != nil {
		if i := slices.IndexFunc(l.fallbacks.value, func(name string) bool { return strings.Contains(name, "/") }); i >= 0 {
			note(ruleFallbackNames, keyFallbacks, "give a plain file name, or link one to that file",
				`The fallback name "%s" holds a slash, so Codex drops it.`, l.fallbacks.value[i])
		}
	}
	return ignored
}

// holder names the first table below the top level that has the key.
func holder(table map[string]any, key string) string {
	for _, name := range slices.Sorted(maps.Keys(table)) {
		inner, _ := table[name].(map[string]any)
		if inner[key] != nil {
			return name
		}
		if deeper := holder(inner, key); deeper != "" {
			return name + "." + deeper
		}
	}
	return ""
}
