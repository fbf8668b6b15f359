package rtk

import (
	"strings"
	"testing"

	"github.com/ruletrace/ruletrace/profiles/codex/internal/shell"
)

func TestPowerShellAliasesAreCmdlets(t *testing.T) {
	for text, want := range map[string]string{
		`cat a\b.md -Tail 3`: `rtk read 'a\b.md' --tail-lines 3`, "ls -Recurse -File": "rtk rg --files",
		`git.exe status`: "rtk git status", `rg "a|b" C:\src`: `rtk rg 'a|b' 'C:\src'`,
		"ls": "", "tree": "", "rg a,b": "", "cat a,b": "", "cat a -Tail 3 -Head 3": "", "cat a -Raw | select -First 1": "",
	} {
		script, err := shell.Parse(text, shell.PowerShell)
		if err != nil {
			t.Fatal(err)
		}
		if got, _ := Suggest(script); got != want {
			t.Errorf("%s: got %q, want %q", text, got, want)
		}
	}
}

// FuzzSuggest checks that a suggestion can be read back, and is never denied in its turn.
func FuzzSuggest(f *testing.F) {
	for _, text := range []string{
		"cd a && X=1 git -C b status # c", `rg 'a|b' *.go`, "head -n 3 a", "gc a | select -Last 2",
		"sls 'a\\d' b -Context 1,2", "gci a -Recurse -Filter *.c", `pwsh -c '$env:A="b"; cat c'`,
	} {
		f.Add(text)
	}
	f.Fuzz(func(t *testing.T, text string) {
		for _, dialect := range []shell.Dialect{shell.POSIX, shell.PowerShell} {
			script, err := shell.Parse(text, dialect)
			if err != nil {
				continue
			}
			suggestion, err := Suggest(script)
			if err != nil {
				continue
			}
			if script, err = shell.Parse(suggestion, dialect); err != nil || !strings.Contains(suggestion, "rtk ") {
				t.Fatalf("%s: %q became %q: %v", dialect, text, suggestion, err)
			}
			if again, err := Suggest(script); err == nil {
				t.Fatalf("%s: %q became %q, and then %q", dialect, text, suggestion, again)
			}
		}
	})
}
