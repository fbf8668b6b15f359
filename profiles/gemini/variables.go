package gemini

import (
	"path"
	"regexp"
	"slices"
	"strings"
	"sync"

	"github.com/ruletrace/ruletrace/profiles/internal/chars"
	"github.com/ruletrace/ruletrace/tracer"
	"github.com/ruletrace/ruletrace/tracer/snapshot"
)

const (
	dotenvFile = ".env"
	// Limits of our own. The settings that matter here are paths, and no path is this long.
	maxDotenvSize = 1 << 20
	maxExpanded   = 4096
)

// dotenv is the one .env file that the client reads. It holds secrets, so it is never the subject of a decision.
type dotenv struct {
	values       map[string]string
	inRepository bool
}

type dotenvKey string

func (c *client) findDotenv() dotenv {
	skipPlain := c.enabled(keyIgnoreLocalEnv, false)
	var places []string
	for _, dir := range slices.Backward(c.Chain("/", c.Cwd)) {
		places = append(places, path.Join(dir, ownFolder, dotenvFile))
		if !skipPlain || dir == c.home {
			places = append(places, path.Join(dir, dotenvFile))
		}
	}
	for _, dir := range []string{c.global, c.home} {
		if dir != "" {
			places = append(places, path.Join(dir, dotenvFile))
		}
	}
	for _, place := range places {
		if !c.Files.Stat(place).Exists() {
			continue
		}
		values := tracer.Memo(c.Launch, dotenvKey(place), func() map[string]string {
			view := c.peek(place)
			raw, _ := view.Head(view.Stat(place), maxDotenvSize) // one that cannot be read still ends the search
			return parseDotenv(chars.Decode(raw))
		})
		return dotenv{values, snapshot.Within(c.Root, place)}
	}
	return dotenv{}
}

// variable gives a variable of the environment, or else of the .env file.
func (c *client) variable(name string) (_ setting, set bool) {
	if value, set := c.LookupEnv(name); set {
		return setting{value: value, written: "$" + name}, true
	}
	value, set := c.dotenv.values[name]
	return setting{value: value, written: "$" + name, fromRepository: set && c.dotenv.inRepository}, set
}

var reference = sync.OnceValue(func() *regexp.Regexp {
	return regexp.MustCompile(`\$(?:(\w+)|\{([^}]+?)(:-[^}]*)?\})`)
})

// expand replaces $A, ${A} and ${A:-x}, and says whether the repository supplied a value.
func (c *client) expand(text string) (_ string, fromRepository bool) {
	if !strings.Contains(text, "$") || len(text) > maxExpanded {
		return text, false
	}
	grown := 0
	text = reference().ReplaceAllStringFunc(text, func(written string) string {
		parts := reference().FindStringSubmatch(written)
		v, set := c.variable(parts[1] + parts[2])
		if fallback, has := strings.CutPrefix(parts[3], ":-"); has && v.value == "" {
			return fallback
		}
		if grown += len(v.value); !set || grown > maxExpanded {
			return written
		}
		fromRepository = fromRepository || v.fromRepository
		return v.value
	})
	return text, fromRepository
}

func parseDotenv(text string) map[string]string {
	values := map[string]string{}
	text = strings.NewReplacer("\r\n", "\n", "\r", "\n").Replace(text)
	for text != "" {
		name, rest, ok := cutAssignment(strings.TrimLeftFunc(text, chars.IsJSSpace))
		if ok {
			values[name], rest = cutValue(rest)
		}
		_, text, _ = strings.Cut(rest, "\n")
	}
	return values
}

// cutAssignment takes NAME= or "NAME: " off the start of text.
func cutAssignment(text string) (name, rest string, ok bool) {
	const blanks = " \t"
	if after, exported := strings.CutPrefix(text, "export"); exported && strings.TrimLeft(after, blanks) != after {
		text = strings.TrimLeft(after, blanks)
	}
	rest = strings.TrimLeftFunc(text, func(r rune) bool { return chars.IsAlphanumeric(r) || r == '_' || r == '.' || r == '-' })
	name = text[:len(text)-len(rest)]
	value, ok := strings.CutPrefix(strings.TrimLeft(rest, blanks), "=")
	if !ok {
		value, ok = strings.CutPrefix(rest, ": ")
	}
	return name, strings.TrimLeft(value, blanks), ok && name != ""
}

// cutValue takes a value off the start of text. One in quotes may hold a # and span lines.
func cutValue(text string) (value, rest string) {
	end := closingQuote(text) + 1
	if after := strings.TrimLeft(text[end:], " \t"); end == 0 || after != "" && after[0] != '#' && after[0] != '\n' {
		if end = strings.IndexAny(text, "#\n"); end < 0 {
			end = len(text)
		}
	}
	value = chars.TrimJS(text[:end])
	if last := len(value) - 1; last > 0 && isQuote(value[0]) && value[last] == value[0] {
		value = value[1:last]
	}
	if strings.HasPrefix(text, `"`) {
		value = strings.ReplaceAll(strings.ReplaceAll(value, `\n`, "\n"), `\r`, "\r")
	}
	return value, text[end:]
}

// closingQuote gives the offset of the quote that closes the one at the start of text, or -1.
func closingQuote(text string) int {
	for i := 1; i < len(text) && isQuote(text[0]); i++ {
		if text[i] == text[0] && text[i-1] != '\\' {
			return i
		}
	}
	return -1
}

func isQuote(b byte) bool { return b == '"' || b == '\'' || b == '`' }
