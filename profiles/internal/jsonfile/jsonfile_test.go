package jsonfile

import (
	"encoding/json"
	"errors"
	"strings"
	"testing"
	"unicode/utf8"
)

func TestParse(t *testing.T) {
	v, err := Parse("\ufeff{\"a\": 1, // note\n\"a\": {\n\"b\": [\"x//,]\", 2,], /* c */ \"c\": false}} // end", Dialect{true, true, true})
	if b := v.Get("a", "b"); err != nil || b.Line != 3 || len(b.Strings()) != 1 || b.Items[0].Text != "x//,]" || !v.Get("a", "c").Is(false) {
		t.Errorf("got %+v, %v", v, err)
	}
}

func TestMistakesNameTheirCause(t *testing.T) {
	for text, want := range map[string]string{
		"\ufeff{}": "byte order mark", "{\x00}\x00": "UTF-16", " \n": "empty",
		"{\n// note\n}": "comment at line 2", "[1,\n]": "trailing comma at line 1", "{\n\n'a': 1}": "not valid JSON at line 3",
		strings.Repeat("[", 1<<20): "deeper than 500",
	} {
		if _, err := Parse(text, Dialect{}); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("%.20q gives %v, want %s", text, err, want)
		}
	}
}

// FuzzStrict holds the strict dialect to the standard library.
func FuzzStrict(f *testing.F) {
	f.Add(`{"a": [1, "\"/*", null], "b": {},}`)
	f.Fuzz(func(t *testing.T, text string) {
		_, err := Parse(text, Dialect{})
		if utf8.ValidString(text) && !errors.Is(err, ErrTooComplex) && (err == nil) != json.Valid([]byte(text)) {
			t.Errorf("%q gives %v", text, err)
		}
	})
}
