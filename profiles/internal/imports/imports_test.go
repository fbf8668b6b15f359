package imports

import (
	"strings"
	"testing"

	"github.com/ruletrace/ruletrace/tracer/snapshot"
)

func TestProse(t *testing.T) {
	m := snapshot.NewMemory()
	m.AddFile("/repo/src/NOTES", "text")
	files := snapshot.New(m, "/repo")
	for want, words := range map[bool]string{
		true:  "alice john.doe example.com scope/pkg vue/core.js types/node@18.x /components/Button.tsx src path/to/file.md docs/<name>.md next.js",
		false: "src/NOTES docs/x.md docs/x.md. x.md#part ./x ../x ~/x package.json src/gone.ts",
	} {
		for written := range strings.FieldsSeq(words) {
			if isProse(files, written, files.Stat(snapshot.Join("/repo", written))) != want {
				t.Errorf("@%s: prose should be %v", written, want)
			}
		}
	}
}

func TestLinkLine(t *testing.T) {
	for text, want := range map[string]int{
		"x\nSee [it](./AGENTS.md#top).": 2, "[it]: <AGENTS.md>": 1, `[a](b.md) [it](AGENTS.md "title")`: 1,
		"```\n[a](AGENTS.md)\n```\n`[b](AGENTS.md)` <!--\n[c](AGENTS.md)\n--> [`AGENTS.md`](AGENTS.md)": 6,
		"See AGENTS.md.": 0, "[AGENTS.md](../AGENTS.md)": 0,
	} {
		if got := linkLine(text, "AGENTS.md"); got != want {
			t.Errorf("%q: line %d, want %d", text, got, want)
		}
	}
}

func FuzzLinkLine(f *testing.F) {
	f.Add("[a](AGENTS.md\n]:")
	f.Fuzz(func(t *testing.T, text string) {
		if line := linkLine(text, "AGENTS.md"); line > 0 && !strings.Contains(strings.Split(text, "\n")[line-1], "]") {
			t.Errorf("line %d has no link", line)
		}
	})
}
