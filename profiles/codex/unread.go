package codex

import (
	"path"
	"slices"

	"github.com/ruletrace/ruletrace/tracer"
	"github.com/ruletrace/ruletrace/tracer/snapshot"
	"github.com/ruletrace/ruletrace/tracer/words"
)

func (c *client) Unread(file snapshot.File, owner string, _ *tracer.Target) tracer.Decision {
	d := c.Consider(file, tracer.KindProject, ruleRootToCwd)
	inFolder := path.Dir(file.Path) == owner
	switch fallbacks := c.ifTrusted.fallbacks; {
	case inFolder && !slices.Contains(c.names, file.Name()) && fallbacks != nil && fallbacks.from != nil && slices.Contains(fallbacks.value, file.Name()):
		d = d.Under(ruleConfigTrust).CausedBy(fallbacks.from.at(keyFallbacks))
		d.Confidence = tracer.HostDependent
		return d.Skip(tracer.NotRead, "%s makes this a fallback name, but only for users who trust the project.", fallbacks.from.file.Path)
	case !inFolder || !slices.Contains(c.names, file.Name()):
		d = d.Under(ruleOnePerFolder).Skip(tracer.NotRead, "Codex opens no names but %s, and follows no imports.", words.List(c.names, len(c.names)))
		if inFolder && snapshot.Within(owner, c.Cwd) && c.choose(owner).chosen == nil {
			return d.WithFix("make %s a link to this file", c.Show(path.Join(owner, agentsFile)))
		}
		return d
	case snapshot.Within(owner, c.root):
		return d.Under(ruleProjectRoot).Skip(tracer.NotRead, "It lies above Codex's project root, %s.", c.Show(c.root))
	}
	return d.Skip(tracer.NotRead, "Codex reads only the folders from the root down to the launch folder, and %s is not among them.", c.Show(owner)).
		WithFix("launch Codex in %s, or set up ruletrace hook", c.Show(owner))
}
