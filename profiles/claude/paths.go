package claude

import (
	"fmt"
	"slices"
	"strings"

	"github.com/ruletrace/ruletrace/profiles/internal/chars"
	"github.com/ruletrace/ruletrace/profiles/internal/frontmatter"
	"github.com/ruletrace/ruletrace/profiles/internal/glob"
	"github.com/ruletrace/ruletrace/tracer"
	"github.com/ruletrace/ruletrace/tracer/snapshot"
)

const (
	keyPaths = "paths"
	// maxExpansions is the client's limit on what the braces of one rule may stand for.
	maxExpansions = 1_000
	// maxBraces is a limit of ours on one pattern, since each brace costs a search for its end.
	maxBraces = 100
)

var errTooManyPatterns = fmt.Errorf("%s has over %d patterns, or one with over %d braces", keyPaths, maxPatterns, maxBraces)

// pattern is one entry of paths, with a line for each of its expansions that can match.
type pattern struct {
	text  string
	line  int
	lines []ignoreLine
}

var braces = glob.Braces{Choices: func(written []string) []string {
	if len(written) == 1 && written[0] == "" {
		return nil
	}
	for i, choice := range written {
		written[i] = chars.TrimJS(choice)
	}
	return written
}}

// patternsOf reads the value of paths. It gives none for a rule that they leave unconditional.
func patternsOf(value frontmatter.Value) ([]pattern, error) {
	var patterns []pattern
	left, total, narrows := maxExpansions, 0, false
	for _, item := range stringsIn(nil, value) {
		for _, text := range splitAtCommas(item.Text) {
			if strings.Count(text, "{") > maxBraces {
				return nil, errTooManyPatterns
			}
			expanded, err := braces.Expand(text, max(left, 1))
			if err != nil {
				expanded = []string{text}
			} else if len(expanded) > 1 {
				left -= len(expanded)
			}
			if total += len(expanded); total > maxPatterns {
				return nil, errTooManyPatterns
			}
			p := pattern{text: text, line: item.Line}
			for _, one := range expanded {
				one = strings.TrimSuffix(one, "/**")
				narrows = narrows || one != "" && one != "**"
				line, err := compileLine(one)
				if err != nil {
					return nil, err
				}
				if line.glob != nil {
					p.lines = append(p.lines, line)
				}
			}
			patterns = append(patterns, p)
		}
	}
	if !narrows {
		return nil, nil
	}
	return patterns, nil
}

func stringsIn(found []frontmatter.Value, value frontmatter.Value) []frontmatter.Value {
	if value.Type == frontmatter.String {
		return append(found, value)
	}
	for _, item := range value.Items {
		found = stringsIn(found, item)
	}
	return found
}

// splitAtCommas splits outside braces, and trims.
func splitAtCommas(text string) []string {
	var parts []string
	depth, start := 0, 0
	for i := range len(text) {
		switch {
		case text[i] == '{':
			depth++
		case text[i] == '}':
			depth--
		case text[i] == ',' && depth == 0:
			parts, start = append(parts, chars.TrimJS(text[start:i])), i+1
		}
	}
	return slices.DeleteFunc(append(parts, chars.TrimJS(text[start:])), func(part string) bool { return part == "" })
}

type scopeKey struct {
	doc                  *document
	base, worktreesBelow string
}

// scope sets a rule's patterns to start from base.
func (c *client) scope(doc *document, base string) *tracer.Scope {
	// A worktree that holds the launch folder stays in the path. In any other launch the scope is the same one.
	key := scopeKey{doc, base, base}
	if _, _, found := cutWorktree(base, snapshot.Child(c.Cwd, "_")); found {
		key.worktreesBelow = c.Cwd
	}
	return tracer.Memo(c.Launch, key, func() *tracer.Scope {
		all := &pathTest{base: base, worktreesBelow: key.worktreesBelow}
		scope := &tracer.Scope{Key: keyPaths, Base: c.Show(base), Test: all}
		for _, p := range doc.patterns {
			all.lines = append(all.lines, p.lines...)
			written := tracer.Pattern{Text: p.text, Line: p.line}
			if !strings.HasPrefix(p.text, "!") {
				written.Test = &pathTest{base: base, lines: p.lines, worktreesBelow: key.worktreesBelow}
			}
			scope.Patterns = append(scope.Patterns, written)
		}
		return scope
	})
}
