package claude

import (
	"errors"
	"fmt"
	"slices"
	"strings"

	"github.com/ruletrace/ruletrace/profiles/internal/chars"
	"github.com/ruletrace/ruletrace/profiles/internal/frontmatter"
	"github.com/ruletrace/ruletrace/profiles/internal/intent"
	"github.com/ruletrace/ruletrace/tracer/words"
)

const fence = "---"

// header is what a file's front matter comes to. Only in a rule do the patterns matter.
type header struct {
	patterns []pattern
	// tooComplex is set when a limit of ours leaves the patterns unknown.
	tooComplex error
	// warning and fix are about front matter that does not mean what it seems to.
	warning, fix string
	lost         *lostScope
}

// lostScope is a scope that the author wrote and the client does not see.
type lostScope struct {
	line       int
	cause, fix string
}

// cutFrontMatter gives the block, its offset, and the offset of the text after it, which is 0 if there is no block.
func cutFrontMatter(raw string) (block string, start, end int) {
	rest, opened := strings.CutPrefix(strings.TrimPrefix(raw, chars.BOM), fence)
	space := rest[:len(rest)-len(strings.TrimLeftFunc(rest, chars.IsJSSpace))]
	newline := strings.LastIndexByte(space, '\n')
	if !opened || newline < 0 {
		return "", 0, 0
	}
	rest = rest[newline+1:]
	block, after, closed := strings.Cut(rest, fence)
	if !closed {
		return "", 0, 0
	}
	return block, len(raw) - len(rest), len(raw) - len(strings.TrimLeftFunc(after, chars.IsJSSpace))
}

func readHeader(block string, firstLine int) (h header) {
	value, repaired, err := parseYAML(block, firstLine)
	if errors.Is(err, frontmatter.ErrTooComplex) {
		return header{tooComplex: err}
	}
	paths, _ := lookUp(value, keyPaths)
	if h.patterns, h.tooComplex = patternsOf(paths.Value); h.tooComplex != nil {
		return h
	}
	cause := "paths is neither a string nor a list of strings"
	switch tagged, hasTag := value.Find(func(v frontmatter.Value) bool { return v.Tag != "" }); {
	case err != nil:
		cause = "its front matter is not valid YAML"
		h.warning = fmt.Sprintf("Its front matter is not valid YAML (%s), so it is removed and none of its keys count.", words.Clip(err.Error(), 100))
		h.fix = "correct the front matter, with each pattern in double quotes"
	case value.Type != frontmatter.Mapping && value.Type != frontmatter.Null:
		cause = "its front matter holds no keys"
		h.warning = "The text between its first two --- is removed as front matter, though it holds no keys."
		h.fix = `write each key as "key: value", or remove the first ---`
	case hasTag:
		h.warning = fmt.Sprintf("On line %d, %s is a YAML tag, not text, and is left out.", tagged.Line, words.Clip(tagged.Tag, 100))
		h.fix = "put that value in double quotes"
	case repaired && paths.Value.Type == frontmatter.String && isMangled(paths.Value.Text):
		h.warning = fmt.Sprintf("Its front matter is not valid YAML, and Claude Code's repair takes all that follows paths: on line %d "+
			"as patterns, brackets, quotes and comments included.", paths.Line)
		h.fix = "write paths as a list, with each pattern in double quotes"
	}
	if h.patterns == nil {
		h.lost = findLostScope(block, firstLine, cause)
	}
	return h
}

// isMangled reports whether the repair made YAML's own punctuation part of a pattern.
func isMangled(text string) bool {
	return strings.Contains(text, " #") || strings.Contains(text, `"`) || strings.HasPrefix(text, "'") ||
		strings.HasPrefix(text, "[") && strings.HasSuffix(text, "]")
}

// findLostScope explains why an unconditional rule lacks the scope that it seems meant to have. cause is why a
// paths key would give no pattern.
func findLostScope(block string, firstLine int, cause string) *lostScope {
	scopes := intent.Scopes(intent.Entries(block, firstLine, false))
	for _, meant := range slices.Backward(scopes) {
		if meant.Key == keyPaths {
			return &lostScope{meant.Line, cause, "write paths as a list, with each pattern in double quotes, and correct any other error in the YAML"}
		}
	}
	if len(scopes) == 0 {
		return nil
	}
	return &lostScope{scopes[0].Line, "Claude Code knows only the key paths, not " + scopes[0].Key, "give the same patterns under the key paths"}
}

func findMisplacedScope(raw string) *lostScope {
	block, firstLine := intent.Misplaced(strings.TrimPrefix(raw, chars.BOM))
	scopes := intent.Scopes(intent.Entries(block, firstLine, true))
	if len(scopes) == 0 {
		return nil
	}
	return &lostScope{
		scopes[0].Line, "its front matter does not open on the first line, or never closes",
		"start the file with a line of ---, give the patterns under paths, and end the front matter with another ---",
	}
}
