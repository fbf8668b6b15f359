package frontmatter

import (
	"reflect"
	"testing"
)

var plainOrNot = map[string]bool{
	"paths:\n  - \"src/**/*.{ts,tsx}\"\n  - 'a b'\n  - docs/*.md\n":     true,
	"description: Go style, for [all] of us\napplyTo: '**'\nx:\n- \"\"": true,

	"": false, "paths:\n": false, "a: true": false, "a: b c\n  d e\n": false, "a:\n  - b/c\n   - d/e\n": false, "a: b/c # d": false,
	"a: \"b\\n\"": false, "a: 'b''c'": false, "a: **/*.go": false, "a: b c\r\n": false, "a:b c": false, "a: b: c d": false,
}

func TestWhatIsPlain(t *testing.T) {
	for block, want := range plainOrNot {
		if _, ok := parsePlain(block, 2); ok != want {
			t.Errorf("%q: plain is %v", block, ok)
		}
	}
}

func FuzzPlain(f *testing.F) {
	for block := range plainOrNot {
		f.Add(block)
	}
	f.Fuzz(func(t *testing.T, block string) {
		if got, ok := parsePlain(block, 2); ok {
			if want, err := parseYAML(block, 2, true); err != nil || !reflect.DeepEqual(got, want) {
				t.Errorf("%q gives\n%+v\nand yaml.v3\n%+v, %v", block, got, want, err)
			}
		}
	})
}
