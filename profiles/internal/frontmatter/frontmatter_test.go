package frontmatter

import (
	"errors"
	"fmt"
	"strings"
	"testing"
)

func TestParseKeepsLinesAndTags(t *testing.T) {
	v, err := Parse("paths: old\nshared: &s [a, 5]\npaths:\n  - *s\n  - !env HOME\n", 2)
	paths, _ := v.Get("paths")
	tagged, _ := v.Find(func(v Value) bool { return v.Tag != "" })
	if err != nil || paths.Line != 4 || paths.Value.Items[0].Items[1].Type != Scalar || tagged.Tag != "!env" || tagged.Text != "HOME" || tagged.Line != 6 {
		t.Errorf("got %+v, %v", v, err)
	}
}

func TestParseReadsYAML12(t *testing.T) {
	const block = `a?: [s?c/*.ts, "a\/b", "c\\/d", 1_000]` + "\n"
	v, err := Parse(block, 2)
	key, _ := v.Get("a?")
	var texts []string
	for _, item := range key.Value.Items {
		if item.Type == String {
			texts = append(texts, item.Text)
		}
	}
	if got := strings.Join(texts, " "); err != nil || got != `s?c/*.ts a/b c\/d 1_000` {
		t.Errorf("got %s, %v", got, err)
	}
	for text, whole := range map[string]bool{"": true, block: true, block + "...\nmore\n": false} {
		if _, err := ParseWhole(text, 2); (err == nil) != whole {
			t.Errorf("ParseWhole(%q) gives %v", text, err)
		}
	}
}

func TestLimits(t *testing.T) {
	bomb := "a0: &a0 [x]\n"
	for i := 1; i < 30; i++ {
		bomb += fmt.Sprintf("a%d: &a%[1]d [%s]\n", i, strings.Repeat(fmt.Sprintf("*a%d,", i-1), 9))
	}
	for _, block := range []string{bomb, "a: &a [*a]", "a: " + strings.Repeat("[", 20_000), strings.Repeat("#", maxBytes+1)} {
		if _, err := Parse(block, 2); !errors.Is(err, ErrTooComplex) {
			t.Errorf("%.20q gives %v", block, err)
		}
	}
}

func FuzzParse(f *testing.F) {
	f.Add("? [a]\n: &x !t {b: *x}\n")
	f.Fuzz(func(t *testing.T, block string) {
		v, _ := Parse(block, 2)
		if odd, found := v.Find(func(v Value) bool { return v.Type == String && v.Line < 2 }); found {
			t.Errorf("%+v lies before the block", odd)
		}
	})
}
