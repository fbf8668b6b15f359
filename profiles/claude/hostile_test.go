package claude_test

import (
	"fmt"
	"strings"
	"testing"

	"github.com/ruletrace/ruletrace/profiles/internal/imports"
	"github.com/ruletrace/ruletrace/profiles/internal/profiletest"
	"github.com/ruletrace/ruletrace/tracer"
)

// hostileUnits are repeated to make Markdown on which a parser is slow or greedy.
var hostileUnits = []string{
	">", "> ", "- ", "1. ", "[", "[a](", "[a](<", "![[]()", "*a ", "*_", "a_ ", "**a*", "`a``", "<a ", "<!--", "a <!--", "<?", "\\*",
	"a\n", "\n", "- a\n", "> a\n", "[a]: b\n", "[a]: b\n\n", "[a\n", "[a]: b '\n", "# a\n", "@a ", "@", "- @a\n", "<!-- -->", "<!-- -->\n", "\r", "a\n=\n",
}

func hostileFile(unit string, size int) string {
	return "-- repo/CLAUDE.md --\n@b.md " + "\n\n" + strings.Repeat(unit, size/len(unit)) + " @b.md\n-- repo/b.md --\nb\n"
}

func TestHostileMarkdownLoadsOrReachesOurLimit(t *testing.T) {
	for _, unit := range hostileUnits {
		got := trace(t, profiletest.RepositoryOnly, hostileFile(unit, 40_000)).Decisions
		if stopped := got[0].Cut != nil && got[0].Cut.Ours; !stopped && (len(got) < 2 || got[1].Status != tracer.Loaded) {
			t.Errorf("%q: %s, and its import does not load: %s", unit, got[0].Status, got[0].Reason)
		}
	}
	profiletest.Expect(t, trace(t, profiletest.RepositoryOnly, hostileFile(">", 4_000_000)),
		want{Path: "CLAUDE.md", Status: tracer.Limit, Reason: "limit is ours"})
}

func TestOnlyMentionsOutsideCodeCountAgainstOurLimit(t *testing.T) {
	loaded := []want{{Path: "CLAUDE.md", Status: tracer.Loaded}, {Path: "b.md", Status: tracer.Loaded}}
	handles := strings.Repeat("@a ", 10*imports.MaxMentions)
	profiletest.Expect(t, trace(t, profiletest.RepositoryOnly, "-- repo/CLAUDE.md --\n~~~\n"+handles+"\n~~~\n@b.md\n-- repo/b.md --\nb\n"), loaded...)
	profiletest.Expect(t, trace(t, profiletest.RepositoryOnly, hostileFile("@a ", len(handles))),
		append(loaded, want{Path: "a", Status: tracer.Limit, Reason: "@ words"})...)
}

func TestLargeOrdinaryMarkdownIsParsed(t *testing.T) {
	const section = "## Title\n\nKeep each change *small*, and covered by a `test` that fails without it.\n\n- Prefer [clear](a.md) names to comments that explain.\n\n"
	got := trace(t, profiletest.RepositoryOnly, "-- repo/CLAUDE.md --\n"+strings.Repeat(section, 4_000_000/len(section))+"@b.md\n-- repo/b.md --\nb\n")
	profiletest.Expect(t, got, want{Path: "CLAUDE.md", Status: tracer.Loaded}, want{Path: "b.md", Status: tracer.Loaded})
}

func TestHostilePatterns(t *testing.T) {
	bomb := "a0: &a0 [x]\n"
	for i := 1; i < 30; i++ {
		bomb += fmt.Sprintf("a%d: &a%[1]d [*a%d, *a%[2]d, *a%[2]d]\n", i, i-1)
	}
	rule := func(block string) string { return "-- repo/.claude/rules/r.md --\n---\n" + block + "\n---\ntext\n" }
	excluding := func(pattern string) string {
		return "-- repo/CLAUDE.md --\ntext\n-- repo/.claude/settings.json --\n" + `{"claudeMdExcludes": ["` + pattern + `"]}` + "\n"
	}
	const path = ".claude/rules/r.md"
	run(t, []scenario{
		{name: "braces", archive: rule(`paths: "` + strings.Repeat("{,a}", 40) + `.ts"`), wants: []want{{Path: path, Status: tracer.NoMatch}}},
		{name: "open braces", archive: rule(`paths: "` + strings.Repeat("{", 4000) + `"`), wants: []want{{Path: path, Status: tracer.Limit, Reason: "ours"}}},
		{name: "stars", archive: "target: " + strings.Repeat("a", 200) + "\n" + rule(`paths: "`+strings.Repeat("*a", 30)+`b"`), wants: []want{{Path: path, Status: tracer.NoMatch}}},
		{name: "aliases", archive: rule(bomb + "paths: *a29"), wants: []want{{Path: path, Status: tracer.Limit, Reason: "ours"}}},
		{name: "many patterns", archive: rule("paths: " + strings.Repeat("a,", 50_000)), wants: []want{{Path: path, Status: tracer.Limit, Reason: "ours"}}},
		{name: "braces in an exclude", archive: excluding("**/" + strings.Repeat("{,a}", 40) + "CLAUDE.md"), wants: []want{{Path: "CLAUDE.md", Status: tracer.Excluded}}},
		{name: "long excludes", archive: excluding(strings.Repeat("/"+strings.Repeat("{", 4000)+`", "`, 40) + "/x"), wants: []want{
			{Path: ".claude/settings.json", Status: tracer.Limit, Reason: "ours"}, {Path: "CLAUDE.md", Status: tracer.Loaded},
		}},
		{name: "stars in an exclude", archive: excluding(strings.Repeat("**/", 30) + strings.Repeat("*", 30) + "x"), wants: []want{{Path: "CLAUDE.md", Status: tracer.Loaded}}},
	})
}

func BenchmarkHostileMarkdown(b *testing.B) {
	for _, unit := range hostileUnits {
		for _, size := range []int{15_000, 500_000, 4_000_000} {
			b.Run(fmt.Sprintf("%q/%d", unit, size), func(b *testing.B) {
				archive := hostileFile(unit, size)
				for b.Loop() {
					trace(b, profiletest.RepositoryOnly, archive)
				}
			})
		}
	}
}
