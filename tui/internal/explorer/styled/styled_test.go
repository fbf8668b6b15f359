package styled

import (
	"strings"
	"testing"

	"github.com/charmbracelet/x/ansi"

	"github.com/ruletrace/ruletrace/theme"
)

func TestFitting(t *testing.T) {
	path := Join(Plain("services/"), Plain("billing.go"))
	for want, got := range map[string][]Line{
		"services/bi…":                  {path.Clip(12)},
		"serv…ling.go":                  {path.Middle(12)},
		"…/billing.go":                  {path.End(12)},
		"日本… ":                          {Plain("日本語の名").Fit(6)},
		"a      b":                      {Spread(Plain("a"), Plain("b"), 8)},
		"one two\nthree\nunbreak\nable": Plain("one two three unbreakable").Wrap(7),
		"one \ntwo":                     Plain("one two").Break(4),
		"Fix add\n    this":             Hang(Plain("Fix "), Plain("add this"), 9),
	} {
		if Render(got) != want {
			t.Errorf("got %q, want %q", Render(got), want)
		}
	}
}

func FuzzFit(f *testing.F) {
	for _, seed := range []string{"", "plain words here", "日本語 👩‍💻 🇯🇵 ❤️", "\u0301\ufe0f x", "a\u0600", "\x1b[2J\xff\u202e", "1\ufe0f\u20e3 #"} {
		f.Add(seed, uint8(5))
	}
	f.Fuzz(func(t *testing.T, text string, size uint8) {
		width := int(size)
		line := Join(Plain("| "), Plain(text), Plain(" |"))
		for _, row := range append(line.Wrap(width), line.Middle(width), line.End(width), line.Fit(width)) {
			shown := Render([]Line{row.Fit(width)})
			if row.Width() > width || ansi.StringWidth(shown) > width || strings.ContainsFunc(shown, theme.Unsafe) {
				t.Errorf("%q at width %d gives %q", text, width, shown)
			}
		}
	})
}
