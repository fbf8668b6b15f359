package tui

import (
	"bytes"
	"encoding/json"
	"fmt"
	"io/fs"
	"maps"
	"os"
	"os/exec"
	"path/filepath"
	"regexp"
	"runtime"
	"slices"
	"strings"
	"sync"
	"testing"
	"time"
	"unicode/utf8"

	"github.com/ruletrace/ruletrace/tui/internal/testbin"
)

// hookWorld is a repository, a home and a cache, with Codex launched in the repository's root.
type hookWorld struct {
	testing.TB
	binary, base, launch string
}

type hookFiles map[string]string

func newHookWorld(t testing.TB, files hookFiles) *hookWorld {
	t.Helper()
	if runtime.GOOS == "windows" {
		t.Skip("the commands here are for a POSIX shell")
	}
	base, err := filepath.EvalSymlinks(t.TempDir())
	if err != nil {
		t.Fatal(err)
	}
	w := &hookWorld{TB: t, binary: testbin.Path(t), base: base, launch: "repo"}
	all := hookFiles{
		"repo/.git/HEAD": "ref: refs/heads/main\n", "repo/AGENTS.md": "root rules\n", "repo/README.md": "",
		"repo/src/AGENTS.md": "src rules\n", "repo/src/a.ts": "", "repo/src/api/AGENTS.md": "api rules\n", "repo/src/api/b.ts": "",
		"repo/docs/AGENTS.md": "docs rules\n", "repo/plain/c.ts": "", "home/.codex/config.toml": "",
	}
	maps.Copy(all, files)
	for name, text := range all {
		w.write(name, text)
	}
	return w
}

func (w *hookWorld) path(name string) string { return filepath.Join(w.base, name) }

func (w *hookWorld) must(err error) {
	w.Helper()
	if err != nil {
		w.Fatal(err)
	}
}

// write makes a file, or from "-> TARGET" a link. BASE stands for the world's folder.
func (w *hookWorld) write(name, text string) {
	w.must(os.MkdirAll(filepath.Dir(w.path(name)), 0o755))
	text = strings.ReplaceAll(text, "BASE", w.base)
	if target, isLink := strings.CutPrefix(text, "-> "); isLink {
		w.must(os.Symlink(target, w.path(name)))
	} else {
		w.must(os.WriteFile(w.path(name), []byte(text), 0o644))
	}
}

// event is Codex's input for a shell command, with pairs of fields to replace.
func (w *hookWorld) event(session, command string, changes ...string) string {
	fields := map[string]any{
		"session_id": session, "turn_id": "turn", "cwd": w.path(w.launch), "hook_event_name": "PreToolUse", "model": "m",
		"tool_name": "Bash", "tool_input": map[string]string{"command": strings.ReplaceAll(command, "BASE", w.base)},
	}
	for pair := range slices.Chunk(changes, 2) {
		if fields[pair[0]] = pair[1]; pair[1] == "" {
			delete(fields, pair[0])
		}
	}
	data, err := json.Marshal(fields)
	w.must(err)
	return string(data)
}

func (w *hookWorld) command(args ...string) *exec.Cmd {
	cmd := exec.Command(w.binary, args...)
	cmd.Dir, cmd.Env = w.path(w.launch), []string{"HOME=" + w.path("home")}
	return cmd
}

// output holds every run to exit code 0 and an empty standard error.
func (w *hookWorld) output(cmd *exec.Cmd) string {
	w.Helper()
	var stderr bytes.Buffer
	cmd.Stderr = &stderr
	out, err := cmd.Output()
	if err != nil || stderr.Len() > 0 {
		w.Errorf("%v: error %v, standard error %q", cmd.Args[1:], err, &stderr)
	}
	return string(out)
}

func (w *hookWorld) run(input string, flags ...string) string {
	w.Helper()
	cmd := w.command(append([]string{"hook"}, flags...)...)
	cmd.Stdin = strings.NewReader(input)
	return w.output(cmd)
}

func (w *hookWorld) context(out string) string {
	w.Helper()
	if out == "" {
		return ""
	}
	const opening = `{"hookSpecificOutput":{"hookEventName":"PreToolUse","additionalContext":"`
	var reply struct{ HookSpecificOutput map[string]string }
	if json.Unmarshal([]byte(out), &reply) != nil || !strings.HasPrefix(out, opening) ||
		len(reply.HookSpecificOutput) != 2 || strings.Count(out, "\n") != 1 {
		w.Errorf("not one compact object with additional context: %s", out)
	}
	return reply.HookSpecificOutput["additionalContext"]
}

var hookHeading = regexp.MustCompile(`(?m)^# (.+)\n\n<INSTRUCTIONS>$`)

// sent lists the files in the hook's output, separated by spaces.
func (w *hookWorld) sent(out string) string {
	w.Helper()
	var paths []string
	for _, match := range hookHeading.FindAllStringSubmatch(w.context(out), -1) {
		paths = append(paths, match[1])
	}
	if out != "" && paths == nil {
		w.Errorf("output without a file: %s", out)
	}
	return strings.Join(paths, " ")
}

func (w *hookWorld) expect(want, input string, flags ...string) {
	w.Helper()
	if got := w.sent(w.run(input, flags...)); got != want {
		w.Errorf("%.400s\nsent %q, want %q", input, got, want)
	}
}

// records lists the conversations in the cache.
func (w *hookWorld) records() []string {
	cache := "home/.cache"
	if runtime.GOOS == "darwin" {
		cache = "home/Library/Caches"
	}
	found, err := filepath.Glob(w.path(cache + "/ruletrace/hook/*"))
	w.must(err)
	return found
}

const (
	srcRules  = "src/AGENTS.md"
	apiRules  = "src/AGENTS.md src/api/AGENTS.md"
	docsRules = "docs/AGENTS.md"
)

func TestHookFindsPathsInCommands(t *testing.T) {
	t.Parallel()
	w := newHookWorld(t, hookFiles{"repo/my docs/AGENTS.md": "spaced\n", "outside/AGENTS.md": "outside\n"})
	for i, row := range []struct{ trigger, want, miss string }{
		{"cat src/a.ts", srcRules, "cat README.md"},
		{"cat BASE/repo/src/a.ts", srcRules, "cat BASE/outside/a.ts"},
		{"cat src/api/b.ts", apiRules, "cat plain/c.ts"},
		{"cat src/api/b.ts docs/x.md", "src/AGENTS.md docs/AGENTS.md src/api/AGENTS.md", "echo src/api/b.ts docs/x.md"},
		{"ls src", srcRules, "ls"},
		{"cat plain/../src/a.ts", srcRules, "cat src/../README.md"},
		{`cat "my docs/x" my\ docs/y`, "my docs/AGENTS.md", "cat my doc/x"},
		{"wc -l src/*.ts", srcRules, "wc -l */a.ts"},
		{"touch src/new/deep/x.ts", srcRules, "frobnicate src/a.ts"},
		{"sed -n '1,20p' src/a.ts", srcRules, "sed -n src/p README.md"},
		{"rg -n TODO src", srcRules, "rg -n src README.md"},
		{"rg --files docs", docsRules, "rg -g docs TODO"},
		{"grep -rne TODO docs", docsRules, "grep -rne docs README.md"},
		{"find docs -name x", docsRules, "find . -name docs"},
		{"git diff -- src/a.ts", srcRules, "git commit -m src/a.ts"},
		{"git -C docs status", docsRules, "git checkout docs"},
		{"git show HEAD:src/a.ts", srcRules, "git log --grep src"},
		{"cd src && cat api/b.ts", apiRules, "cd $DIR && cat src/a.ts"},
		{"cd src; npm test", srcRules, "true || cd src"},
		{"echo hi > src/out.txt 2>&1", srcRules, "echo 'hi > src/out.txt'"},
		{"cat README.md | tee docs/copy", docsRules, "cat README.md # docs/copy"},
		{"cat > docs/x <<'EOF'\ncat src/a.ts\nEOF", docsRules, "cat > docs/x <<'EOF'\nno end"},
		{"bash -lc 'cat src/a.ts'", srcRules, `bash -lc "cat src/a.ts $X"`},
		{"CI=1 env A=b timeout 5 go test ./src/...", srcRules, "cat src/$FILE"},
		{"rtk read src/a.ts --max-lines 5", srcRules, "rtk gain src"},
		{"cat src/a.ts; echo $?", srcRules, "cat src/a.ts $(echo x)"},
		{"cat 'src/a.ts'", srcRules, "cat 'src/a.ts"},
		{"cat src/a.ts &", srcRules, "if true; then cat src/a.ts; fi"},
		{`Get-Content -LiteralPath src\api\b.ts -TotalCount 5`, apiRules, `Write-Output src\a.ts`},
		{`Select-String -Pattern x -Path README.md, docs\x.md`, docsRules, "Select-String docs README.md"},
		{`Set-Location src; gc a.ts`, srcRules, `Get-Content (Join-Path src a.ts)`},
		{`pwsh -NoProfile -Command 'Get-ChildItem docs'`, docsRules, `pwsh -EncodedCommand docs`},
		{"apply_patch <<'EOF'\n*** Begin Patch\n*** Delete File: src/a.ts\n*** End Patch\nEOF", srcRules, "apply_patch src/a.ts"},
	} {
		w.expect("", w.event(fmt.Sprint(i), row.miss))
		w.expect(row.want, w.event(fmt.Sprint(i), row.trigger))
	}
}

func TestHookFindsPathsInPatches(t *testing.T) {
	t.Parallel()
	w := newHookWorld(t, nil)
	for body, want := range map[string]string{
		"*** Update File: BASE/repo/src/a.ts\n@@\n+x\n":                srcRules,
		"*** Add File: src/api/new/x.ts\n+x\n":                         apiRules,
		"*** Delete File: docs/x.md\r\n":                               docsRules,
		"*** Update File: README.md\n*** Move to: docs/README.md\n":    docsRules,
		"*** Update File: README.md\n@@\n+*** Add File: src/x.ts\n":    "",
		"*** Update File: README.md\n@@\n *** Update File: src/a.ts\n": "",
	} {
		w.expect(want, w.event(body, "*** Begin Patch\n"+body+"*** End Patch\n", "tool_name", "apply_patch"))
	}
	w.expect("", w.event("cut", "*** Begin Patch\n*** Delete File: src/a.ts\n", "tool_name", "apply_patch"))
}

func TestHookSendsWhatCodexWouldChoose(t *testing.T) {
	t.Parallel()
	const (
		config  = "home/.codex/config.toml"
		trusted = "[projects.\"BASE/repo\"]\ntrust_level = \"trusted\"\n"
		team    = `project_doc_fallback_filenames = ["TEAM.md"]` + "\n"
	)
	untrusted := strings.Replace(trusted, "trusted", "untrusted", 1)
	for name, row := range map[string]struct {
		files               hookFiles
		target, flags, want string
	}{
		"override":           {hookFiles{"repo/src/AGENTS.override.md": "over"}, "src", "", "src/AGENTS.override.md"},
		"blank override":     {hookFiles{"repo/src/AGENTS.override.md": "\n"}, "src", "", ""},
		"fallback":           {hookFiles{"repo/plain/TEAM.md": "team", config: team}, "plain", "", "plain/TEAM.md"},
		"fallback by flag":   {hookFiles{"repo/plain/TEAM.md": "team"}, "plain", "--fallback TEAM.md", "plain/TEAM.md"},
		"no fallback":        {hookFiles{"repo/plain/TEAM.md": "team", "repo/plain/CLAUDE.md": "x"}, "plain", "", ""},
		"trusted config":     {hookFiles{"repo/plain/TEAM.md": "team", "repo/plain/.codex/config.toml": team, config: trusted}, "plain", "", "plain/TEAM.md"},
		"config lacks trust": {hookFiles{"repo/plain/TEAM.md": "team", "repo/plain/.codex/config.toml": team}, "plain", "", ""},
		"prompt settings": {hookFiles{
			"repo/src/.codex/config.toml": "developer_instructions = 'x'\nmodel_instructions_file = 'p.md'", "repo/src/.codex/p.md": "p", config: trusted,
		}, "src", "", srcRules},
		"untrusted":              {hookFiles{config: untrusted}, "src", "", ""},
		"untrusted, submodule":   {hookFiles{config: untrusted, "repo/src/.git": "gitdir: ../.git/modules/src"}, "src", "", ""},
		"untrusted folder":       {hookFiles{config: strings.Replace(untrusted, "repo", "repo/src", 1)}, "src", "", ""},
		"budget of zero":         {hookFiles{config: "project_doc_max_bytes = 0"}, "src", "", ""},
		"budget spent":           {hookFiles{config: "project_doc_max_bytes = 21"}, "src/api", "", srcRules},
		"budget not spent":       {hookFiles{config: "project_doc_max_bytes = 22"}, "src/api", "", apiRules},
		"marker":                 {hookFiles{config: `project_root_markers = [".git", "b.ts"]`}, "src/api", "", "src/api/AGENTS.md"},
		"damaged config":         {hookFiles{config: "= ="}, "src", "", ""},
		"link to a loaded file":  {hookFiles{"repo/plain/AGENTS.md": "-> ../AGENTS.md"}, "plain", "", ""},
		"link inside":            {hookFiles{"repo/plain/AGENTS.md": "-> ../docs/AGENTS.md"}, "plain", "", "plain/AGENTS.md"},
		"link outside":           {hookFiles{"repo/plain/AGENTS.md": "-> BASE/out/x", "out/x": "x"}, "plain", "", ""},
		"link allowed":           {hookFiles{"repo/plain/AGENTS.md": "-> BASE/out/x", "out/x": "x"}, "plain", "--allow ../out", "plain/AGENTS.md"},
		"link into Codex's home": {hookFiles{"repo/plain/AGENTS.md": "-> BASE/home/.codex/notes", "home/.codex/notes": "x"}, "plain", "", ""},
		"linked folder":          {hookFiles{"repo/alias": "-> src"}, "alias", "", srcRules},
		"folder linked outside":  {hookFiles{"repo/alias": "-> BASE/out", "out/AGENTS.md": "x"}, "alias", "", ""},
	} {
		t.Run(name, func(t *testing.T) {
			w := newHookWorld(t, row.files)
			w.expect(row.want, w.event("s", "cat "+row.target+"/x.ts"), strings.Fields(row.flags)...)
		})
	}
}

func TestHookTellsLaunchFolderFromWorkingFolder(t *testing.T) {
	t.Parallel()
	w := newHookWorld(t, hookFiles{"other/.git/HEAD": "", "other/lib/AGENTS.md": "other"})
	w.expect(srcRules, w.event("1", "cat a.ts", "cwd", w.path("repo/src")))
	w.expect("", w.event("2", "cat lib/x", "cwd", w.path("other")))
	w.expect("lib/AGENTS.md", w.event("3", "cat lib/x", "cwd", w.path("other"), "turn_id", ""))
	w.launch = "repo/src"
	w.expect("", w.event("4", "cat a.ts"))
	w.expect("docs/AGENTS.md src/api/AGENTS.md", w.event("4", "cat api/b.ts ../docs/x"))
}

func TestHookSendsEachFileOncePerConversation(t *testing.T) {
	t.Parallel()
	w := newHookWorld(t, nil)
	w.expect("", w.event("../secret-id", "cat README.md"))
	if found := w.records(); found != nil {
		t.Errorf("a silent call left %v", found)
	}
	if text := w.context(w.run(w.event("../secret-id", "cat src/a.ts"))); !strings.Contains(text, "<INSTRUCTIONS>\nsrc rules\n</INSTRUCTIONS>") {
		t.Errorf("the file's text is missing from %q", text)
	}
	w.expect("", w.event("../secret-id", "cat src/a.ts"))
	w.expect("src/api/AGENTS.md", w.event("../secret-id", "cat src/api/b.ts"))
	if found := w.records(); len(found) != 1 || !regexp.MustCompile(`/[0-9a-f]{64}$`).MatchString(found[0]) {
		t.Errorf("want one record named by a hash, got %v", found)
	}
	w.expect(srcRules, w.event("another", "cat src/a.ts"))
	w.expect(srcRules, w.event("another", "cat src/a.ts", "agent_id", "child"))
}

func TestHookParallelCallsSendOnce(t *testing.T) {
	t.Parallel()
	w := newHookWorld(t, nil)
	input, sent := w.event("s", "cat src/api/b.ts"), make([]string, 16)
	var calls sync.WaitGroup
	for i := range sent {
		calls.Go(func() { sent[i] = w.sent(w.run(input)) })
	}
	calls.Wait()
	if all := slices.Sorted(strings.FieldsSeq(strings.Join(sent, " "))); strings.Join(all, " ") != apiRules {
		t.Errorf("sent %v, want each file once", all)
	}
}

func TestHookRecordsExpire(t *testing.T) {
	t.Parallel()
	w := newHookWorld(t, nil)
	age := func(days time.Duration) {
		then := time.Now().Add(-days * 24 * time.Hour)
		w.must(filepath.WalkDir(w.path("home"), func(path string, _ fs.DirEntry, _ error) error { return os.Chtimes(path, then, then) }))
	}
	w.expect(srcRules, w.event("resumed", "cat src/a.ts"))
	age(6)
	w.expect(srcRules, w.event("abandoned", "cat src/a.ts"))
	w.expect("", w.event("resumed", "cat src/a.ts"))
	age(8)
	w.expect(srcRules, w.event("resumed", "cat src/a.ts"))
	w.expect("", w.event("resumed", "cat src/a.ts"))
	if found := w.records(); len(found) != 1 {
		t.Errorf("want the abandoned record gone, got %v", found)
	}
}

func TestHookBoundsItsContext(t *testing.T) {
	t.Parallel()
	lines := func(n int) string { return strings.Repeat("ééééééééé.\n", n) } // 20 bytes each
	w := newHookWorld(t, hookFiles{
		"repo/src/AGENTS.md": lines(300), "repo/src/api/AGENTS.md": lines(300),
		"repo/docs/AGENTS.md": lines(1000), "repo/plain/AGENTS.md": strings.Repeat("€", 9000),
	})
	for _, row := range []struct{ target, sent, says string }{
		{"src/api", srcRules, "Read them: src/api/AGENTS.md\n"},
		{"src/api", "src/api/AGENTS.md", ".\n</INSTRUCTIONS>\n"},
		{"docs", docsRules, ".\n</INSTRUCTIONS>\nThis file is cut short here. Read the rest of it, from line 4"},
		{"plain", "plain/AGENTS.md", "€\n</INSTRUCTIONS>\nThis file is cut short here."},
	} {
		out := w.run(w.event("s", "ls "+row.target))
		text := w.context(out)
		if w.sent(out) != row.sent || len(text) > 10_000 || !strings.Contains(text, row.says) || strings.ContainsRune(text, utf8.RuneError) {
			t.Errorf("ls %s sent %q in %d bytes, want %q and the words %q", row.target, w.sent(out), len(text), row.sent, row.says)
		}
	}
}

func TestHookFailsOpen(t *testing.T) {
	t.Parallel()
	w := newHookWorld(t, nil)
	const command = "cat src/a.ts"
	good := w.event("s", command)
	for _, input := range []string{
		"", "{", "null", "[]", "\xff\x00", good[:len(good)-1], good + good, strings.Repeat("[", 100_000),
		good + strings.Repeat(" ", 1<<20), w.event("s", ""), w.event("s", command+"\x00"),
		w.event("s", strings.Repeat("cd a;", 100_000)), w.event("s", "cat "+strings.Repeat("a/", 400_000)),
		w.event("s", command, "session_id", ""), w.event("s", command, "cwd", ""), w.event("s", command, "cwd", "."),
		w.event("s", command, "cwd", w.path("gone"), "turn_id", ""), w.event("s", command, "tool_input", command),
		w.event("s", command, "tool_name", "mcp__read"), w.event("s", command, "hook_event_name", "PostToolUse"),
	} {
		w.expect("", input)
		w.expect("", input, "--rtk=false", "--include-user")
	}
	for _, args := range []string{"hook --bogus", "hook -x", "hook --rtk=maybe", "hook stray", "hook --max-bytes x", "hook --allow", "--rtk hook"} {
		cmd := w.command(strings.Fields(args)...)
		cmd.Stdin = strings.NewReader(good)
		if out := w.output(cmd); out != "" {
			t.Errorf("%s printed %s", args, out)
		}
	}
	w.expect(srcRules, good)

	blocked := newHookWorld(t, hookFiles{"home/.cache": "a file", "home/Library": "a file"})
	blocked.expect("", blocked.event("s", command))
}

func TestHookSurvivesItsPipes(t *testing.T) {
	t.Parallel()
	w := newHookWorld(t, nil)
	reader, writer, err := os.Pipe()
	w.must(err)
	defer writer.Close()
	neverClosed := w.command("hook")
	neverClosed.Stdin = reader
	if out := w.output(neverClosed); out != "" {
		t.Errorf("printed %s", out)
	}

	w.must(reader.Close())
	unheard := w.command("hook")
	unheard.Stdin, unheard.Stdout = strings.NewReader(w.event("s", "cat src/a.ts")), writer
	w.must(unheard.Run())
	w.expect(srcRules, w.event("s", "cat src/a.ts"))
}

func TestHookNeverRunsTheCommand(t *testing.T) {
	t.Parallel()
	w := newHookWorld(t, nil)
	for _, command := range []string{"echo x > ran", "cat $(echo x > ran)", "cat `echo x > ran`"} {
		w.run(w.event("s", command), "--rtk")
		w.run("", "--explain", command)
	}
	if _, err := os.Stat(w.path("repo/ran")); err == nil {
		t.Error("the command ran")
	}
}

func TestHookSuggestsRTK(t *testing.T) {
	t.Parallel()
	w := newHookWorld(t, nil)
	for _, row := range []struct{ trigger, want, miss string }{
		{"git status --short", "rtk git status --short", "rtk git status --short"},
		{"git -C plain --no-pager log -3", "rtk git -C plain --no-pager log -3", "git push"},
		{"git diff --stat", "rtk git diff --stat", "git diff --output=x"},
		{"git show HEAD", "rtk git show HEAD", "git show HEAD > x"},
		{"git branch -a", "rtk git branch -a", "git branch -D old"},
		{"git stash list", "rtk git stash list", "git stash drop"},
		{"gh pr view 4", "rtk gh pr view 4", "gh pr merge 4"},
		{"docker ps", "rtk docker ps", "docker rm x"},
		{"ls -la *.md", "rtk ls -la *.md", "./ls -la"},
		{"tree -L 2", "rtk tree -L 2", "tree -o x"},
		{"wc -l README.md", "rtk wc -l README.md", "ls | wc -l"},
		{"cat 'a b.md'", "rtk read 'a b.md'", "cat $FILE"},
		{"head -n 20 a.md", "rtk read a.md --max-lines 20", "head -c 20 a.md"},
		{"tail -5 a.log", "rtk read a.log --tail-lines 5", "tail -n +5 a.log"},
		{"grep -rn x .", "rtk grep -rn x .", "grep -rl x ."},
		{`rg -n "foo|bar" plain`, "rtk rg -n 'foo|bar' plain", "rg -n foo|bar plain"},
		{`rg a\|b @x a{2} "it's"`, `rtk rg 'a|b' '@x' 'a{2}' "it's"`, "rg --pre sh x"},
		{"cd plain && LC_ALL=C git status", "cd plain && LC_ALL=C rtk git status", "rm x && git status"},
		{`bash -lc "git status"`, "bash -lc 'rtk git status'", `bash -lc "git status; rm x"`},
		{"Get-Content -LiteralPath input.txt", "rtk read input.txt", "Get-Content -LiteralPath input.txt | Out-File output.txt"},
		{`Get-Content 'my dir\a.md' -TotalCount 80`, `rtk read 'my dir\a.md' --max-lines 80`, "Get-Content *.md -TotalCount 80"},
		{"Get-Content -Path a.log -Tail 25", "rtk read a.log --tail-lines 25", "Get-Content a.log -Tail 25 -Wait"},
		{"Get-Content a.md | Select-Object -First 9", "rtk read a.md --max-lines 9", "Get-Content a.md | Select-Object -Skip 3 -First 9"},
		{"gc a.md | select -Last 9", "rtk read a.md --tail-lines 9", "Get-Content Env:PATH"},
		{"Select-String -Path a.md -Pattern 'a|b' -Context 3", "rtk rg -n -i -C 3 'a|b' a.md", "Select-String -Path a.md -Pattern '(?<=a)b'"},
		{"Select-String a.b a.md -Context 1,2 -SimpleMatch -CaseSensitive", "rtk rg -n -F -B 1 -A 2 a.b a.md", "Select-String x a.md -NotMatch"},
		{"Get-ChildItem plain -Recurse -File -Filter *.ts", "rtk rg --files -g '*.ts' plain", "Get-ChildItem -Recurse -File | Remove-Item"},
		{"Get-ChildItem -File", "rtk rg --files --max-depth 1", "Get-ChildItem -Directory"},
		{`$env:A = 'x y'; git status`, `$env:A = 'x y'; rtk git status`, `$env:A = Remove-Item x; git status`},
		{`pwsh -Command '$env:A="x"; git status'`, `pwsh -Command '$env:A="x"; rtk git status'`, `pwsh -Command "$env:A='x'; git status"`},
		{`pwsh -Command '$env:A=''x''; gc a.md'`, `pwsh -Command '$env:A=''x''; rtk read a.md'`, `pwsh -Command '$env:A=''x''; rtk read a.md'`},
		{"pwsh -c \"`$env:A='x'; git log\"", `pwsh -c '$env:A=''x''; rtk git log'`, `pwsh -File a.ps1 -c 'git log'`},
		{`pwsh -c "\$env:A='x'; git log"`, `pwsh -c '$env:A='\''x'\''; rtk git log'`, `pwsh -c 'git log' > x`},
	} {
		reason := strings.NewReplacer(`\`, `\\`, `"`, `\"`).Replace(row.want)
		want := `{"hookSpecificOutput":{"hookEventName":"PreToolUse","permissionDecision":"deny",` +
			`"permissionDecisionReason":"Use RTK-optimized command instead: ` + reason + "\"}}\n"
		if got := w.run(w.event("s", row.trigger), "--rtk"); got != want {
			t.Errorf("%s\n got %s\nwant %s", row.trigger, got, want)
		}
		w.expect("", w.event("s", row.miss), "--rtk")
		w.expect("", w.event("s", row.want), "--rtk")
	}
	w.expect("", w.event("s", "git status --short"))
}

func TestHookDenialKeepsTheDelivery(t *testing.T) {
	t.Parallel()
	w := newHookWorld(t, nil)
	if out := w.run(w.event("s", "cat src/a.ts"), "--rtk"); !strings.Contains(out, `instead: rtk read src/a.ts"}}`) {
		t.Errorf("not denied: %s", out)
	}
	w.expect(srcRules, w.event("s", "rtk read src/a.ts"), "--rtk")
}

func TestHookExplains(t *testing.T) {
	t.Parallel()
	w := newHookWorld(t, hookFiles{"repo/docs/AGENTS.override.md": "", "repo/e\x1b[2J/AGENTS.md": "x"})
	for _, row := range []struct{ flag, command, says string }{
		{"--rtk=false", "cat src/a.ts", "Adds      src/AGENTS.md: Codex would load 10 bytes"},
		{"--rtk=false", "cat README.md", "Skips     AGENTS.md: Codex has had this text since its launch."},
		{"--rtk=false", "ls docs", "is blank but comes first"},
		{"--rtk=false", "cat $(ls)", "Nothing is printed: the POSIX shell command is in doubt: it uses a substitution."},
		{"--rtk=false", "frobnicate src", "no program that the hook knows"},
		{"--rtk=false", "ls 'e\x1b[2J'", `e\x1b[2J/AGENTS.md`},
		{"--rtk=false", "*** Begin Patch\n*** Delete File: src/a.ts\n*** End Patch", "Adds 1 file"},
		{"--cwd=src", "cat a.ts", "Codex misses no instructions"},
		{"--max-bytes=0", "cat src/a.ts", "project files are off"},
		{"--rtk", "git status", "instead: rtk git status\n"},
		{"--rtk", "git status | wc", "Left alone: it is piped"},
	} {
		if out := w.run("", "--explain", row.flag, row.command); !strings.Contains(out, row.says) || strings.Contains(out, "\x1b") {
			t.Errorf("%q lacks %q:\n%s", row.command, row.says, out)
		}
	}
	if found := w.records(); found != nil {
		t.Errorf("explaining left %v", found)
	}
}

// BenchmarkHook times whole calls of the binary, from its start to its exit.
func BenchmarkHook(b *testing.B) {
	for _, row := range []struct {
		name, command string
		fresh, speaks bool
	}{
		{"delivery", "sed -n 1,80p src/api/b.ts", true, true},
		{"repeat", "sed -n 1,80p src/api/b.ts", false, false},
		{"denial", "git status --short", false, true},
	} {
		b.Run(row.name, func(b *testing.B) {
			w := newHookWorld(b, nil)
			session := 0
			w.run(w.event("0", row.command), "--rtk")
			for b.Loop() {
				if row.fresh {
					session++
				}
				if out := w.run(w.event(fmt.Sprint(session), row.command), "--rtk"); (out != "") != row.speaks {
					b.Fatalf("unexpected output %q", out)
				}
			}
		})
	}
}
