package intent

import (
	"fmt"
	"strings"
	"testing"
)

func TestScopes(t *testing.T) {
	for block, want := range map[string]string{
		"globs: *.py, *.go # both":                  "[{globs 2 [*.py *.go]}]",
		"note: a: b\r\npaths:\r\n  - **/*.py\r\n":   "[{paths 3 [**/*.py]}]",
		"'Applies-To': [a]\nfile_match_pattern: b":  "[{Applies-To 2 [a]} {file_match_pattern 3 [b]}]",
		"globs: *.py\nalwaysApply: true":            "[]",
		"globs: *.py\ntrigger: always_on":           "[]",
		"globs: *.py\napplyTo: './**/*.*'":          "[]",
		"globs: null\npaths: []\napplyTo: >-\na: b": "[]",
		"description: |\n  paths: are relative":     "[]",
	} {
		if got := fmt.Sprint(Scopes(Entries(block, 2, false))); got != want {
			t.Errorf("%q gives %s, want %s", block, got, want)
		}
	}
	if got := Scopes(Entries("\tpaths: src/**", 2, true)); len(got) != 1 {
		t.Errorf("an indented key gives %v", got)
	}
}

func FuzzEntries(f *testing.F) {
	f.Add("- a\n\"paths\": [b, 'c'] # d\n\t- e: f\n:", true)
	f.Fuzz(func(t *testing.T, block string, anyIndent bool) {
		lines := strings.Split(strings.ReplaceAll(block, "\t", " "), "\n")
		for _, entry := range Entries(block, 1, anyIndent) {
			if !strings.Contains(lines[entry.Line-1], entry.Key) {
				t.Errorf("%+v is not on its line", entry)
			}
		}
	})
}
