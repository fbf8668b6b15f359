package claude

import (
	"path"
	"regexp"
	"strings"
	"testing"
	"unicode/utf8"

	"github.com/ruletrace/ruletrace/profiles/internal/glob"
)

func FuzzDocument(f *testing.F) {
	for _, seed := range []string{
		"---\npaths: **/*.{a,b}, !c\n---\n@a.md", "\ufeff---\r\npaths:\n\t- [a, !b]\nglobs: \"\n---", "---\n<<: &a {paths: x}\n\"\":\n---\n",
		"- `a @b.md` **@c.md**\n\n<!-- x --> @d\\ e.md\r\n", "<!-- a -->\n\n\n> <!-- b\n> --> @c", "\\*@a.md.\xff [@b](c) ![@d](e)\r@f",
	} {
		f.Add(seed)
	}
	f.Fuzz(func(t *testing.T, raw string) {
		doc := parseDocument(raw)
		lines := 1 + strings.Count(raw, "\n")
		if !utf8.ValidString(doc.text) || doc.bytes > len(raw) || doc.removed == "" && doc.bytes != len(raw) {
			t.Errorf("kept %d bytes as %q", doc.bytes, doc.text)
		}
		for _, m := range doc.mentions {
			if m.Path == "" || m.Line < 1 || m.Line > lines {
				t.Errorf("mention %+v", m)
			}
		}
		for _, s := range doc.stripped {
			if s.First < 1 || s.Last < s.First || s.Last > lines {
				t.Errorf("stripped %+v", s)
			}
		}
		if offset, included := doc.measure(wholeLines(doc.text, 10)); offset > len(raw) || included > doc.bytes {
			t.Errorf("cut at %d, with %d of %d bytes", offset, included, doc.bytes)
		}
	})
}

// FuzzPathTest holds the test, which works a folder at a time, to the plain reading of an ignore file.
func FuzzPathTest(f *testing.F) {
	f.Add("src/*\n!src/api/", "src/api/a.ts")
	f.Add("*\n!*/\n!*.md\n[!a].MD", "Docs/!.md")
	f.Add("/a/**/b\\[\n#c\n!", "a/x/b[/c")
	f.Fuzz(func(t *testing.T, patterns, file string) {
		test := pathTest{base: "/r"}
		for text := range strings.SplitSeq(patterns, "\n") {
			if line, err := compileLine(text); err == nil && line.glob != nil {
				test.lines = append(test.lines, line)
			}
		}
		if file = path.Clean("/" + file)[1:]; file == "" {
			return
		}
		parts, ignored := strings.Split(strings.ToLower(file), "/"), false
		for i := 0; i < len(parts) && !ignored; i++ {
			for _, line := range test.lines {
				if (i < len(parts)-1 || !line.foldersOnly) && line.glob.Match(strings.Join(parts[:i+1], "/")) {
					ignored = !line.negated
				}
			}
		}
		if got := test.covers("/r/" + file); got != ignored {
			t.Errorf("covers is %t", got)
		}
	})
}

func FuzzExclude(f *testing.F) {
	for _, seed := range []string{"**/{a,b{0..2}}/+(c|d).md", "!**/[^a]?.md", "/r/[id]/**", "**.md", "{[(", "r/CLAUDE.md", "/r/é.md", "[/]r/**", "*[.-0]r/**"} {
		f.Add(seed, "/r/a/c.md")
	}
	f.Fuzz(func(t *testing.T, pattern, file string) {
		if len(pattern) > glob.MaxLength || !utf8.ValidString(pattern) || !path.IsAbs(file) || strings.Contains(pattern, `\`) {
			return
		}
		matches := compileExclude(pattern).match(file)
		if _, relative := absoluteForm(pattern); relative && matches {
			t.Error("a pattern that is reported to match nothing matches")
		}
		if literal := path.IsAbs(pattern) && regexp.QuoteMeta(strings.ReplaceAll(pattern, ".", "")) == strings.ReplaceAll(pattern, ".", ""); literal && matches != (pattern == file) {
			t.Errorf("a plain path matches: %t", matches)
		}
	})
}
