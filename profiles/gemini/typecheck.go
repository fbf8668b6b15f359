package gemini

import (
	"slices"

	"github.com/ruletrace/ruletrace/profiles/internal/jsonfile"
	"github.com/ruletrace/ruletrace/tracer"
)

// checkTypes reports whether the client starts. It only warns of a value of the wrong type, but then uses it,
// and for these three settings that ends in a crash.
func (c *client) checkTypes() bool {
	notText := func(v jsonfile.Value) bool { return v.Type != jsonfile.String }
	notFolder := func(v jsonfile.Value) bool { return notText(v) && isTruthy(v) }
	if names := c.strongest(keyFileName); c.Values(flagContextFile) == nil && isTruthy(names.Value) && slices.ContainsFunc(itemsOf(names.Value), notText) {
		return c.refuseType(names, keyFileName)
	}
	for _, folders := range c.lookup(keyInclude) {
		if slices.ContainsFunc(itemsOf(folders.Value), notFolder) {
			return c.refuseType(folders, keyInclude)
		}
	}
	switch markers := c.strongest(keyMarkers); markers.Type {
	case jsonfile.Bool, jsonfile.Number, jsonfile.Object:
		return c.distrust != nil || c.refuseType(markers, keyMarkers)
	}
	return true
}

func (c *client) refuseType(f found, key string) (starts bool) {
	c.record.Refuse(f.in.file.
		Skip(tracer.ParseError, "Its %s, at line %d, is not a list of strings, and Gemini CLI crashes on it at launch.", key, f.Line).
		WithFix("make it a list of strings").
		Raise(tracer.Concern{ID: tracer.FindingSettingsIgnored, At: f.in.file.At(f.Line)}))
	return false
}

// itemsOf takes anything but a list as a list of one.
func itemsOf(value jsonfile.Value) []jsonfile.Value {
	if value.Type == jsonfile.Array {
		return value.Items
	}
	return []jsonfile.Value{value}
}

func stringsOf(value jsonfile.Value) []jsonfile.Value {
	return jsonfile.Value{Type: jsonfile.Array, Items: itemsOf(value)}.Strings()
}

// isTruthy is how JavaScript takes a value in a condition.
func isTruthy(value jsonfile.Value) bool {
	switch value.Type {
	case jsonfile.String:
		return value.Text != ""
	case jsonfile.Array, jsonfile.Object:
		return true
	}
	return !slices.Contains([]string{"", "null", "false", "0"}, value.Text)
}
