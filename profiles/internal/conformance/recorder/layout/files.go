package layout

import (
	"fmt"
	"path"
	"strings"
)

// An odds is a file's name and the percentage of folders that get one.
type odds struct {
	name    string
	percent int
}

var projectFiles = []odds{
	{"AGENTS.md", 55}, {"CLAUDE.md", 30}, {"GEMINI.md", 45}, {"AGENTS.override.md", 12}, {"CLAUDE.local.md", 10},
	{".claude/CLAUDE.md", 10}, {".claude/AGENTS.md", 6}, {".github/copilot-instructions.md", 22},
	{"CONTEXT.md", 12}, {"TEAM.md", 18}, {"gemini.md", 3},
}

var userFiles = []odds{
	{"home/.codex/AGENTS.md", 35}, {"home/.codex/AGENTS.override.md", 12},
	{"home/.claude/CLAUDE.md", 35}, {"etc/claude-code/CLAUDE.md", 15},
	{"home/.gemini/GEMINI.md", 35}, {"home/.gemini/AGENTS.md", 10},
	{"home/.copilot/copilot-instructions.md", 30}, {"home/.config/opencode/AGENTS.md", 22},
	// The project's parent folder.
	{"AGENTS.md", 12}, {"CLAUDE.md", 6}, {"GEMINI.md", 10},
}

func (b *builder) addProjectFiles() {
	// One Claude file turns off its fallback to AGENTS.md, which would otherwise hardly be seen.
	withoutClaude := b.chance(25)
	for _, folder := range b.route {
		for _, file := range projectFiles {
			suppressed := withoutClaude && strings.Contains(file.name, "CLAUDE") && within(b.cwd, folder)
			if b.chance(file.percent) && !suppressed {
				b.instruction(path.Join(folder, file.name))
			}
		}
	}
	b.plain(path.Join(b.aside, b.pick("AGENTS.md", "CLAUDE.md", "GEMINI.md")))
}

func (b *builder) addUserFiles() {
	for _, file := range userFiles {
		if b.chance(file.percent) {
			b.instruction(file.name)
		}
	}
}

// instruction adds what a client may find under an instruction file's name: mostly text.
func (b *builder) instruction(name string) {
	switch roll := b.random.IntN(100); {
	case roll < 6:
		b.file(name, b.pick("", "\n \n", "<!-- {{mark}} -->\n"))
	case roll < 8:
		b.file(name+"/", "")
	case roll < 10:
		b.link(name, path.Join(path.Dir(name), "gone.md"))
	case roll < 18 && len(b.instructions) > 0:
		b.link(name, b.recentInstruction())
	case roll < 22:
		linked := b.pick(repo+"/docs/", "outside/") + b.fresh("linked") + ".md"
		b.file(linked, b.text(linked))
		b.link(name, linked)
	case roll < 26:
		b.file(name, "MARK[a text that several files share]\n")
	default:
		if b.add(section{name, b.encoding(), b.text(name)}) {
			b.instructions = append(b.instructions, name)
		}
	}
}

// recentInstruction favours a file in the same folder, as real repositories do.
func (b *builder) recentInstruction() string {
	return b.pick(b.instructions[max(0, len(b.instructions)-3):]...)
}

func (b *builder) encoding() string {
	if !b.chance(15) {
		return ""
	}
	return " | " + b.pick("crlf", "bom", "bom crlf", "no-eol", "latin-1", "utf-16-le bom")
}

// text is the body of an instruction file, and adds the files that it imports.
func (b *builder) text(name string) string {
	var text string
	if b.chance(10) {
		text = b.pick("---\ntitle: {{end}}\n---\n", "---\npaths: nowhere/**\napplyTo: nowhere/**\n---\n")
	}
	text += b.pick("{{mark}}\n", "{{mark}}\n", "# Café\n\n{{mark}}\n")
	for range 2 {
		if b.chance(22) {
			text += "\n" + b.importLine(name)
		}
	}
	if b.chance(25) {
		text += b.pick("\n{{end}}\n", "\n{{fill 300}}\n{{end}}\n", "\n<!-- {{end}} -->\n", "\nKept <!-- {{end}} --> inline.\n")
	}
	return text
}

// addOversizedFile adds at most one, so that no model's context overflows.
func (b *builder) addOversizedFile() {
	if !b.chance(22) {
		return
	}
	deepest := b.route[len(b.route)-1]
	choices := []struct {
		name string
		size int
	}{
		{path.Join(b.pick(b.launchChain()...), "AGENTS.md"), 32_600 + b.random.IntN(300)}, // about Codex's budget
		{path.Join(deepest, "GEMINI.md"), 70_000},                                         // over Gemini CLI's limit for a read
		{path.Join(deepest, "CLAUDE.local.md"), 160_000},                                  // over Claude Code's limit for a read
		{path.Join(b.cwd, "CLAUDE.local.md"), 4 << 20},                                    // over its limit for any file
	}
	chosen := choices[b.random.IntN(len(choices))]
	b.file(chosen.name, fmt.Sprintf("{{mark}}\n{{fill %d}}\n{{end}}\n", chosen.size))
	b.set("env", "COPILOT_MODEL=large-context")
	b.set("env", "COPILOT_PROVIDER_MAX_PROMPT_TOKENS=2000000")
}
