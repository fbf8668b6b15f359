package gemini

import (
	"cmp"
	"errors"
	"io/fs"
	"path"
	"slices"
	"strconv"
	"strings"

	"github.com/ruletrace/ruletrace/profiles/internal/chars"
	"github.com/ruletrace/ruletrace/profiles/internal/jsonfile"
	"github.com/ruletrace/ruletrace/tracer"
	"github.com/ruletrace/ruletrace/tracer/snapshot"
)

const memoryIndex = "MEMORY.md"

// slugStores are the folders in which the client keeps one folder for each project.
var slugStores = []string{"tmp", "history"}

// privateFiles lists the notes that the client keeps for this launch folder, outside the project.
func (c *client) privateFiles() []tracer.Decision {
	const reason = "It is your private memory for this launch folder, which Gemini CLI keeps outside the project."
	if c.slug = slugOf(c.Cwd); c.global == "" {
		return nil
	}
	c.slug = c.findSlug()
	dir := path.Join(c.global, "tmp", c.slug, "memory")
	var tier []tracer.Decision
	index := c.Visit(path.Join(dir, memoryIndex))
	if index.Kind != snapshot.Absent {
		tier = append(tier, c.consider(candidate{file: index}, tracer.KindUser, rulePrivate, reason))
	}
	_, err := c.Files.Read(index)
	indexed := index.Exists() && !errors.Is(err, fs.ErrPermission)
	for _, found := range c.lookIn(dir, true) {
		if found.file.Path == index.Path {
			continue
		}
		d := c.consider(found, tracer.KindUser, rulePrivate, reason)
		if indexed {
			tier[0].SelectedOver = append(tier[0].SelectedOver, d.Path)
			d = d.CausedBy(tier[0].At(0)).Skip(tracer.Shadowed, "Where private memory has a %s, Gemini CLI sends that file alone.", memoryIndex).
				WithFix("move this text into %s", tier[0].Path)
		}
		tier = append(tier, d)
	}
	return tier
}

func (c *client) findSlug() string {
	registry, _ := jsonfile.Parse(c.peekText(path.Join(c.global, "projects.json")), jsonfile.Dialect{})
	mine, given := "", map[string]bool{}
	for _, entry := range registry.Get("projects").Items {
		if c.isLaunchFolder(entry.Key) {
			mine = entry.Text
		} else {
			given[entry.Text] = true
		}
	}
	if mine != "" && !c.ownedByAnother(mine) {
		return mine
	}
	for _, store := range slugStores {
		dir := path.Join(c.global, store)
		view := c.peek(dir)
		entries, _ := view.List(view.Stat(dir)) // a store that cannot be listed offers no slug
		for _, entry := range entries {
			if c.isLaunchFolder(c.owner(store, entry.Name)) {
				return entry.Name
			}
		}
	}
	slug := c.slug
	for n := 1; given[slug] || c.ownedByAnother(slug); n++ {
		slug = c.slug + "-" + strconv.Itoa(n)
	}
	return slug
}

func (c *client) owner(store, slug string) string {
	return chars.TrimJS(c.peekText(path.Join(c.global, store, slug, ".project_root")))
}

func (c *client) ownedByAnother(slug string) bool {
	return slices.ContainsFunc(slugStores, func(store string) bool {
		owner := c.owner(store, slug)
		return owner != "" && !c.isLaunchFolder(owner)
	})
}

func (c *client) isLaunchFolder(written string) bool {
	return c.folded(path.Clean(snapshot.FromOS(written))) == c.folded(c.Cwd)
}

// peekText reads a file of the client's own bookkeeping, which counts as absent if it cannot be read.
func (c *client) peekText(place string) string {
	view := c.peek(place)
	text, _ := view.Read(view.Stat(place))
	return text
}

func slugOf(dir string) string {
	parts := strings.FieldsFunc(strings.ToLower(path.Base(dir)), func(r rune) bool { return !chars.IsAlphanumeric(r) })
	return cmp.Or(strings.Join(parts, "-"), "project")
}
