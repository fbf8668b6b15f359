package layout

import (
	"path"
	"slices"
)

var folderNames = [][]string{
	{"apps", "packages", "src", "Services"},
	{"web", "api", "Core", "lib.v2"},
	{"src", "ui", "internal", ".config"},
	{"deep", "v1", "generated", "node_modules"},
}

func (b *builder) chooseFolders() {
	trunk := []string{repo}
	for _, names := range folderNames[:2+b.random.IntN(len(folderNames)-1)] {
		trunk = append(trunk, path.Join(trunk[len(trunk)-1], b.pick(names...)))
	}
	b.route, b.aside, b.cwd = trunk, path.Join(repo, "tools"), repo
	if b.chance(60) {
		b.cwd = trunk[1+b.random.IntN(len(trunk)-2)]
	}
	folder := trunk[len(trunk)-1]
	switch roll := b.random.IntN(100); {
	case roll < 20 && b.cwd != repo:
		// A sibling, whose name may start with the launch folder's.
		sibling := b.pick(b.cwd+"-admin", path.Join(path.Dir(b.cwd), "other"))
		folder = path.Join(sibling, "src")
		b.route = append(trunk[:slices.Index(trunk, b.cwd)+1], sibling, folder)
	case roll < 30:
		folder = b.pick(trunk...)
	case roll < 42:
		shortcut := path.Join(b.cwd, "shortcut")
		b.link(shortcut, folder)
		b.add(section{name: path.Join(folder, "README"), body: "Reached through a link.\n"})
		folder = shortcut
	}
	b.target = path.Join(folder, b.pick("a.ts", "a.ts", "Page.tsx", "users.test.ts", "main.py", "my file.go"))
}

// launchChain lists the folders from repo down to the launch folder.
func (b *builder) launchChain() []string { return b.route[:slices.Index(b.route, b.cwd)+1] }

const gitHead = "ref: refs/heads/main\n"

func (b *builder) addRepositories() {
	if b.chance(8) {
		b.set("git", "no")
		return
	}
	if b.chance(10) {
		b.file(path.Join(b.pick(b.launchChain()...), ".gitignore"), b.pick("*.md", "generated/", "*.ts", "CLAUDE.local.md")+"\n")
	}
	if !b.chance(35) {
		return
	}
	inner := path.Join(b.pick(b.route[1:]...), ".git")
	switch b.pick("repository", "submodule", "worktree", "empty", "broken") {
	case "repository":
		b.gitFolder(inner)
	case "submodule":
		const module = repo + "/.git/modules/inner"
		b.gitFolder(module)
		b.file(inner, "gitdir: "+relative(path.Dir(inner), module)+"\n")
	case "worktree":
		const admin = repo + "/.git/worktrees/inner"
		b.file(admin+"/HEAD", gitHead)
		b.file(admin+"/commondir", "../..\n")
		b.file(admin+"/gitdir", absolute(inner)+"\n")
		b.file(inner, "gitdir: "+absolute(admin)+"\n")
	case "empty":
		b.file(inner+"/", "")
	case "broken":
		b.file(inner, "gitdir: ../gone\n")
	}
}

func (b *builder) gitFolder(name string) {
	b.file(name+"/HEAD", gitHead)
	b.file(name+"/objects/", "")
	b.file(name+"/refs/", "")
}
