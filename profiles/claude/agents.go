package claude

import (
	"path"
	"slices"
	"strings"

	"github.com/ruletrace/ruletrace/tracer"
	"github.com/ruletrace/ruletrace/tracer/snapshot"
)

// sentFiles is what the plugin compares an AGENTS.md with.
type sentFiles struct {
	byName, byText map[string]*entry
}

func (s *sentFiles) add(e *entry) {
	if !e.Status.Sent() {
		return
	}
	if s.byName == nil {
		s.byName, s.byText = map[string]*entry{}, map[string]*entry{}
	}
	s.byName[e.name] = e
	if text := e.doc.trimmed(); e.origin.inProject() && s.byText[text] == nil {
		s.byText[text] = e
	}
}

// withoutSent leaves out the entries that have been sent, and shadows those whose text has.
func (s *sentFiles) withoutSent(entries []*entry) []*entry {
	entries = slices.DeleteFunc(entries, func(e *entry) bool { return s.byName[e.name] != nil })
	for _, e := range entries {
		if !e.Status.Sent() {
			continue
		}
		if twin := s.byText[e.doc.trimmed()]; twin != nil {
			e.Decision = e.Under(ruleAgentsDuplicates).CausedBy(twin.At(0)).
				Skip(tracer.Shadowed, "%s has the same text, so Claude Code does not send it again.", twin.Path)
		}
	}
	return entries
}

// tryFile tells what would become of a project file if the client came to it first.
func (c *client) tryFile(file snapshot.File) *entry {
	e := &entry{Decision: c.Consider(file, tracer.KindProject, ruleStartupOrder), name: file.Path}
	if p := c.newPass(false); !p.hides(e) && p.isReadable(e) {
		p.parse(e, source{}, "")
	}
	return e
}

// claudeFilesIn lists the CLAUDE files of a folder that would load.
func (c *client) claudeFilesIn(dir string) []*entry {
	var found []*entry
	for _, name := range claudeNames {
		if file := c.Files.Stat(snapshot.Child(dir, name)); file.Kind == snapshot.Regular {
			if e := c.tryFile(file); e.counts() {
				found = append(found, e)
			}
		}
	}
	return found
}

// findAgentsOff looks for a CLAUDE file of the chain that loads, or would but for having come by another way.
func (c *client) findAgentsOff(entries []*entry) *entry {
	for _, e := range entries {
		inChain := func(dir string) bool {
			rel, _ := snapshot.Rel(dir, e.File.Path)
			return slices.Contains(claudeNames, rel)
		}
		if e.Kind == tracer.KindProject && slices.ContainsFunc(c.chain, inChain) &&
			(e.counts() || e.Status == tracer.Shadowed && c.globalFiles[e.File.Real] == nil && c.tryFile(e.File).counts()) {
			return e
		}
	}
	return nil
}

func (c *client) agentsSource(where string) source {
	if c.mode == both {
		return source{rule: ruleAgentsMode, reason: c.modeFrom.String() + " has Claude Code read AGENTS.md files beside CLAUDE files."}
	}
	return source{rule: ruleAgentsFallback, reason: "No CLAUDE file loads " + where + ", so Claude Code reads AGENTS.md instead."}
}

// withAgents puts each AGENTS.md of the chain, and each of its imports, before the first project file of a deeper folder.
func (c *client) withAgents(entries []*entry) []*entry {
	if c.agentsOffBy = c.findAgentsOff(entries); !c.readsAgents() {
		return entries
	}
	p, from := c.pluginPass(), c.agentsSource("at or above the launch folder")
	var added []*entry
	for _, dir := range c.chain {
		if !c.inMainOnly(dir) {
			added = append(added, p.loadEach(dir, agentsNames, from)...)
		}
	}
	added = c.sent.withoutSent(c.undecided(added))
	c.remember(added)
	for _, e := range entries {
		e.folder = e.headFolder()
	}
	for _, e := range added {
		e.folder = folderOf(e.top)
		at := slices.IndexFunc(entries, func(other *entry) bool {
			return other.origin.inProject() && other.Status.Sent() && other.folder != e.folder && snapshot.Within(e.folder, other.folder)
		})
		if at < 0 {
			at = len(entries)
		}
		entries = slices.Insert(entries, at, e)
	}
	return entries
}

// headFolder is the folder that an entry speaks for. An import takes that of its top file, but the plugin
// can follow the importers only as far as a scoped one, which is not sent with it.
func (e *entry) headFolder() string {
	for e.importer != nil {
		if e = e.importer; e.scope != nil {
			break
		}
	}
	return folderOf(e.name)
}

// pluginPass takes the managed and the user's CLAUDE.md as seen, so that a link to either is not followed.
func (c *client) pluginPass() *pass {
	p := c.newPass(c.approved)
	p.before = c.globalFiles
	return p
}

// undecided leaves out the failures that the launch has reported already.
func (c *client) undecided(entries []*entry) []*entry {
	return slices.DeleteFunc(entries, func(e *entry) bool { return !e.Status.Sent() && c.decided[e.route()] })
}

// nestedAgents gives the AGENTS.md files that a read adds from these folders. The plugin looks for itself: it
// knows of the CLAUDE files there, but not of the rules that the same read adds.
func (c *client) nestedAgents(below []string) []*entry {
	if !c.readsAgents() {
		return nil
	}
	from := c.agentsSource("in its folder, or at or above the launch folder")
	agents, claudes := c.pluginPass(), c.pluginPass()
	var entries []*entry
	var nested sentFiles
	for _, dir := range below {
		claimed := false
		for _, e := range claudes.loadEach(dir, claudeNames, from) {
			claimed = claimed || e.counts()
			nested.add(e)
		}
		// The files of a folder that a CLAUDE file claims are not sent, but count as seen.
		if found := agents.loadEach(dir, agentsNames, from); c.mode == both || !claimed {
			entries = append(entries, found...)
		}
	}
	return nested.withoutSent(c.sent.withoutSent(c.undecided(entries)))
}

// folderOf is the folder that a file speaks for, as the AGENTS.md plugin tells it from the file's name.
func folderOf(name string) string {
	if at := strings.LastIndex(name, "/"+dotClaude+"/"); at >= 0 {
		return path.Clean("/" + name[:at])
	}
	return path.Dir(name)
}
