package gemini

import (
	"maps"
	"path"
	"slices"
	"strings"

	"github.com/ruletrace/ruletrace/tracer"
	"github.com/ruletrace/ruletrace/tracer/snapshot"
)

const maxTargetSize = 20 << 20

// addition is what a read that succeeds brings from the folders on the way to one folder.
type addition struct {
	files []addedFile
	size  int // of the text that is appended to the result, wrappers included
	last  int // the index of the last file that has text
}

type addedFile struct {
	document
	spliced
	at int // where its text starts in the appended text
}

const (
	additionStart = "\n\n--- Newly Discovered Project Context ---\n"
	additionEnd   = "\n--- End Project Context ---"
)

func (c *client) Read(target *tracer.Target, r *tracer.Recorder) {
	added := c.additionFor(target.Resolved())
	if added == nil || len(added.files) == 0 {
		return
	}
	if stop := c.obstacle(target); stop != nil {
		for _, file := range added.files {
			if d := file.Decision; d.Status == tracer.Loaded || d.Status == tracer.Blocked {
				r.Add(stop(d))
			} else {
				r.Add(d)
			}
		}
		return
	}
	c.deliver(added, target, r)
}

// additionFor gives nil for a target outside the workspace.
func (c *client) additionFor(real *tracer.Target) *addition {
	nearest := ""
	for _, root := range c.roots {
		if real.Within(root) && len(root) > len(nearest) {
			nearest = root
		}
	}
	if nearest == "" {
		return nil
	}
	if c.global != "" {
		real.Within(c.global) // the walk stops there, which a sweep must learn
	}
	dir := real.Dir()
	if c.additions[dir] == nil {
		// The client also goes through the folders from nearest up, but it loaded their files at launch.
		c.additions[dir] = c.gather(slices.DeleteFunc(c.walk(nearest, dir), func(d string) bool { return d == nearest }))
	}
	return c.additions[dir]
}

func (c *client) gather(folders []string) *addition {
	const reason = "It lies on the way from the workspace folder to the file being read, so Gemini CLI adds it to the result of the read."
	added := &addition{}
	taken, listed := maps.Clone(c.loaded), map[string]bool{}
	for _, dir := range folders {
		for _, found := range c.lookIn(dir, false) {
			if place := found.file.Path; !listed[place] && c.loaded[found.file.ID()].File != place {
				listed[place] = true
				added.append(c.open(taken.claim(c.consider(found, tracer.KindProject, ruleRead, reason)), formatTree))
			}
		}
	}
	if added.size > 0 {
		added.size += len(additionEnd)
	}
	return added
}

func (a *addition) append(doc document) {
	file := addedFile{document: doc, spliced: doc.splice(readLimit)}
	if name := snapshot.ToOS(doc.File.Path); file.size > 0 {
		separator := "\n\n"
		if a.size == 0 {
			separator = additionStart
		}
		a.last, file.at = len(a.files), a.size+len(separator)+len("--- Context from: "+name+" ---\n")
		a.size = file.at + file.size + len("\n--- End of Context from: "+name+" ---")
	}
	a.files = append(a.files, file)
}

// obstacle gives what keeps a read of a target in the workspace from adding anything, or nil.
func (c *client) obstacle(target *tracer.Target) func(tracer.Decision) tracer.Decision {
	real := target.Resolved()
	fails := func(why string) func(tracer.Decision) tracer.Decision {
		return func(d tracer.Decision) tracer.Decision {
			d.Cause = nil
			return d.Under(ruleReadRefused).Skip(tracer.Excluded, "It would come with a read of the target, but %s.", why)
		}
	}
	// A sweep asks about every link and special file on its own, so their kind needs no Test.
	file := c.Files.Stat(target.Path)
	switch {
	case c.distrust != nil:
		return c.distrust.exclude
	case real.Passes(guarded(c.roots[slices.IndexFunc(c.roots, real.Within)])):
		return fails("Gemini CLI reads nothing in or named node_modules, .git, .env or gha-creds-*.json")
	case file.IsLink && !target.Folder && !snapshot.Within(c.Cwd, target.Real):
		return fails("Gemini CLI does not read a link that leads out of the launch folder")
	case !target.New && !target.Folder && file.Kind != snapshot.Regular:
		return fails("the target is not a file that can be read")
	}
	for _, spelling := range slices.Compact([]*tracer.Target{target, real}) {
		if match := c.ignores.match(spelling); match != nil {
			return match.exclude
		}
	}
	if real.Passes(oversized{c}) {
		return fails("Gemini CLI reads no file over 20 MiB")
	}
	return nil
}

// guarded is the test for the names below a workspace folder that the client's tools stay away from.
type guarded string

func (root guarded) In(dir string) (tracer.Cover, func(string) bool) {
	if below, _ := snapshot.Rel(string(root), dir); slices.ContainsFunc(strings.Split(below, "/"), isGuarded) {
		return tracer.CoverAll, nil
	}
	return tracer.CoverSome, isGuarded
}

func isGuarded(name string) bool {
	// What Windows would drop from a name is dropped on every system.
	name, _, _ = strings.Cut(name, ":")
	switch name = strings.ToLower(strings.TrimRight(name, " .")); name {
	case "node_modules", gitMarker, dotenvFile:
		return true
	case ".env.example", ".env.sample", ".env.template", ".env.dist":
		return false
	}
	return strings.HasPrefix(name, ".env.") || strings.HasPrefix(name, "gha-creds-") && path.Ext(name) == ".json"
}

// oversized is the test for a file that is too large to be read.
type oversized struct{ *client }

func (o oversized) In(dir string) (tracer.Cover, func(string) bool) {
	return tracer.CoverSome, func(name string) bool { return o.Files.Stat(snapshot.Child(dir, name)).Size > maxTargetSize }
}
