package opencode_test

import (
	"fmt"
	"strings"
	"testing"

	"github.com/ruletrace/ruletrace/profiles/codex"
	"github.com/ruletrace/ruletrace/profiles/internal/profiletest"
	"github.com/ruletrace/ruletrace/profiles/opencode"
	"github.com/ruletrace/ruletrace/tracer"
)

type want = profiletest.Want

func trace(t *testing.T, access profiletest.Access, archive string) *tracer.Trace {
	t.Helper()
	return profiletest.Trace(t, access, archive, opencode.New(), codex.New())
}

func TestLaunchThenRead(t *testing.T) {
	profiletest.Expect(t, trace(t, profiletest.RepositoryOnly, `
cwd: app
target: app/src/a.ts
-- home/.config/opencode/AGENTS.md --
mine
-- repo/AGENTS.md --
root
-- repo/AGENTS.override.md --
other
-- repo/app/AGENTS.md -> gone.md --
-- repo/app/CLAUDE.md --
hidden
-- repo/app/src/AGENTS.md --
-- repo/app/src/CLAUDE.md --
hidden
`),
		want{Path: "app/AGENTS.md", Status: tracer.Missing},
		want{Path: "AGENTS.md", Status: tracer.Loaded, Bytes: 5},
		want{Path: "app/CLAUDE.md", Status: tracer.Shadowed, Rule: "one-name-for-the-walk", Fix: "instructions"},
		want{Path: "app/src/AGENTS.md", Status: tracer.Empty},
		want{Path: "app/src/CLAUDE.md", Status: tracer.Shadowed, Fix: "delete app/src/AGENTS.md", Concern: tracer.FindingShadowedByEmpty},
		want{Path: "AGENTS.override.md", Status: tracer.NotRead},
	)
}

func TestTargetsThatAddNothing(t *testing.T) {
	for target, decision := range map[string]want{
		"src/AGENTS.md": {Status: tracer.Shadowed, Reason: "being read"},
		"src/logo.PNG":  {Status: tracer.NoMatch, Rule: "lazy-needs-text-target"},
		"src/paper":     {Status: tracer.NoMatch, Rule: "lazy-needs-text-target"},
		"src":           {Status: tracer.Loaded},
	} {
		decision.Path = "src/AGENTS.md"
		profiletest.Expect(t, trace(t, profiletest.RepositoryOnly, "target: "+target+"\n-- repo/src/AGENTS.md --\ntext\n-- repo/src/paper --\n%PDF-1.7\n"), decision)
	}
}

func TestSwitches(t *testing.T) {
	profiletest.Expect(t, trace(t, profiletest.UserFiles, `
env: OPENCODE_DISABLE_CLAUDE_CODE=yes
env: OPENCODE_DISABLE_PROJECT_CONFIG=TRUE
env: OPENCODE_CONFIG_CONTENT={"instructions": ["~/notes/*.md"]}
-- home/notes/a.md --
mine
-- repo/AGENTS.md --
-- repo/CLAUDE.md --
`),
		want{Path: "<home>/notes/a.md", Status: tracer.Loaded, Reason: "$OPENCODE_CONFIG_CONTENT"},
		want{Path: "AGENTS.md", Status: tracer.Excluded, Rule: "disable-project-config"},
		want{Path: "CLAUDE.md", Status: tracer.Excluded, Rule: "disable-claude"},
	)
}

func TestEntries(t *testing.T) {
	const config = ".opencode/opencode.json"
	got := trace(t, profiletest.RepositoryOnly, `
-- repo/.opencode/opencode.json --
{"provider": {"key": "{file:~/key}", "port": {env:PORT}}, "instructions": [
  "https://example.com/rules.md", "CLAUDE.md", "AGENTS.md", "docs/*.md",
  "local.md", "beside.md", "docs", "!docs/b.md", "../up.md", "{env:TEAM}/a.md"]}
-- repo/.opencode/beside.md --
-- repo/AGENTS.md --
agents
-- repo/CLAUDE.md --
claude
-- repo/docs/a.md --
a
-- repo/docs/b.md --
b
`)
	ignored := tracer.FindingSettingsIgnored
	profiletest.Expect(t, got,
		want{Path: config, Status: tracer.Excluded, Reason: "variable TEAM", Fix: "--include-user"},
		want{Path: "AGENTS.md", Status: tracer.Loaded},
		want{Path: "CLAUDE.md", Status: tracer.Loaded, Rule: "relative-entry", Bytes: 7},
		want{Path: "AGENTS.md", Status: tracer.Shadowed, Rule: "once-per-path"},
		want{Path: "docs/a.md", Status: tracer.Loaded, Reason: `"docs/*.md" in ` + config},
		want{Path: "docs/b.md", Status: tracer.Loaded},
		want{Path: config, Status: tracer.NoMatch, Reason: `"local.md" matches no file`},
		want{Path: config, Status: tracer.NoMatch, Fix: `".opencode/beside.md"`, Concern: ignored},
		want{Path: config, Status: tracer.NoMatch, Reason: "folder", Concern: ignored},
		want{Path: config, Status: tracer.NoMatch, Reason: "excludes nothing", Concern: ignored},
		want{Path: "../up.md", Status: tracer.Blocked},
		want{Path: config, Status: tracer.Blocked, Reason: "https://example.com/rules.md"},
	)
	if d := got.Decisions; d[2].Sequence != 2 || d[4].Sequence != 0 || len(d[6].Concerns) > 0 {
		t.Errorf("sequences %d and %d, and concerns %v", d[2].Sequence, d[4].Sequence, d[6].Concerns)
	}
}

func TestAnEntryThatLeavesTheProjectOnlyFromAboveIsNoWarning(t *testing.T) {
	profiletest.Expect(t, trace(t, profiletest.RepositoryOnly, `
cwd: app
-- repo/app/opencode.json --
{"instructions": ["../style.md"]}
-- repo/style.md --
style
`), want{Path: "style.md", Status: tracer.Loaded})
}

func TestOnlyTheUsersConfigReachesOutside(t *testing.T) {
	got := trace(t, profiletest.UserFiles, `
env: TOKEN=secret
-- home/.config/opencode/config.json --
{"instructions": ["old.md"]}
-- home/.config/opencode/opencode.json --
{"instructions": ["~/notes/*.md", "absent.md", "https://example.com/{env:TOKEN}"]}
-- home/notes/a.md --
mine
-- home/private.md --
secret
-- repo/.env --
secret
-- repo/opencode.json --
{"instructions": ["~/private.md", "~/.ssh/*", "{file:~/private.md}", "{file:.env}", "{env:TOKEN}"]}
-- home/.ssh/key --
secret
`)
	profiletest.Expect(t, got,
		want{Path: "<home>/.config/opencode/config.json", Status: tracer.Shadowed},
		want{Path: "<home>/private.md", Status: tracer.Blocked, Rule: "config-syntax"},
		want{Path: "<home>/notes/a.md", Status: tracer.Loaded},
		want{Path: "<home>/private.md", Status: tracer.Blocked},
		want{Path: "<home>/.ssh", Status: tracer.Blocked},
		want{Path: "opencode.json", Status: tracer.NoMatch, Reason: "The entry at line 1"},
		want{Path: "<home>/.config/opencode/opencode.json", Status: tracer.Blocked, Reason: "The entry at line 1"},
	)
	if all := fmt.Sprint(got.Parts); strings.Contains(all, "secret") {
		t.Errorf("the parts are %s", all)
	}
}

func TestRefusals(t *testing.T) {
	for config, reason := range map[string]string{
		`{"instructions": [}`:      "not valid JSON",
		`// nothing`:               "not valid JSON",
		`[]`:                       "not a JSON object",
		`{"instructions": "a.md"}`: "not a list of strings",
		`{"key": "{file:gone}"}`:   "names gone",
	} {
		got := trace(t, profiletest.RepositoryOnly, "-- repo/AGENTS.md --\ntext\n-- repo/opencode.json --\n"+config+"\n")
		profiletest.Expect(t, got, want{Path: "opencode.json", Status: tracer.ParseError, Reason: reason, Concern: tracer.FindingSettingsIgnored})
		if got.Refusal == "" || len(got.Parts) > 0 {
			t.Errorf("%s gives the refusal %q and the parts %v", config, got.Refusal, got.Parts)
		}
	}
}

func TestMisspeltKey(t *testing.T) {
	profiletest.Expect(t, trace(t, profiletest.RepositoryOnly, "-- repo/opencode.json --\n{\"instruction\": [\"a.md\"]}\n"),
		want{Path: "opencode.json", Status: tracer.Excluded, Concern: tracer.FindingSettingsIgnored})
}

func TestBadInput(t *testing.T) {
	entry := func(text string) string { return `{"instructions": ["` + text + `"]}` }
	for config, status := range map[string]tracer.Status{
		strings.Repeat("[", 100_000):                tracer.Limit,
		entry(strings.Repeat("{a,b}", 40)):          tracer.Limit,
		entry("{1..2000000000}"):                    tracer.Limit,
		entry("+(a|b).md"):                          tracer.Limit,
		entry(strings.Repeat("{env:A}", 20_000)):    tracer.Limit,
		entry(strings.Repeat("*/", 30) + "none.md"): tracer.Limit,
		entry(strings.Repeat("*a", 30) + "b"):       tracer.NoMatch,
		entry("**/none.md"):                         tracer.NoMatch,
	} {
		profiletest.Expect(t, trace(t, profiletest.RepositoryOnly, "-- repo/.opencode --\n-- repo/one -> . --\n-- repo/two -> . --\n"+
			"-- repo/"+strings.Repeat("a", 200)+" --\n-- repo/opencode.json --\n"+config+"\n"),
			want{Path: "opencode.json", Status: status})
	}
}
