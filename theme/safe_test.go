package theme

import (
	"strings"
	"testing"
	"unicode/utf8"
)

func TestSafe(t *testing.T) {
	for text, want := range map[string]string{
		"plain/é/日本語/👩‍💻.md":   "plain/é/日本語/👩‍💻.md",
		"a\x1b[31mb":           `a\x1b[31mb`,
		"two\nlines\t\r":       `two\nlines\t\r`,
		"caf\xe9":              `caf\xe9`,
		"a\u202eb\u009b\u2028": `a\u202eb\u009b\u2028`,
	} {
		if got := Safe(text); got != want {
			t.Errorf("Safe(%q) = %q, want %q", text, got, want)
		}
	}
	if got, want := SafeLines("a\r\n\tb\rc\a"), "a\n\tb\\rc\\x07"; got != want {
		t.Errorf("SafeLines = %q, want %q", got, want)
	}
}

func FuzzSafe(f *testing.F) {
	f.Add("\x1b]0;title\a\xff\u202e\n")
	f.Fuzz(func(t *testing.T, text string) {
		if got := Safe(text); !utf8.ValidString(got) || strings.ContainsFunc(got, Unsafe) {
			t.Errorf("Safe(%q) = %q", text, got)
		}
	})
}
