package words

import "testing"

func TestWords(t *testing.T) {
	for _, c := range [][2]string{
		{Number(999), "999"}, {Number(-1234567), "-1,234,567"},
		{Count(1, "file"), "1 file"}, {Count(2000, "file"), "2,000 files"},
		{Size(999), "999 B"}, {Size(29_840), "29.8 KB"}, {Size(999_990), "1.0 MB"},
		{List(nil, 2), ""}, {List([]string{"a", "b"}, 2), "a and b"}, {List([]string{"a", "b", "c", "d"}, 2), "a, b and 2 more"},
		{Clip("café", 4), "caf…"}, {Nearest("Ignores", []string{"clients", "ignore"}), "ignore"},
	} {
		if c[0] != c[1] {
			t.Errorf("got %q, want %q", c[0], c[1])
		}
	}
}

func TestIsUTF16(t *testing.T) {
	for text, want := range map[string]bool{
		"\xff\xfea\x00": true, "a\x00b\x00": true, "\x00a\x00b": true,
		"": false, "plain": false, "one \x00 among much else": false, "\x00\x00\x00\x00": false,
	} {
		if IsUTF16(text) != want {
			t.Errorf("IsUTF16(%q) = %v", text, !want)
		}
	}
}
