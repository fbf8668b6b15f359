package tracer

import (
	"path"
	"slices"
	"strings"

	"github.com/ruletrace/ruletrace/tracer/snapshot"
)

func instructionNames(registry []Profile, options []Option) []Name {
	var names []Name
	for _, profile := range registry {
		names = append(names, profile.Info().Names...)
	}
	for _, option := range options {
		if file := strings.TrimSpace(option.Value); option.Flag.NamesFiles && !strings.Contains(file, "/") {
			names = append(names, Name{File: file})
		}
	}
	return names
}

// lastBytesOf marks the bytes that such a file's name can end in, which rules most files out at a glance.
func lastBytesOf(names []Name) (marked [256]bool) {
	for _, name := range names {
		for _, spelling := range []string{name.File, strings.ToLower(name.File), strings.ToUpper(name.File)} {
			if spelling != "" {
				marked[spelling[len(spelling)-1]] = true
			}
		}
	}
	return marked
}

func (n Name) fits(file string) bool {
	if n.Tree && len(file) >= len(n.File) {
		file = file[len(file)-len(n.File):]
	}
	return len(file) == len(n.File) && (file == n.File || n.AnyCase && strings.EqualFold(file, n.File))
}

// Owner reports whether a file is named as some client names its instruction files, and gives the folder
// that it belongs to: the project's root for .claude/rules/go.md.
func (p *Project) Owner(dir, file string) (owner string, ok bool) {
	if file == "" || !p.lastBytes[file[len(file)-1]] {
		return "", false
	}
	for _, name := range p.names {
		if !name.fits(file) {
			continue
		}
		found := dir
		if name.Folder != "" {
			at := strings.LastIndex(dir+"/", "/"+name.Folder+"/")
			if at < 0 || !name.Tree && at+1+len(name.Folder) != len(dir) {
				continue
			}
			found = path.Clean("/" + dir[:at])
		}
		// The outer folder wins: .claude/CLAUDE.md belongs beside .claude.
		if snapshot.Within(p.Root, found) && (!ok || len(found) < len(owner)) {
			owner, ok = found, true
		}
	}
	return owner, ok
}

type ownedKey string

// InstructionFiles lists the files that belong to a folder and are named as some client names them,
// whether or not Git ignores them.
func (p *Project) InstructionFiles(owner string) []string {
	if known, ok := p.memo.Load(ownedKey(owner)); ok {
		return known.([]string)
	}
	var files []string
	for _, name := range p.names {
		files = p.collect(files, path.Join(owner, name.Folder), name)
	}
	slices.Sort(files)
	files = slices.Compact(files)
	p.memo.Store(ownedKey(owner), files)
	return files
}

func (p *Project) collect(files []string, dir string, name Name) []string {
	// A folder that cannot be listed is reported by the clients that look in it.
	entries, _ := p.Files.List(p.Files.Stat(dir))
	for _, e := range entries {
		switch {
		case e.Kind == snapshot.Directory && name.Tree:
			files = p.collect(files, snapshot.Child(dir, e.Name), name)
		case e.Kind != snapshot.Directory && name.fits(e.Name):
			files = append(files, snapshot.Child(dir, e.Name))
		}
	}
	return files
}
