package claude

import (
	"path"
	"regexp"
	"strings"

	"github.com/ruletrace/ruletrace/profiles/internal/glob"
	"github.com/ruletrace/ruletrace/tracer"
	"github.com/ruletrace/ruletrace/tracer/snapshot"
)

// maxPatterns is a limit of ours on the patterns of one rule, of the excludes, and of the deny rules.
const maxPatterns = 2_000

// maxExcludeBytes is a limit of ours on all excludes together, which are slow to compile when long.
const maxExcludeBytes = 128 << 10

// exclude is one pattern of claudeMdExcludes.
type exclude struct {
	*setting
	glob *excludeGlob
}

type excludeKey string

func (c *client) gatherExcludes(r *tracer.Recorder) {
	add := func(from *setting) {
		for _, text := range c.withRealStart(snapshot.FromOS(strings.ReplaceAll(from.value, `\`, "/"))) {
			compiled := tracer.Memo(c.Launch, excludeKey(text), func() *excludeGlob { return compileExclude(text) })
			c.excludes = append(c.excludes, exclude{from, compiled})
		}
	}
	total := 0
	for _, l := range c.layers {
		for _, v := range l.Get(keyExcludes).Strings() {
			if total += len(v.Text); total > maxExcludeBytes || len(c.excludes) >= maxPatterns || len(v.Text) > glob.MaxLength {
				r.Add(l.file.Under(ruleExcludes).OverOurLimit("%s has over %d patterns or %d KiB, or one pattern over %d bytes",
					keyExcludes, maxPatterns, maxExcludeBytes>>10, glob.MaxLength))
				break
			}
			add(l.setting(keyExcludes, v))
		}
	}
	for _, text := range c.Values(flagExclude) {
		add(&setting{name: "--" + flagExclude.Name, value: text})
	}
}

// withRealStart adds a second form of an absolute pattern whose leading folders go through a link.
func (c *client) withRealStart(pattern string) []string {
	fixed := pattern
	if wild := strings.IndexAny(pattern, "*?{["); wild >= 0 {
		fixed = pattern[:wild]
	}
	if !path.IsAbs(fixed) {
		return []string{pattern}
	}
	start := fixed[:strings.LastIndexByte(strings.TrimSuffix(fixed, "/"), '/')+1]
	if dir := c.Files.Stat(path.Clean("/" + start)); len(dir.Links) > 0 && dir.Exists() && c.Sees(dir.Path) {
		return []string{pattern, snapshot.Child(dir.Real, pattern[len(start):])}
	}
	return []string{pattern}
}

// excludedBy finds the first pattern that matches any of a file's paths.
func (c *client) excludedBy(paths ...string) *exclude {
	for i := range c.excludes {
		for _, p := range paths {
			if c.excludes[i].glob.match(p) {
				return &c.excludes[i]
			}
		}
	}
	return nil
}

func (e *exclude) turnAway(d tracer.Decision) tracer.Decision {
	d = e.cite(d.Under(ruleExcludes))
	if e.glob.negated {
		return d.Skip(tracer.Excluded, `The pattern "%s" of %s excludes it: a leading ! brings nothing back, but matches every other file.`, e.value, e.setting).
			WithFix("remove that pattern")
	}
	return d.Skip(tracer.Excluded, `The pattern "%s" of %s matches it.`, e.value, e.setting).WithFix("remove or narrow that pattern")
}

// absoluteForm recognises a pattern that no absolute path can match, and gives the one that was probably meant.
func absoluteForm(pattern string) (whole string, relative bool) {
	rest := strings.TrimPrefix(strings.ReplaceAll(pattern, `\`, "/"), "./")
	first, _, more := strings.Cut(rest, "/")
	if first == "" || strings.ContainsAny(first, ":!{(") || strings.Contains(first, "**") || more && first == "*" {
		return "", false
	}
	return "**/" + strings.TrimPrefix(rest, "~/"), true
}

// excludeGlob is a pattern in the dialect of claudeMdExcludes. Its groups repeat and alternate as those of a
// regular expression do, so it becomes one, which also keeps matching linear however many braces it has.
type excludeGlob struct {
	text    string
	negated bool
	form    *regexp.Regexp // nil for a malformed pattern, which matches only itself
}

func compileExclude(pattern string) *excludeGlob {
	g := &excludeGlob{text: pattern}
	for strings.HasPrefix(pattern, "!") && !strings.HasPrefix(pattern, "!(") {
		pattern, g.negated = pattern[1:], !g.negated
	}
	pattern = strings.TrimPrefix(pattern, "./")
	if ending, ok := strings.CutPrefix(pattern, "**."); ok && !strings.ContainsAny(ending, "/*?[{(") {
		pattern = "**/*." + ending
	}
	g.form, _ = regexp.Compile(`(?s)^(?:` + translateExclude(pattern, "") + `)$`)
	return g
}

func (g *excludeGlob) match(file string) bool {
	return file == g.text || g.form != nil && g.form.MatchString(file) != g.negated
}

// translateExclude writes a pattern, or the inside of a group whose choices separator divides, as an expression.
func translateExclude(pattern, separator string) string {
	var out strings.Builder
	for i := 0; i < len(pattern); {
		rest := pattern[i:]
		startsSegment := i == 0 || pattern[i-1] == '/' || pattern[i-1:i] == separator
		form, size := regexp.QuoteMeta(rest[:1]), 1
		switch group, length := translateGroup(rest); {
		case length > 0:
			form, size = group, length
		case rest[:1] == separator:
			form = "|"
		case rest == "/**" || separator != "" && strings.HasPrefix(rest, "/**"+separator):
			form, size = `(?:/.*)?`, len("/**")
		case startsSegment && strings.HasPrefix(rest, "**/"):
			form, size = `(?:.*/)?`, len("**/")
			if rest == "**/**" {
				form, size = `.*`, len(rest)
			}
		case startsSegment && rest == "**":
			form, size = `.*`, len(rest)
		case rest[0] == '*':
			form = `[^/]*`
		case rest[0] == '?':
			form = `[^/]`
		}
		out.WriteString(form)
		i += size
	}
	return out.String()
}

// translateGroup translates the class, braces or parentheses that text starts with. The length is 0 if there are none.
func translateGroup(text string) (form string, length int) {
	switch {
	case text[0] == '[':
		return translateClass(text)
	case text[0] == '{':
		inside, ok := enclosed(text, '{', '}')
		if from, to, isRange := strings.Cut(inside, ".."); isRange && !strings.ContainsAny(inside, ",/[]{") {
			return "[" + min(from, to) + "-" + max(from, to) + "]", len(inside) + 2
		}
		if ok && strings.Contains(inside, ",") {
			return "(?:" + translateExclude(inside, ",") + ")", len(inside) + 2
		}
	case text[0] == '(':
		if inside, ok := enclosed(text, '(', ')'); ok {
			return "(?:" + translateExclude(inside, "|") + ")", len(inside) + 2
		}
	case strings.IndexByte("@?+*", text[0]) >= 0 && strings.HasPrefix(text[1:], "("):
		if form, length = translateGroup(text[1:]); length > 0 {
			return form + strings.TrimPrefix(text[:1], "@"), length + 1
		}
	}
	return "", 0
}

func translateClass(text string) (form string, length int) {
	inside, _, closed := strings.Cut(text[1:], "]")
	if !closed || inside == "" {
		return "", 0
	}
	length = len(inside) + 2
	class := strings.ReplaceAll(inside, "[", `\[`)
	switch {
	case inside[0] == '^':
		return "[" + class + "/]", length
	case strings.ContainsAny(inside, "-*+?.^${}(|)["):
		return "[" + class + "]", length
	}
	// A class of plain letters also matches itself, as in app/[id]/CLAUDE.md.
	return "(?:[" + class + "]|" + regexp.QuoteMeta(text[:length]) + ")", length
}

func enclosed(text string, opener, closer byte) (inside string, ok bool) {
	depth := 0
	for i := range len(text) {
		switch text[i] {
		case opener:
			depth++
		case closer:
			if depth--; depth == 0 {
				return text[1:i], true
			}
		}
	}
	return "", false
}
