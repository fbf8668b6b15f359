package claude

import (
	"errors"
	"path"
	"strings"
	"unicode/utf8"

	"github.com/ruletrace/ruletrace/profiles/internal/chars"
	"github.com/ruletrace/ruletrace/profiles/internal/glob"
	"github.com/ruletrace/ruletrace/tracer"
	"github.com/ruletrace/ruletrace/tracer/snapshot"
)

// ignoreLine is one line of a case-insensitive ignore file, the form that both paths and deny rules take.
type ignoreLine struct {
	glob                 *glob.Pattern // nil for a comment, or a pattern that cannot match
	negated, foldersOnly bool
	// ending is the letter or digit in which every match ends, or 0. It rules most names out at once.
	ending byte
}

// lowerCaseBit turns an ASCII letter to lower case, and leaves a digit as it is.
const lowerCaseBit = 'a' - 'A'

// compileLine fails only at a limit of ours.
func compileLine(text string) (line ignoreLine, err error) {
	if strings.HasPrefix(text, "#") {
		return line, nil
	}
	if text, line.negated = strings.CutPrefix(strings.ToLower(text), "!"); text == "" && line.negated {
		text = "*"
	}
	text, line.foldersOnly = strings.CutSuffix(text, "/")
	anchored := strings.Contains(text, "/")
	if line.foldersOnly {
		// src/**/ takes in src itself, and so everything in it.
		text = strings.TrimSuffix(text, "/**")
	}
	if text == "" {
		return line, nil
	}
	if last := text[len(text)-1]; chars.IsAlphanumeric(rune(last)) {
		line.ending = last
	}
	if text = strings.TrimPrefix(text, "/"); !anchored {
		text = "**/" + text
	} else if rest, doubled := strings.CutPrefix(text, "**/**/"); doubled {
		text = "**/*/" + rest // the second no longer stands for no folder at all
	}
	line.glob, err = glob.Compile(plainClasses(text))
	if errors.Is(err, glob.ErrMalformed) {
		return line, nil
	}
	return line, err
}

// plainClasses escapes a ! or ^ that opens a class, since here it is a member like any other.
func plainClasses(pattern string) string {
	var out strings.Builder
	inClass := false
	for i := 0; i < len(pattern); i++ {
		c, rest := pattern[i], pattern[i+1:]
		out.WriteByte(c)
		switch {
		case c == '\\' && rest != "":
			i++
			out.WriteByte(pattern[i])
		case c == ']':
			inClass = false
		case c == '[' && !inClass:
			if strings.HasPrefix(rest, "]") {
				return "[" // an empty class matches nothing, just as an unclosed one
			}
			if inClass = true; strings.HasPrefix(rest, "!") || strings.HasPrefix(rest, "^") {
				out.WriteByte('\\')
			}
		}
	}
	return out.String()
}

// pathTest passes the files that its lines, as an ignore file in base, would ignore.
type pathTest struct {
	base  string
	lines []ignoreLine
	// worktreesBelow is the folder below which a .claude/worktrees/NAME is taken out of a path, or "".
	worktreesBelow string
}

func (t *pathTest) covers(file string) bool {
	cover, passes := t.In(path.Dir(file))
	return cover == tracer.CoverAll || cover == tracer.CoverSome && passes(path.Base(file))
}

func (t *pathTest) In(dir string) (tracer.Cover, func(string) bool) {
	if outer, top, found := cutWorktree(t.worktreesBelow, dir); found {
		dir = path.Join(outer, dir[len(top):])
	}
	rel, inside := snapshot.Rel(t.base, dir)
	if !inside {
		return tracer.CoverNone, nil
	}
	states := make([]glob.State, 0, 16)
	for _, line := range t.lines {
		states = append(states, line.glob.Start())
	}
	for rel = strings.ToLower(rel); rel != ""; {
		var folder string
		folder, rel, _ = strings.Cut(rel, "/")
		switch matched, alive := t.enter(states, folder); {
		case matched:
			return tracer.CoverAll, nil
		case !alive:
			return tracer.CoverNone, nil
		}
	}
	return t.byName(states)
}

// enter moves each line on by one folder. The last line that matches the folder itself decides on it.
func (t *pathTest) enter(states []glob.State, folder string) (matched, alive bool) {
	for i, line := range t.lines {
		if states[i] == 0 {
			continue
		}
		if line.glob.AtName(states[i]) && line.glob.MatchName(folder) {
			matched = !line.negated
		}
		states[i] = line.glob.Enter(states[i], folder)
		alive = alive || states[i] != 0
	}
	return matched, alive
}

// byName keeps the lines on which a file's name can still make a difference.
func (t *pathTest) byName(states []glob.State) (tracer.Cover, func(string) bool) {
	var live []ignoreLine
	otherwise := false
	for i, line := range t.lines {
		switch {
		case line.foldersOnly || !line.glob.AtName(states[i]):
		case line.glob.AnyName():
			live, otherwise = nil, !line.negated
		case len(live) > 0 || line.negated == otherwise:
			live = append(live, line)
		}
	}
	switch {
	case len(live) > 0:
		return tracer.CoverSome, nameTest(live, otherwise)
	case otherwise:
		return tracer.CoverAll, nil
	}
	return tracer.CoverNone, nil
}

func nameTest(lines []ignoreLine, otherwise bool) func(string) bool {
	return func(name string) bool {
		last := name[len(name)-1]
		for i := len(lines) - 1; i >= 0; i-- {
			line := &lines[i]
			if line.ending != 0 && last < utf8.RuneSelf && last|lowerCaseBit != line.ending {
				continue
			}
			if line.glob.MatchName(strings.ToLower(name)) {
				return !line.negated
			}
		}
		return otherwise
	}
}

// cutWorktree finds the first .claude/worktrees/NAME on the way from the folder below down to dir. It gives
// the folder that holds that .claude, and the worktree's own.
func cutWorktree(below, dir string) (outer, top string, found bool) {
	const marker = "/" + dotClaude + "/worktrees/"
	if !snapshot.Within(below, dir) {
		return "", "", false
	}
	from := len(strings.TrimSuffix(below, "/"))
	at := strings.Index(dir[from:], marker)
	if at < 0 {
		return "", "", false
	}
	at += from
	name, _, _ := strings.Cut(dir[at+len(marker):], "/")
	return path.Clean("/" + dir[:at]), dir[:at+len(marker)+len(name)], true
}

// inWorktree passes the files in a .claude/worktrees/NAME below its folder.
type inWorktree string

func (w inWorktree) In(dir string) (tracer.Cover, func(string) bool) {
	if _, _, found := cutWorktree(string(w), dir); found {
		return tracer.CoverAll, nil
	}
	return tracer.CoverNone, nil
}
