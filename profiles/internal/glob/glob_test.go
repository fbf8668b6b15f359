package glob

import (
	"errors"
	"slices"
	"strings"
	"testing"

	"github.com/bmatcuk/doublestar/v4"
)

func TestMatch(t *testing.T) {
	for _, c := range []struct {
		pattern, path string
		want          bool
	}{
		{"**/*.go", "a.go", true}, {"**/*.go", ".x/y/a.go", true}, {"*.go", "x/a.go", false},
		{"src/**", "src/a/b", true}, {"src/**", "src", false}, {"a/**/**/b", "a/b", true},
		{"a**/b", "ax/y/b", false}, {"a***c?", "abcd", true}, {"[a-c]{x}*", "b{x}", true},
		{`\*`, "*", true}, {`\*`, "a", false}, {"A*", "a", false},
		{strings.Repeat("*a", 30) + "b", strings.Repeat("a", 200), false},
		{strings.Repeat("**/a/", 30) + "b", strings.Repeat("a/", 200) + "b", true},
	} {
		p, err := Compile(c.pattern)
		if err != nil || p.Match(c.path) != c.want {
			t.Errorf("%s on %s: want %v (%v)", c.pattern, c.path, c.want, err)
		}
	}
	for pattern, want := range map[string]error{"a[": ErrMalformed, strings.Repeat("a/", 64) + "a": ErrTooComplex} {
		if _, err := Compile(pattern); !errors.Is(err, want) {
			t.Errorf("Compile(%s) = %v", pattern, err)
		}
	}
}

func TestExpand(t *testing.T) {
	for pattern, want := range map[string][]string{
		"a{b,{c,d}}e{,f}": {"abe", "abef", "ace", "acef", "ade", "adef"},
		`\{a,b}[{]{c}`:    {`\{a,b}[{]c`},
		"{a,{b,c}":        {"{a,b", "{a,c"},
	} {
		if got, err := (Braces{Escapes: true}).Expand(pattern, 10); !slices.Equal(got, want) {
			t.Errorf("Expand(%s) = %q, %v", pattern, got, err)
		}
	}
	if _, err := (Braces{}).Expand(strings.Repeat("{a,b}", 40), MaxExpansions); !errors.Is(err, ErrTooComplex) {
		t.Errorf("40 groups: %v", err)
	}
}

// FuzzMatch holds the folder-by-folder matcher to doublestar's own, where the two mean the same.
func FuzzMatch(f *testing.F) {
	f.Add("a/**/b*/?.go", "a/x/y/bc/d.go")
	f.Fuzz(func(t *testing.T, pattern, path string) {
		p, err := Compile(pattern)
		if err != nil {
			return
		}
		got := p.Match(path)
		alike := strings.Trim(pattern+path, "abcdefgoxy./*?") == "" && !strings.Contains("/"+path+"/", "//") &&
			!strings.Contains(strings.ReplaceAll("/"+pattern, "/**/", "/x/"), "**") && !strings.HasSuffix(pattern, "/")
		if alike && got != doublestar.MatchUnvalidated(pattern, path) {
			t.Errorf("%q on %q: got %v", pattern, path, got)
		}
	})
}

func FuzzExpand(f *testing.F) {
	f.Add(`{a,[}]{b,\,}}{`)
	f.Fuzz(func(t *testing.T, pattern string) {
		if got, err := (Braces{Escapes: true}).Expand(pattern, 50); err == nil && (len(got) == 0 || len(got) > 50) {
			t.Errorf("%d patterns", len(got))
		}
	})
}
