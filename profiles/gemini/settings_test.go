package gemini

import (
	"fmt"
	"maps"
	"strings"
	"testing"

	"github.com/ruletrace/ruletrace/profiles/internal/profiletest"
	"github.com/ruletrace/ruletrace/tracer"
)

func TestRefusals(t *testing.T) {
	broken := func(name, section, text, reason string) scenario {
		return scenario{name: name, archive: files("repo/GEMINI.md", "a", section, text), refused: true,
			wants: []want{{Path: ".gemini/settings.json", Status: tracer.ParseError, Reason: reason, Concern: tracer.FindingSettingsIgnored}}}
	}
	play(t, []scenario{
		broken("a trailing comma", projectSettings, "{\n\"a\": 1,\n}", "trailing comma at line 2"),
		broken("a byte order mark", projectSettings+" | bom", "{}", "byte order mark"),
		broken("an empty file", projectSettings, "", "it is empty"),
		broken("a list", projectSettings, "[]", "not a JSON object"),
		broken("a name that is no string", projectSettings, `{"context": {"fileName": ["A.md", 5]}}`, "context.fileName, at line 1"),
		broken("a folder that is no string", projectSettings, `{"context": {"includeDirectories": [5]}}`, "context.includeDirectories"),
		broken("markers that are no list", projectSettings, `{"context": {"memoryBoundaryMarkers": 5}}`, "context.memoryBoundaryMarkers"),
		{name: "but not values that count as none", archive: files(projectSettings, `{"context": {"fileName": false, "memoryBoundaryMarkers": null}}`)},
		{name: "a missing included folder", archive: files(projectSettings, `{"context": {"includeDirectories": ["gone"]}}`), refused: true,
			wants: []want{{Path: "gone", Status: tracer.Missing, Reason: "does not start"}}},
		{name: "but not one behind a variable", archive: files(projectSettings, `{"context": {"includeDirectories": ["$SDK/docs"]}}`),
			wants: []want{{Path: "$SDK/docs", Status: tracer.NotRead, Fix: "--include-user"}}},
		{name: "a missing system prompt", archive: files("repo/.gemini/.env", "GEMINI_SYSTEM_MD=TRUE"), refused: true,
			wants: []want{{Path: ".gemini/system.md", Status: tracer.Missing, Reason: "does not start"}}},
		{name: "an unknown trust level", access: profiletest.UserFiles, archive: files("home/.gemini/trustedFolders.json", `{"/": "YES"}`), refused: true,
			wants: []want{{Path: "<home>/.gemini/trustedFolders.json", Status: tracer.ParseError, Fix: "TRUST_FOLDER"}}},
		{name: "but not comments, nor .gemini as a file", archive: "cwd: src\n" + files("repo/src/.gemini", "x", userSettings, "// mine\n{}"), access: profiletest.UserFiles},
	})
}

func TestStrayKeys(t *testing.T) {
	for settings, reason := range map[string]string{
		`"contextFileName": "A.md"`:                                  "retired it in favour of context.fileName",
		`"context": {"filename": "A.md"}`:                            "minds the case",
		`"context.fileName": ["A.md"]`:                               "nested objects",
		`"context": {"contextFileName": "A.md"}`:                     "reads is context.fileName",
		`"fileFiltering": {"respectGitIgnore": false}`:               "retired",
		`"contextFileName": "GEMINI.md"`:                             "",
		`"contextFileName": "A.md", "context": {"fileName": "A.md"}`: "",
		`"fileFiltering": {"respectGitIgnore": true}`:                "",
		`"theme": "dark", "mcpServers": {"contextFileName": "A.md"}`: "",
		`"includeDirectories": []`:                                   "",
	} {
		t.Run(settings, func(t *testing.T) {
			got := trace(t, profiletest.RepositoryOnly, files(projectSettings, "{\n"+settings+"\n}"))
			if reason == "" {
				profiletest.Expect(t, got)
				return
			}
			profiletest.Expect(t, got, want{Path: ".gemini/settings.json", Status: tracer.Excluded, Reason: reason, Concern: tracer.FindingSettingsIgnored})
			if line := got.Decisions[0].Concerns[0].At.Line; line != 2 {
				t.Errorf("the concern is at line %d, want 2", line)
			}
		})
	}
}

func TestVariablesStayOutOfExplanations(t *testing.T) {
	got := trace(t, profiletest.RepositoryOnly, files("repo/.env", "TOKEN=hunter2", projectSettings, `{"context": {"fileName": "$TOKEN"}}`, "repo/AGENTS.md", "a"))
	profiletest.Expect(t, got, want{Path: "AGENTS.md", Status: tracer.NotRead, Reason: "$TOKEN and GEMINI.md"})
	if all := fmt.Sprint(got.Decisions); strings.Contains(all, "hunter2") {
		t.Errorf("the value shows in %s", all)
	}
}

func TestParseDotenv(t *testing.T) {
	got := parseDotenv("\ufeffA=1\r\n# B=2\nexport C = two words # note\nD=\"x # y\\n\"\nE='a\nb'\nF: 3\nG=\nnonsense\nH=\"open\nA=again")
	wanted := map[string]string{"A": "again", "C": "two words", "D": "x # y\n", "E": "a\nb", "F": "3", "G": "", "H": `"open`}
	if !maps.Equal(got, wanted) {
		t.Errorf("got %q, want %q", got, wanted)
	}
}

func FuzzParseDotenv(f *testing.F) {
	for _, seed := range []string{"A=1", "export A='x\ny' # z", `A="\"`, "=", "A:\n", "export \nB=`"} {
		f.Add(seed)
	}
	f.Fuzz(func(t *testing.T, text string) {
		for name, value := range parseDotenv(text) {
			if name == "" || !strings.Contains(text, name) || len(value) > len(text) {
				t.Errorf("%q gives %q=%q", text, name, value)
			}
		}
	})
}

func FuzzOverrideMatches(f *testing.F) {
	for _, seed := range []string{"/a/b/", "/a (1)/[b]/", `/a\/`} {
		f.Add(seed)
	}
	f.Fuzz(func(t *testing.T, dir string) {
		plain := !strings.ContainsAny(dir, "*\ufffd") && strings.ToValidUTF8(dir, "") == dir && len(dir) < maxExpanded
		if itself, below := overrideMatches(dir, dir), overrideMatches(dir+"*", dir); plain && (!itself || !below || overrideMatches(dir, dir+"x/")) {
			t.Errorf("%q is not taken literally", dir)
		}
	})
}
