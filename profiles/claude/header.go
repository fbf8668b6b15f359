package claude

import (
	"errors"
	"fmt"
	"slices"
	"strings"

	"github.com/ruletrace/ruletrace/profiles/internal/chars"
	"github.com/ruletrace/ruletrace/profiles/internal/frontmatter"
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

// findLostScope looks at an unconditional rule's front matter as a person would, since it may not parse.
func findLostScope(block string, firstLine int, cause string) (lost *lostScope) {
	lines := strings.Split(block, "\n")
	for i, line := range lines {
		key, value, _ := strings.Cut(line, ":")
		key = strings.Trim(key, `"'`)
		switch strings.ToLower(key) {
		case "alwaysapply":
			if strings.Trim(value, " \t\r\"'") == "true" {
				return nil
			}
		case "trigger":
			if strings.TrimSpace(value) == "always_on" {
				return nil
			}
		case keyPaths, "path", "globs", "glob", "applyto":
			some, everything := writtenPatterns(value, lines[i+1:])
			switch {
			case everything:
				return nil
			case some && key == keyPaths:
				lost = &lostScope{firstLine + i, cause, "write paths as a list, with each pattern in double quotes, and correct any other error in the YAML"}
			case some && lost == nil:
				lost = &lostScope{firstLine + i, "Claude Code knows only the key paths, not " + key, "give the same patterns under the key paths"}
			}
		}
	}
	return lost
}

// writtenPatterns says what a value, which may go on in the lines after it, seems meant to cover.
func writtenPatterns(value string, after []string) (some, everything bool) {
	end := slices.IndexFunc(after, func(line string) bool {
		return strings.Contains(line, ":") && isLetter(rune(strings.TrimLeft(line, `"'`)[0]))
	})
	if end < 0 {
		end = len(after)
	}
	for _, line := range append([]string{value}, after[:end]...) {
		line, _, _ = strings.Cut(" "+line, " #")
		for _, word := range strings.FieldsFunc(line, func(r rune) bool { return strings.ContainsRune(" \t\r,[]\"'", r) }) {
			switch word {
			case "-", "|", ">", "|-", ">-", "~", "null":
			case "*", "**", "**/*", "/**", "**/**", "**/*.*":
				everything = true
			default:
				some = true
			}
		}
	}
	return some, everything
}
