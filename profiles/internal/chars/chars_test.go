package chars

import (
	"testing"
	"unicode/utf8"
)

func TestChars(t *testing.T) {
	for _, c := range [][2]string{
		{Decode("a\xe2\x82b"), "a\ufffdb"}, {Decode("\xff\xfe"), "\ufffd\ufffd"}, {Decode("\xed\xa0\x80"), "\ufffd\ufffd\ufffd"},
		{Decode("\xf0\x9f\x98"), "\ufffd"}, {TrimJS("\ufeff a\u0085\n"), "a\u0085"}, {FirstUnits("a😀b", 2), "a"},
	} {
		if c[0] != c[1] {
			t.Errorf("got %q, want %q", c[0], c[1])
		}
	}
	if got := Units("é😀"); got != 3 {
		t.Errorf("Units = %d", got)
	}
}

func FuzzDecode(f *testing.F) {
	f.Add("\xf0\x9f\x98\xe2\x82\xac\xc3")
	f.Fuzz(func(t *testing.T, raw string) {
		if text := Decode(raw); !utf8.ValidString(text) || len(text) < len(raw) {
			t.Errorf("Decode(%q) = %q", raw, text)
		}
	})
}
