package claude

import (
	"path"
	"slices"
	"strings"

	"github.com/ruletrace/ruletrace/tracer"
)

// denial is the Read rules of permissions.deny that start from one folder, which act as one ignore file.
type denial struct {
	test  *pathTest
	rules []*setting // one for each of the test's lines
}

func (c *client) gatherDenials(r *tracer.Recorder) {
	count := 0
	for _, l := range c.layers {
		for _, v := range l.Get(keyPermissions, keyDeny).Strings() {
			bases, pattern, ok := c.readRule(v.Text, l.origin)
			if !ok {
				continue
			}
			compiled := tracer.Memo(c.Launch, denyKey(pattern), func() compiledLine {
				line, err := compileLine(pattern)
				return compiledLine{line, err}
			})
			if count += len(bases); count > maxPatterns || compiled.err != nil {
				r.Add(l.file.Under(ruleReadDeny).OverOurLimit("it has over %d Read rules, counted once for each added folder, or one that is too long", maxPatterns))
				break
			}
			if compiled.line.glob == nil {
				continue
			}
			rule := l.setting(keyPermissions+"."+keyDeny, v)
			for _, base := range bases {
				c.deny(base, compiled.line, rule)
			}
		}
	}
}

type denyKey string

type compiledLine struct {
	line ignoreLine
	err  error
}

func (c *client) deny(base string, line ignoreLine, rule *setting) {
	i := slices.IndexFunc(c.denials, func(d *denial) bool { return d.test.base == base })
	if i < 0 {
		i, c.denials = len(c.denials), append(c.denials, &denial{test: &pathTest{base: base}})
	}
	d := c.denials[i]
	d.test.lines, d.rules = append(d.test.lines, line), append(d.rules, rule)
}

// readRule turns Read(P) into a line of an ignore file, and the folders that it starts from.
func (c *client) readRule(rule string, from origin) (bases []string, pattern string, ok bool) {
	if rule == "Read" || rule == "Read(*)" {
		return []string{"/"}, "*", true
	}
	pattern, ok = strings.CutPrefix(rule, "Read(")
	if !ok || !strings.HasSuffix(pattern, ")") {
		return nil, "", false
	}
	switch pattern = strings.TrimSuffix(pattern, ")"); {
	case strings.HasPrefix(pattern, "//"):
		bases, pattern = []string{"/"}, pattern[1:]
	case strings.HasPrefix(pattern, "~/"):
		bases, pattern = []string{c.Home}, pattern[1:]
	case strings.HasPrefix(pattern, "/") && from == fromUser:
		bases = []string{c.userDir}
	case strings.HasPrefix(pattern, "/"):
		bases = []string{c.Cwd}
	default:
		bases, pattern = c.workDirs, strings.TrimPrefix(pattern, "./")
	}
	if pattern != "/**" {
		pattern = strings.TrimSuffix(pattern, "/**")
	}
	return bases, pattern, true
}

// deniedBy finds a rule that covers any of a file's paths.
func (c *client) deniedBy(paths ...string) *setting {
	for _, d := range c.denials {
		for _, file := range paths {
			if d.test.covers(file) {
				return d.ruleFor(path.Dir(file), path.Base(file))
			}
		}
	}
	return nil
}

// targetDeniedBy is deniedBy for the target.
func (c *client) targetDeniedBy(target *tracer.Target) *setting {
	for _, d := range c.denials {
		for _, t := range []*tracer.Target{target, target.Resolved()} {
			if t.Passes(d.test) {
				return d.ruleFor(t.Dir(), path.Base(t.Path))
			}
		}
	}
	return nil
}

// ruleFor picks the rule to blame for a file that the denial covers.
func (d *denial) ruleFor(dir, name string) *setting {
	for i := range d.rules {
		if alone := (pathTest{base: d.test.base, lines: d.test.lines[i : i+1]}); alone.covers(path.Join(dir, name)) {
			return d.rules[i]
		}
	}
	return d.rules[0]
}
