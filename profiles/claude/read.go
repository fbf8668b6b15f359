package claude

import (
	"slices"
	"strings"

	"github.com/ruletrace/ruletrace/tracer"
)

func (c *client) Read(target *tracer.Target, r *tracer.Recorder) {
	if c.allOff != nil {
		return
	}
	if c.plans == nil {
		c.prepareReads()
	}
	if why := c.obstacleTo(target); why != nil {
		for _, batch := range c.planFor(planKey{dir: c.Cwd}).batches {
			for _, e := range batch {
				if e.scope != nil {
					d := why.apply(e.Decision, tracer.NoMatch)
					d.Scope = e.scope
					r.Add(d)
				}
			}
		}
	} else {
		for _, batch := range c.planFor(c.keyOf(target)).batches {
			c.sendBatch(batch, target, r)
		}
	}
	if c.readsOff != nil || !c.readsAgents() || !target.Within(c.Cwd) || c.targetDeniedBy(target) != nil {
		return
	}
	for _, e := range c.planFor(c.keyOf(target)).agents {
		switch {
		case !e.Status.Sent():
			r.Add(e.Decision)
		case target.Is(e.name):
			r.Add(beingRead(e.Decision))
		default:
			sendNestedAgents(e, r)
		}
	}
}

// obstacle is why reading a target adds no CLAUDE file and no rule.
type obstacle struct {
	rule        *tracer.Rule
	reason, fix string
	cause       *tracer.Location
}

func (o *obstacle) apply(d tracer.Decision, status tracer.Status) tracer.Decision {
	d = d.Under(o.rule)
	d.Status, d.BytesIncluded, d.Reason, d.Fix, d.Cause = status, 0, o.reason, o.fix, o.cause
	return d
}

func (c *client) obstacleTo(target *tracer.Target) *obstacle {
	if off := c.readsOff; off != nil {
		return &obstacle{ruleEnvSwitches, off.String() + " is on, so reading a file adds nothing.", "unset " + off.name, off.at}
	}
	if !slices.ContainsFunc(c.workDirs, target.Within) || !slices.ContainsFunc(c.workDirs, target.Resolved().Within) {
		where := "The target is outside"
		if target.Within(c.Cwd) {
			where = "The target leads through a link out of"
		}
		return &obstacle{
			rule: ruleTargetLocation, reason: where + " the launch folder (" + c.Show(c.Cwd) + "), so reading it adds nothing.",
			fix: "launch Claude Code in a folder that holds the target",
		}
	}
	if by := c.targetDeniedBy(target); by != nil {
		reason := "The rule " + by.value + " of " + by.String() + " forbids reading the target, so nothing is added for it."
		return &obstacle{ruleReadDeny, reason, "remove or narrow that rule", by.at}
	}
	return nil
}

// asSeenFrom gives the target as spelled or, if that is outside dir, by its real path.
func asSeenFrom(dir string, target *tracer.Target) *tracer.Target {
	if target.Path == target.Real || target.Within(dir) {
		return target
	}
	return target.Resolved()
}

func (c *client) keyOf(target *tracer.Target) planKey {
	if target = asSeenFrom(c.Cwd, target); !target.Within(c.Cwd) {
		return planKey{dir: c.Cwd}
	}
	key := planKey{dir: target.Dir()}
	if target.Passes(inWorktree(c.Cwd)) {
		_, key.worktree, _ = cutWorktree(c.Cwd, key.dir)
	}
	return key
}

func (c *client) sendBatch(batch []*entry, target *tracer.Target, r *tracer.Recorder) {
	open := batch[0].scope != nil && severalMatch(batch, target)
	for _, e := range batch {
		if e.scope != nil && asSeenFrom(e.base(), target).Skips(e.scope) {
			continue
		}
		d := e.Decision
		if e.scope != nil {
			d = judge(e, target)
			d.Unordered = open && d.Status.Sent()
		}
		switch {
		case !d.Status.Sent():
			r.Add(d)
		case target.Is(e.name):
			r.Add(beingRead(d))
		default:
			sendOnRead(d, e.doc, r)
		}
	}
}

// severalMatch reports whether more than one rule file of a folder applies, which leaves their order open.
func severalMatch(scoped []*entry, target *tracer.Target) bool {
	first := ""
	for _, e := range scoped {
		if e.top != first && asSeenFrom(e.base(), target).Passes(e.scope.Test) {
			if first != "" {
				return true
			}
			first = e.top
		}
	}
	return false
}

func (e *entry) base() string { return e.scope.Test.(*pathTest).base }

func judge(e *entry, target *tracer.Target) tracer.Decision {
	d := asSeenFrom(e.base(), target).Judge(e.Decision, e.scope, e.doc.bytes)
	if !d.Status.Sent() && d.Fix == "" &&
		slices.ContainsFunc(e.doc.patterns, func(p pattern) bool { return strings.HasPrefix(p.text, "./") }) {
		d.Fix = "remove the ./ from its patterns, which never match with it"
	}
	return d
}

func beingRead(d tracer.Decision) tracer.Decision {
	d.Unordered = false
	return d.Under(ruleLazyOrder).Skip(tracer.Shadowed, "It is the file being read, so the model gets it as the result of the read instead.")
}
