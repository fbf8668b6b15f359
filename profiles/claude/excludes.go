package claude

import (
	"path"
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
	if first == "" || strings.ContainsAny(first, ":!{(") || strings.Contains(first, "**") || more && first == "*" || classTakesRoot(rest) {
		return "", false
	}
	return "**/" + strings.TrimPrefix(rest, "~/"), true
}

// classTakesRoot reports whether a pattern opens with a class, such as [/], that matches a path's leading slash.
func classTakesRoot(pattern string) bool {
	opening := strings.TrimLeft(pattern, "*")
	if !strings.HasPrefix(opening, "[") {
		return false
	}
	_, length := translateClass(opening)
	return compileExclude(opening[:length]).match("/")
}
