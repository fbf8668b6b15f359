package claude

import (
	"path"
	"slices"

	"github.com/ruletrace/ruletrace/tracer/snapshot"
)

// reads keeps the work that reads share. A batch is what one place offers, in order.
type reads struct {
	// outer is the scoped rules of the managed and the user's folders, and above those of the chain.
	outer, above *stage
	plans        map[planKey]*plan
}

// stage is the batches of one step, and the files that the pass saw in it.
type stage struct {
	batches [][]*entry
	seen    map[string]*entry
}

// plan is all that a read in one folder can add.
type plan struct {
	batches [][]*entry
	agents  []*entry
}

type planKey struct {
	dir string
	// worktree is the .claude/worktrees/NAME that holds the target, or "".
	worktree string
}

func (c *client) prepareReads() {
	c.plans = map[planKey]*plan{}
	p := c.newPass(false)
	c.outer = &stage{seen: p.seen}
	if c.managedDir != "" {
		c.outer.batches = p.scopedRules(c.outer.batches, path.Join(c.managedDir, rulesDir), source{origin: fromManaged, base: c.Cwd})
	}
	if c.userDir != "" {
		c.outer.batches = p.scopedRules(c.outer.batches, path.Join(c.userDir, "rules"), source{origin: fromUser, base: c.Cwd})
	}
	p = c.afterOuter()
	c.above = &stage{batches: p.chainRules(), seen: p.seen}
}

func (c *client) afterOuter() *pass {
	p := c.newPass(false)
	p.before = c.outer.seen
	return p
}

// scopedRules adds the batches of a folder that the launch has been through: any new failure, and the scoped rules.
func (p *pass) scopedRules(batches [][]*entry, folder string, from source) [][]*entry {
	plain, scoped := splitRules(p.loadRules(folder, from))
	failed := slices.DeleteFunc(plain, func(e *entry) bool { return e.Status.Sent() })
	return p.addBatch(p.addBatch(batches, failed), scoped)
}

func (p *pass) chainRules() (batches [][]*entry) {
	for _, dir := range p.chain {
		if !p.inMainOnly(dir) && !p.isHomeAbove(dir) {
			batches = p.scopedRules(batches, snapshot.Child(dir, rulesDir), source{base: dir})
		}
	}
	return batches
}

// addBatch leaves out what the launch has sent. It goes by name, so a link to such a file is sent again.
func (c *client) addBatch(batches [][]*entry, entries []*entry) [][]*entry {
	entries = slices.DeleteFunc(c.undecided(entries), func(e *entry) bool { return c.sent.byName[e.name] != nil })
	if len(entries) == 0 {
		return batches
	}
	return append(batches, entries)
}

func (c *client) planFor(key planKey) *plan {
	known := c.plans[key]
	switch {
	case known != nil:
	case key.dir != c.Cwd && !c.holdsInstructions(key.dir):
		known = c.planFor(planKey{path.Dir(key.dir), key.worktree})
	default:
		known = c.makePlan(key)
	}
	c.plans[key] = known
	return known
}

func (c *client) holdsInstructions(dir string) bool {
	return slices.ContainsFunc([]string{claudeFile, agentsFile, dotClaude, localFile}, func(name string) bool {
		return c.Files.Stat(snapshot.Child(dir, name)).Kind != snapshot.Absent
	})
}

// skips reports whether dir is one of the three folders of .claude/worktrees/NAME.
func (k planKey) skips(dir string) bool {
	return k.worktree != "" && snapshot.Within(dir, k.worktree) && snapshot.Within(path.Dir(path.Dir(k.worktree)), dir)
}

func (c *client) makePlan(key planKey) *plan {
	below := snapshot.Chain(c.Cwd, key.dir)[1:]
	p := c.afterOuter()
	batches := slices.Clone(c.outer.batches)
	for _, dir := range below {
		if !key.skips(dir) {
			batches = p.nestedFiles(batches, dir)
		}
	}
	if sharesFiles(p.seen, c.above.seen) {
		batches = append(batches, p.chainRules()...)
	} else {
		batches = append(batches, c.above.batches...)
	}
	return &plan{batches: batches, agents: c.nestedAgents(below)}
}

func sharesFiles(few, many map[string]*entry) bool {
	for file := range few {
		if many[file] != nil {
			return true
		}
	}
	return false
}

func (p *pass) nestedFiles(batches [][]*entry, dir string) [][]*entry {
	when := "when Claude Code reads a file in or below " + p.Show(dir) + "."
	entries := p.loadEach(dir, claudeNames, source{rule: ruleLazyOrder, reason: "It loads " + when})
	if resolved := p.Files.Stat(dir).Real; resolved != dir {
		// The launch may have sent a linked folder's own files under the folder's real path.
		entries = slices.DeleteFunc(entries, func(e *entry) bool {
			return !e.isImport() && p.sent.byName[resolved+e.name[len(dir):]] != nil
		})
	}
	plain, scoped := splitRules(p.loadRules(snapshot.Child(dir, rulesDir), source{base: dir, reason: "A rule that paths does not narrow loads " + when}))
	entries = append(entries, plain...)
	excuseDropped(entries)
	return p.addBatch(p.addBatch(batches, entries), scoped)
}
