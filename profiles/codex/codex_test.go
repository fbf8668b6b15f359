package codex

import (
	"slices"
	"testing"

	"github.com/ruletrace/ruletrace/profiles/internal/profiletest"
	"github.com/ruletrace/ruletrace/tracer"
)

type want = profiletest.Want

const (
	rootFile      = "-- repo/AGENTS.md --\n123456789\n"
	srcFile       = "-- repo/src/AGENTS.md --\n# Tests\nrun\n"
	userConfig    = "-- home/.codex/config.toml --\n"
	projectConfig = "-- repo/.codex/config.toml --\n"
	trustsRepo    = "[projects.\"/case/repo\"]\ntrust_level = \"trusted\"\n"
	inSrc         = "cwd: src\n"

	userConfigPath    = "<home>/.codex/config.toml"
	projectConfigPath = ".codex/config.toml"
)

var (
	rootLoaded = want{Path: "AGENTS.md", Status: tracer.Loaded, Bytes: 10}
	srcLoaded  = want{Path: "src/AGENTS.md", Status: tracer.Loaded, Bytes: 12}
)

// otherClient makes CLAUDE.md count as an instruction file.
type otherClient struct{ tracer.Profile }

func (otherClient) Info() *tracer.Info {
	return &tracer.Info{Names: []tracer.Name{{File: "CLAUDE.md"}}}
}

type scenario struct {
	archive string
	wants   []want
}

func trace(t *testing.T, access profiletest.Access, archive string) *tracer.Trace {
	t.Helper()
	return profiletest.Trace(t, access, archive, New(), otherClient{})
}

func check(t *testing.T, access profiletest.Access, scenarios map[string]scenario) {
	for name, s := range scenarios {
		t.Run(name, func(t *testing.T) { profiletest.Expect(t, trace(t, access, s.archive), s.wants...) })
	}
}

func TestChoiceOfFiles(t *testing.T) {
	check(t, profiletest.RepositoryOnly, map[string]scenario{
		"root to launch folder": {inSrc + rootFile + srcFile, []want{rootLoaded, srcLoaded}},
		"below the launch folder": {rootFile + srcFile, []want{
			rootLoaded, {Path: "src/AGENTS.md", Status: tracer.NotRead, Rule: "root-to-cwd", Fix: "launch Codex in src, or set up ruletrace hook"},
		}},
		"above the root": {inSrc + "args-ruletrace: --root /case/repo\n-- repo/src/.git --\n" + rootFile + srcFile, []want{
			srcLoaded, {Path: "AGENTS.md", Status: tracer.NotRead, Rule: "project-root", Reason: "above Codex's project root, src"},
		}},
		"another client's name": {"-- repo/CLAUDE.md --\nx\n", []want{
			{Path: "CLAUDE.md", Status: tracer.NotRead, Reason: "no names but AGENTS.override.md and AGENTS.md", Fix: "make AGENTS.md a link"},
		}},
		"fallback": {"args-ruletrace: --fallback ' CLAUDE.md '\n-- repo/CLAUDE.md --\nx\n", []want{
			{Path: "CLAUDE.md", Status: tracer.Loaded, Rule: "fallback-names", Bytes: 2, Reason: keyFallbacks},
		}},
		"override": {rootFile + "-- repo/AGENTS.override.md --\nx\n", []want{
			{Path: "AGENTS.override.md", Status: tracer.Loaded, Bytes: 2},
			{Path: "AGENTS.md", Status: tracer.Shadowed, Rule: "one-per-folder", Fix: "move this text into AGENTS.override.md"},
		}},
		"blank override": {rootFile + "-- repo/AGENTS.override.md --\n \n", []want{
			{Path: "AGENTS.override.md", Status: tracer.Empty},
			{Path: "AGENTS.md", Status: tracer.Shadowed, Fix: "delete AGENTS.override.md", Concern: tracer.FindingShadowedByEmpty},
		}},
		"dangling link": {rootFile + "-- repo/AGENTS.override.md -> gone --\n", []want{
			{Path: "AGENTS.override.md", Status: tracer.Missing, Reason: "link to gone"}, rootLoaded,
		}},
		"link loop": {inSrc + rootFile + "-- repo/src/AGENTS.md -> AGENTS.md --\n", []want{
			{Path: "AGENTS.md", Status: tracer.Excluded, Reason: "fails on src/AGENTS.md", Fix: "src/AGENTS.md: point the link at a file"},
			{Path: "src/AGENTS.md", Status: tracer.Unreadable, Reason: "loop"},
		}},
		"link out of the project": {"-- x.md --\nx\n-- repo/AGENTS.md -> ../x.md --\n", []want{
			{Path: "AGENTS.md", Status: tracer.Blocked, Fix: "--allow"},
		}},
		"UTF-16": {"-- repo/AGENTS.md | utf-16-le --\nabc\n", []want{
			{Path: "AGENTS.md", Status: tracer.Loaded, Reason: "garbage", Concern: tracer.FindingEncoding},
		}},
	})
}

func TestBudget(t *testing.T) {
	limit := func(n string) string { return inSrc + "args-ruletrace: --max-bytes " + n + "\n" }
	check(t, profiletest.RepositoryOnly, map[string]scenario{
		"exact fit": {limit("22") + rootFile + srcFile, []want{
			rootLoaded, {Path: "src/AGENTS.md", Status: tracer.Loaded, Bytes: 12, Concern: tracer.FindingNearLimit},
		}},
		"cut": {limit("14") + rootFile + srcFile, []want{rootLoaded, {
			Path: "src/AGENTS.md", Status: tracer.Truncated, Rule: "budget-cut", Bytes: 4, Fix: "shorten the project files by 8 bytes",
			Reason: `AGENTS.md took 10, so 8 of this file's 12 bytes are lost. The cut is at line 1. Headings lost: "Tests"`,
		}}},
		"nothing left": {limit("10") + rootFile + srcFile, []want{
			rootLoaded, {Path: "src/AGENTS.md", Status: tracer.Limit, Reason: "at most 10 bytes"},
		}},
		"a blank start costs nothing": {limit("12") + "-- repo/AGENTS.md --\n               x\n" + srcFile, []want{
			{Path: "AGENTS.md", Status: tracer.Limit}, srcLoaded,
		}},
		"zero":    {limit("0") + rootFile, []want{{Path: "AGENTS.md", Status: tracer.Excluded, Rule: "budget-zero"}}},
		"default": {"-- repo/AGENTS.md --\n{{fill 40000}}\n", []want{{Path: "AGENTS.md", Status: tracer.Truncated, Bytes: 32768}}},
	})
	got := trace(t, profiletest.RepositoryOnly, limit("14")+rootFile+srcFile).Gauge
	if got == nil || got.Used != 22 || got.Max != 14 {
		t.Errorf("the gauge is %+v, want 22 of 14", got)
	}
}

func TestUserFiles(t *testing.T) {
	const global = "-- home/.codex/AGENTS.md --\n global \n"
	globalLoaded := want{Path: "<home>/.codex/AGENTS.md", Status: tracer.Loaded, Rule: "global-file", Bytes: 9}
	check(t, profiletest.UserFiles, map[string]scenario{
		"blank override gives way": {global + "-- home/.codex/AGENTS.override.md --\n", []want{
			{Path: "<home>/.codex/AGENTS.override.md", Status: tracer.Empty}, globalLoaded,
		}},
		"linked into dotfiles": {rootFile + "-- home/.codex/AGENTS.md -> ../dot/a --\n-- home/dot/a --\n global \n" +
			"-- home/.codex/config.toml -> ../dot/c --\n-- home/dot/c --\nproject_doc_max_bytes = 4\n", []want{
			globalLoaded, {Path: "AGENTS.md", Status: tracer.Truncated, Bytes: 4},
		}},
		"a project's link into the home": {"-- repo/AGENTS.md -> ../home/.codex/notes --\n-- home/.codex/notes --\nx\n", []want{
			{Path: "AGENTS.md", Status: tracer.Blocked},
		}},
		"a project's prompt in the home": {userConfig + trustsRepo + projectConfig + "model_instructions_file = '~/x'\n-- home/x --\nx\n", []want{
			{Path: "<home>/x", Status: tracer.Blocked},
		}},
	})
	all := trace(t, profiletest.UserFiles, rootFile+global+userConfig+"instructions = 'base'\ndeveloper_instructions = ' dev'\n"+
		"-- etc/codex/requirements.toml --\nadditional_developer_instructions = 'last'\n")
	var texts []string
	for _, part := range all.Parts {
		texts = append(texts, part.Text)
	}
	if wanted := []string{"base", " dev", "global", "123456789\n", "last"}; !slices.Equal(texts, wanted) || all.Summary().Bytes() != 31 {
		t.Errorf("sent %q in %d bytes, want %q in 31", texts, all.Summary().Bytes(), wanted)
	}
}

func TestWithoutUserFiles(t *testing.T) {
	dormant := want{Path: projectConfigPath, Status: tracer.Excluded, Rule: "config-trust", Fix: "--include-user"}
	check(t, profiletest.RepositoryOnly, map[string]scenario{
		"home and environment play no part": {"env: CODEX_HOME=/gone\n" + rootFile + userConfig + "= =\n-- home/.codex/AGENTS.md --\nx\n" +
			"-- etc/codex/requirements.toml --\n= =\n", []want{rootLoaded}},
		"a larger budget": {projectConfig + "project_doc_max_bytes = 65536\n-- repo/AGENTS.md --\n{{fill 40000}}\n", []want{
			dormant, {Path: "AGENTS.md", Status: tracer.Truncated, Bytes: 32768, Reason: "raises the limit to 65,536, but only for users who trust"},
		}},
		"a fallback name": {projectConfig + "project_doc_fallback_filenames = ['CLAUDE.md']\n-- repo/CLAUDE.md --\nx\n", []want{
			dormant, {Path: "CLAUDE.md", Status: tracer.NotRead, Reason: "only for users who trust"},
		}},
		"settings that do not bear on instructions": {rootFile + projectConfig + "model = 'x'\n", []want{rootLoaded}},
		"a damaged config": {rootFile + projectConfig + "= =\n", []want{
			{Path: projectConfigPath, Status: tracer.ParseError, Reason: "for them it does not start"}, rootLoaded,
		}},
		"a wrong type": {rootFile + projectConfig + "instructions = 1\n", []want{
			{Path: projectConfigPath, Status: tracer.ParseError, Reason: "for them it does not start"}, rootLoaded,
		}},
	})
}
