package layout

import (
	"fmt"
	"path"
	"strings"
)

// importContexts are the places where the clients disagree on whether an @ starts an import.
var importContexts = []string{
	"See @%s for more.\n", "See @%s.\n", "(@%s)\n", "@%s#part\n", "mail@%s\n", "**@%s**\n", "# Read @%s\n",
	"- @%s\n", "1. Read @%s first\n", "- Run ` @%s ` often\n", "> @%s\n", "[ @%s ](https://example.com)\n",
	"`@%s`\n", "```\n@%s\n```\n", "~~~\n@%s\n~~~\n", "    @%s\n", "<!-- @%s -->\n", "<div>\n@%s\n</div>\n",
}

// importLine returns a line that names a file from importer, and adds that file.
func (b *builder) importLine(importer string) string {
	folder := path.Dir(importer)
	imported := b.imported(importer)
	written := relative(folder, imported)
	switch {
	case b.chance(8):
		written = absolute(imported)
	case within(imported, "home") && b.chance(60):
		written = "~/" + relative("home", imported)
	case !strings.HasPrefix(written, "../") && b.chance(40):
		written = "./" + written
	}
	if b.chance(55) {
		return "@" + written + "\n"
	}
	return fmt.Sprintf(b.pick(importContexts...), written)
}

func (b *builder) imported(importer string) string {
	folder := path.Dir(importer)
	name := path.Join(folder, b.pick("", "docs"), b.fresh("part")+b.pick(".md", ".md", ".md", ".txt", ".mdc", ""))
	switch b.pick("near", "near", "near", "root", "outside", "instruction", "chain", "cycle", "link", "missing") {
	case "near":
		b.add(section{name, b.encoding(), "{{mark}}\n"})
	case "root":
		name = repo + "/docs/" + b.pick("style.md", "testing.md")
		b.plain(name)
	case "outside":
		name = b.pick("outside/shared.md", "home/notes.md")
		b.plain(name)
	case "instruction":
		if len(b.instructions) > 0 {
			name = b.recentInstruction()
		}
	case "chain":
		// The clients stop after four, five and eight hops.
		b.chain(name, 1+b.random.IntN(9), "")
	case "cycle":
		b.chain(name, b.random.IntN(2), b.pick(importer, name))
	case "link":
		linked := b.pick(repo+"/docs/", "outside/") + b.fresh("real") + ".md"
		b.chain(linked, 1, "")
		b.link(name, linked)
	}
	return name
}

// chain adds name and hops more files, each importing the next. The last imports back, if that is set.
func (b *builder) chain(name string, hops int, back string) {
	next := back
	if hops > 0 {
		next = path.Join(path.Dir(name), b.fresh("hop")+".md")
		defer b.chain(next, hops-1, back)
	}
	if next == "" {
		b.plain(name)
		return
	}
	b.file(name, "{{mark}}\n\n@"+relative(path.Dir(name), next)+"\n\n{{end}}\n")
}
