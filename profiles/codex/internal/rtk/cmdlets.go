package rtk

import (
	"maps"
	"strings"

	"github.com/ruletrace/ruletrace/profiles/codex/internal/shell"
)

// bind fails unless every parameter is among the known ones.
func bind(args []shell.Word, known string, positions ...string) (shell.Arguments, bool) {
	bound, ok := shell.Bind(args, positions...)
	for name := range bound {
		ok = ok && shell.In(known, name)
	}
	return bound, ok
}

// path gives the cmdlet's one path, quoted, and "" if it has none. It fails on a path that only PowerShell
// understands: a list, a wildcard, or a drive such as Env:.
func (c call) path(bound shell.Arguments) (string, bool) {
	w, literal := bound["literalpath"]
	switch {
	case literal == bound.Has("path"):
		return "", !literal
	case !literal:
		w = bound["path"]
	}
	colon := strings.LastIndex(w.Text, ":")
	return c.quote(w.Text), w.Literal() && w.Text != "" && (colon < 0 || colon == 1) &&
		!strings.ContainsAny(w.Text[:1], "-~") && (literal || !strings.ContainsAny(w.Text, "*?[`"))
}

func getContent(c call) string {
	bound, ok := bind(c.args, "path literalpath raw encoding totalcount head first tail last", "path")
	file, plain := c.path(bound)
	if !ok || !plain || file == "" || bound.Has("encoding") && !strings.EqualFold(bound["encoding"].Text, "utf8") {
		return ""
	}
	if c.selection != nil {
		selected, ok := bind(c.selection.Words[1:], "first last")
		if !ok || len(selected) != 1 || bound.Has("first") || bound.Has("last") {
			return ""
		}
		maps.Copy(bound, selected)
	}
	window := ""
	for name, count := range bound {
		option := "--max-lines"
		if shell.In("tail last", name) {
			option = "--tail-lines"
		} else if !shell.In("totalcount head first", name) {
			continue
		}
		if window != "" || bound.Has("raw") || !isCount(count.Text) {
			return ""
		}
		window = join(option, count.Text)
	}
	return join("read", file, window)
}

func selectString(c call) string {
	bound, ok := bind(c.args, "pattern path literalpath context casesensitive simplematch", "pattern", "path")
	file, plain := c.path(bound)
	pattern := bound["pattern"]
	if !ok || !plain || file == "" || !pattern.Literal() || !portable(pattern.Text, bound.Has("simplematch")) {
		return ""
	}
	words := []string{"rg", "-n"}
	if !bound.Has("casesensitive") {
		words = append(words, "-i")
	}
	if bound.Has("simplematch") {
		words = append(words, "-F")
	}
	switch lines := bound["context"]; {
	case !bound.Has("context"):
	case isCount(lines.Text):
		words = append(words, "-C", lines.Text)
	case len(lines.Items) != 2 || !isCount(lines.Items[0]) || !isCount(lines.Items[1]):
		return ""
	case lines.Items[0] == lines.Items[1]:
		words = append(words, "-C", lines.Items[0])
	default:
		words = append(words, "-B", lines.Items[0], "-A", lines.Items[1])
	}
	return join(append(words, c.quote(pattern.Text), file)...)
}

// portable reports whether a .NET pattern reaches ripgrep intact, and means the same there. Windows PowerShell
// drops the double quotes in a program's arguments.
func portable(pattern string, fixed bool) bool {
	if pattern == "" || pattern[0] == '-' || strings.ContainsAny(pattern, "\"\n") {
		return false
	}
	for i := 0; i < len(pattern) && !fixed; i++ {
		switch rest := pattern[i:]; {
		case rest[0] == '\\':
			if i++; len(rest) == 1 || !strings.Contains(`bdDsSwWt.\+*?()|[]{}^$-`, rest[1:2]) {
				return false
			}
		case rest[0] == '{', strings.HasPrefix(rest, "(?"), strings.HasPrefix(rest, "[["), strings.HasPrefix(rest, "-["):
			return false
		}
	}
	return true
}

// getChildItem rewrites a search for files. A listing that takes in folders has no equivalent.
func getChildItem(c call) string {
	bound, ok := bind(c.args, "path literalpath filter recurse file name force", "path", "filter")
	folder, plain := c.path(bound)
	filter := bound["filter"]
	if !ok || !plain || !bound.Has("file") && (!bound.Has("recurse") || !bound.Has("filter")) {
		return ""
	}
	words := []string{"rg", "--files"}
	if !bound.Has("recurse") {
		words = append(words, "--max-depth", "1")
	}
	if bound.Has("force") {
		words = append(words, "--hidden")
	}
	if bound.Has("filter") {
		if !filter.Literal() || filter.Text == "" || strings.ContainsAny(filter.Text, `[]{}!#/\`) {
			return ""
		}
		words = append(words, "-g", c.quote(filter.Text))
	}
	return join(append(words, folder)...)
}
