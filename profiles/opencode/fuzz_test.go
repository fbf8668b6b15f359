package opencode

import (
	"strings"
	"testing"

	"github.com/ruletrace/ruletrace/profiles/internal/glob"
)

func FuzzCompile(f *testing.F) {
	for _, seed := range []string{"docs/**/**/*.md", "{a,{b,c}}/{01..3}", "[a", `\`, "{a}//[[:digit:]]/", "../{a..c}"} {
		f.Add(seed)
	}
	f.Fuzz(func(t *testing.T, pattern string) {
		paths, _ := compile(pattern)
		if len(paths) > glob.MaxExpansions {
			t.Fatalf("%d paths", len(paths))
		}
		for _, segments := range paths {
			if len(segments) == 0 || len(segments) > maxSegments {
				t.Fatalf("a path of %d segments", len(segments))
			}
		}
	})
}

func FuzzReferences(f *testing.F) {
	for _, seed := range []string{`{"a": "{file:x}{file:}"}`, "// {file:a}\n{file:b\n}", "{file:", "{file:{file:a}}"} {
		f.Add(seed)
	}
	f.Fuzz(func(t *testing.T, text string) {
		same, fits := replaceReferences(text, "{file:", func(name string, line int, _ bool) string {
			if name == "" || strings.Contains(name, "}") || line > 1+strings.Count(text, "\n") {
				t.Errorf("the reference %q at line %d", name, line)
			}
			return "{file:" + name + "}"
		})
		if fits && same != text {
			t.Errorf("writing each reference back gives %q", same)
		}
	})
}
