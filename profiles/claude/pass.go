package claude

import (
	"path"

	"github.com/ruletrace/ruletrace/profiles/internal/imports"
	"github.com/ruletrace/ruletrace/tracer"
	"github.com/ruletrace/ruletrace/tracer/snapshot"
	"github.com/ruletrace/ruletrace/tracer/words"
)

const maxFileSize = 4 << 20

// entry is a file that a pass came to, and what became of it so far.
type entry struct {
	tracer.Decision
	// name is the path by which the client knows the file: for a rule, the real one.
	name string
	// top is the name of the file whose imports led here, or name itself.
	top      string
	importer *entry
	// folder places it among the AGENTS.md files, at launch.
	folder string
	origin origin
	doc    *document // nil unless it loads
	// scope is set on a rule, or a rule's import, that has patterns.
	scope *tracer.Scope
}

func (e *entry) isImport() bool { return len(e.ImportedBy) > 0 }

// counts reports whether the client loads the file, as it does one that only ruletrace has left unread.
func (e *entry) counts() bool {
	return e.Status.Sent() || e.File.Kind == snapshot.Regular && (e.Status == tracer.Blocked || e.Cut != nil && e.Cut.Ours)
}

// source describes the top files of one place.
type source struct {
	origin origin
	rule   *tracer.Rule
	// reason says why such a file loads.
	reason string
	// base is the folder that patterns start from. It is "" outside a rules folder, where they have no effect.
	base string
	// added is a folder of --add-dir, whose links are no more trusted than the project's.
	added bool
}

// pass loads files, each real one once.
type pass struct {
	*client
	// lifted says that the user's approval lets imports and rule links leave the launch folder.
	lifted bool
	seen   map[string]*entry
	// before is what the pass had seen when it forked, which it shares and does not change.
	before map[string]*entry
}

func (c *client) newPass(lifted bool) *pass {
	return &pass{client: c, lifted: lifted, seen: map[string]*entry{}}
}

func (p *pass) earlier(realPath string) *entry {
	if e := p.seen[realPath]; e != nil {
		return e
	}
	return p.before[realPath]
}

func (p *pass) examine(place string, from source) snapshot.File {
	if from.added {
		return p.Files.Stat(place)
	}
	return p.Visit(place)
}

// loadNamed loads a file of a fixed name, if it is there.
func (p *pass) loadNamed(dir, name string, from source) []*entry {
	if name == localFile {
		from.origin = fromLocal
	}
	file := p.examine(snapshot.Child(dir, name), from)
	if file.Kind == snapshot.Absent {
		return nil
	}
	return p.load(p.Consider(file, from.origin.kind(), from.rule), file.Path, from)
}

func (p *pass) loadEach(dir string, names []string, from source) (entries []*entry) {
	for _, name := range names {
		entries = append(entries, p.loadNamed(dir, name, from)...)
	}
	return entries
}

// load gives a top file, then its imports.
func (p *pass) load(d tracer.Decision, name string, from source) []*entry {
	top := &entry{Decision: d, name: name, top: name, origin: from.origin}
	if first := p.earlier(d.File.Real); first != nil {
		if first.File.Path == d.File.Path && !first.isImport() {
			return nil // one folder in two roles, such as the home folder as the launch folder
		}
		top.Decision = repeated(d, first)
		return []*entry{top}
	}
	if p.hides(top) || !p.isReadable(top) {
		return []*entry{top}
	}
	p.parse(top, from, from.reason)
	if top.doc == nil || len(top.doc.mentions) == 0 {
		return []*entry{top}
	}
	root := &imports.Node{Decision: top.Decision}
	walk := &importWalk{pass: p, from: from, entries: map[*imports.Node]*entry{root: top}}
	imports.Walk(p.Launch, root, ruleImportOrder, walk)
	return walk.flatten(root)
}

func repeated(d tracer.Decision, first *entry) tracer.Decision {
	cause, how := first.At(0), ""
	switch {
	case first.isImport():
		cause = *first.Importer()
		how = ", as an import of " + cause.Path
	case first.Path != d.Path:
		how = ", as " + first.Path
	}
	d = d.Under(ruleImportOrder).CausedBy(cause).Skip(tracer.Shadowed, "Claude Code takes each file once, and has already come to this one%s.", how)
	if first.scope != nil {
		d.Reason += " There its paths count, so it is sent only for files that they match."
	}
	return d
}

// hides completes the decision on a file that a setting turns away.
func (p *pass) hides(e *entry) bool {
	if e.origin != fromManaged {
		if by := p.excludedBy(e.File.Path, e.name); by != nil {
			e.Decision = by.turnAway(e.Decision)
			return true
		}
	}
	if e.origin.inProject() {
		if by := p.deniedBy(e.File.Path, e.File.Real); by != nil {
			e.Decision = by.cite(e.Under(ruleReadDeny)).
				Skip(tracer.Excluded, "The rule %s of %s covers it, and that hides instruction files too.", by.value, by).
				WithFix("remove or narrow that rule")
			return true
		}
	}
	return false
}

// isReadable completes the decision on a file that cannot be loaded, going by its name, kind and size.
func (p *pass) isReadable(e *entry) bool {
	switch file := e.File; {
	case file.Kind == snapshot.Regular && !isTextType(e.name):
		e.Decision = e.Under(ruleTextExtensions).
			Skip(tracer.Excluded, "Claude Code loads only the file types on its list, and %s, which ends in %s, is not one.",
				path.Base(e.name), extension(e.name)).
			WithFix("give the file a name that ends in .md or .txt").
			Raise(tracer.Concern{ID: tracer.FindingImportDropped})
	case file.Outside:
		e.Decision = p.Failed(e.Decision, snapshot.ErrOutside)
	case file.Kind != snapshot.Regular:
		e.Decision, _, _ = p.Text(e.Decision)
	case file.Size > maxFileSize:
		e.Decision = e.Under(ruleSize).Skip(tracer.Limit, "Claude Code skips a file over %s bytes, and this one has %s.",
			words.Number(maxFileSize), words.Number(e.BytesAvailable)).WithFix("split the file")
		e.Cut = &tracer.Cut{Line: 1}
	default:
		return true
	}
	return false
}

// parse reads a file that nothing has turned away, and marks it seen.
func (p *pass) parse(e *entry, from source, reason string) {
	d, raw, ok := p.Text(e.Decision)
	if e.Decision = d; !ok {
		return
	}
	p.seen[d.File.Real] = e
	doc := tracer.Memo(p.Launch, documentKey(d.File.Real), func() *document { return parseDocument(raw) })
	isRule := from.base != ""
	switch {
	case doc.unscanned != nil:
		e.Decision = d.Under(ruleImportContext).OverOurLimit("%v", doc.unscanned)
	case doc.tooComplex != nil && isRule:
		e.Decision = d.Under(rulePathsValue).OverOurLimit("%v", doc.tooComplex)
	case doc.trimmed() == "" && doc.removed != "":
		e.Decision = d.Under(ruleComments).Skip(tracer.Empty, "It has no text besides its %s, which Claude Code removes.", doc.removed)
	case doc.trimmed() == "":
		e.Decision = d.Under(ruleComments).Skip(tracer.Empty, "It has no text.")
	default:
		e.doc, e.Decision = doc, doc.describe(d, reason, isRule)
		if isRule && doc.patterns != nil {
			e.scope, e.Decision = p.scope(doc, from.base), e.Under(rulePathsMatch)
		}
	}
	e.Stripped = doc.stripped
}

// describe decides that the file loads, and says what is lost or amiss.
func (doc *document) describe(d tracer.Decision, reason string, isRule bool) tracer.Decision {
	d.Status, d.BytesIncluded, d.Reason = tracer.Loaded, doc.bytes, reason
	if doc.removed != "" {
		d.Reason += " It is sent without its " + doc.removed + "."
	}
	if doc.patterns != nil && !isRule {
		d.Reason += " Its paths have no effect, because it was not reached from a rules folder."
	}
	if doc.warning != "" {
		d = d.Warn("%s", doc.warning).WithFix("%s", doc.fix)
	}
	if lost := doc.lost; lost != nil && isRule {
		message := "This rule seems meant for some files only, but " + lost.cause + ", so it loads whichever files are read."
		d.Reason += " " + message
		d = d.Under(rulePathsValue).WithFix("%s", lost.fix).
			Raise(tracer.Concern{ID: tracer.FindingScopeIgnored, At: d.At(lost.line), Message: message})
	}
	return d
}
