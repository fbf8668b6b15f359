package gemini

import (
	"slices"
	"strings"

	"github.com/ruletrace/ruletrace/profiles/internal/jsonfile"
	"github.com/ruletrace/ruletrace/tracer"
)

// contextKey is a setting that bears on which files load.
type contextKey struct {
	key      string
	retired  string // its name before settings were nested
	standard string // the value that holds without it
}

var contextKeys = []contextKey{
	{keyFileName, "contextFileName", defaultName},
	{keyInclude, "includeDirectories", "."},
	{keyImportFormat, "memoryImportFormat", "tree"},
	{keyMarkers, "", gitMarker},
	{keyGitIgnore, "fileFiltering.respectGitIgnore", "true"},
	{keyGeminiIgnore, "fileFiltering.respectGeminiIgnore", "true"},
	{keyIgnoreFiles, "", ""},
}

// stray is a key that was meant as a contextKey, and that the client passes over.
type stray struct {
	meant   contextKey
	written string // its path, joined with dots
	line    int
	values  []string // those that are lost
}

type straysKey string

func (c *client) strays(l *layer) []stray {
	return tracer.Memo(c.Launch, straysKey(l.file.File.Real), func() []stray { return findStrays(l.json, l.json, nil) })
}

func findStrays(top, object jsonfile.Value, above []string) []stray {
	const deepestKey = 3
	if object.Type != jsonfile.Object || len(above) == deepestKey {
		return nil
	}
	var strays []stray
	for _, member := range object.Items {
		keys := append(slices.Clip(above), member.Key)
		written := strings.Join(keys, ".")
		for _, meant := range contextKeys {
			if !strings.EqualFold(written, meant.key) && (meant.retired == "" || !strings.EqualFold(written, meant.retired)) {
				continue
			}
			// A key is harmless if the right one says as much, as it does when it is the right one itself.
			proper := strings.Split(meant.key, ".")
			if slices.Equal(keys, proper) || slices.ContainsFunc(strays, func(s stray) bool { return s.meant == meant }) {
				continue
			}
			held := append(textsOf(top.Get(proper...)), meant.standard)
			if lost := slices.DeleteFunc(textsOf(member), func(text string) bool { return slices.Contains(held, text) }); len(lost) > 0 {
				strays = append(strays, stray{meant, written, member.Line, lost})
			}
		}
		strays = append(strays, findStrays(top, member, keys)...)
	}
	return strays
}

func textsOf(value jsonfile.Value) []string {
	items := stringsOf(value)
	if value.Type == jsonfile.Bool {
		items = append(items, value)
	}
	var texts []string
	for _, item := range items[:min(len(items), maxListItems)] {
		if item.Text != "" {
			texts = append(texts, item.Text)
		}
	}
	return texts
}

func (c *client) strayKeys(l *layer) []tracer.Decision {
	var decisions []tracer.Decision
	for _, s := range c.strays(l) {
		decisions = append(decisions, l.file.Under(ruleSettingsKeys).
			Skip(tracer.Excluded, "Its key %s, at line %d, does nothing: %s.", s.written, s.line, s.why()).
			WithFix("%s", s.fix()).
			Raise(tracer.Concern{ID: tracer.FindingSettingsIgnored, At: l.file.At(s.line)}))
	}
	return decisions
}

func (s stray) why() string {
	switch {
	case s.written == s.meant.key:
		return "Gemini CLI wants nested objects, not a name with dots"
	case strings.EqualFold(s.written, s.meant.key):
		return "Gemini CLI minds the case of keys, and this one is spelled " + s.meant.key
	}
	return "Gemini CLI has retired it in favour of " + s.meant.key
}

func (s stray) fix() string {
	keys := strings.Split(s.meant.key, ".")
	return `move its value to "` + strings.Join(keys, `": {"`) + `": …` + strings.Repeat("}", len(keys)-1)
}
