package gemini

import (
	"cmp"
	"math"
	"path"
	"slices"
	"strings"

	"github.com/ruletrace/ruletrace/profiles/internal/chars"
	"github.com/ruletrace/ruletrace/profiles/internal/imports"
	"github.com/ruletrace/ruletrace/tracer"
	"github.com/ruletrace/ruletrace/tracer/snapshot"
)

// document is a context file and its imports.
type document struct {
	tracer.Decision
	*expansion
}

// expansion is what a file's imports lead to. It is the same wherever the client was launched, and is shared.
type expansion struct {
	format importFormat
	// nodes are the file and then its imports, less the prose. There are none if the file was not read.
	nodes      []*imports.Node
	insertions map[*imports.Node][]insertion // by importer
}

// insertion is what takes the place of one mention in the tree format: a file, or else a fixed text.
type insertion struct {
	imports.Mention
	file *imports.Node
	text string
}

type expansionKey struct {
	file, root string
	format     importFormat
}

// open reads a considered context file, unless its decision is complete already.
func (c *client) open(d tracer.Decision, format importFormat) document {
	if d.Status != "" {
		return document{d, &expansion{}}
	}
	d, raw, ok := c.Text(d)
	if !ok {
		return document{d.Under(ruleNoFiltering), &expansion{}}
	}
	parsed := c.parse(d.File, raw)
	if parsed.blank {
		d = d.Under(ruleNoFiltering).Skip(tracer.Empty, "It has no text.")
	} else {
		d = d.Load(len(raw), "%s", d.Reason)
	}
	key := expansionKey{d.File.Path, c.Files.Stat(c.boundary(path.Dir(d.File.Path))).Real, format}
	expand := func() *expansion { return c.followImports(&imports.Node{Decision: d, Text: parsed.text}, key) }
	if c.IncludeUser {
		// What may be read then differs from one launch to the next.
		return document{d, expand()}
	}
	return document{d, tracer.Memo(c.Launch, key, expand)}
}

func (c *client) followImports(top *imports.Node, key expansionKey) *expansion {
	im := &importer{
		client: c, format: key.format, root: key.root,
		ofUser:  c.IncludeUser && !snapshot.Within(c.Root, top.Decision.File.Real),
		emitted: map[string]tracer.Location{}, comments: map[*imports.Node]string{},
	}
	rule := ruleImportTree
	if key.format == formatFlat {
		rule = ruleImportFlat
	}
	imports.Walk(c.Launch, top, rule, im)
	e := &expansion{key.format, slices.Collect(top.All()), map[*imports.Node][]insertion{}}
	for _, n := range e.nodes {
		for _, child := range n.Children {
			in := insertion{Mention: child.Mention, text: cmp.Or(im.comments[child], "@"+child.Mention.Path)}
			if wasRead(child) {
				in.file = child
			}
			e.insertions[n] = append(e.insertions[n], in)
		}
		n.Children = nil // the expansion is kept, and prose may be most of these
	}
	return e
}

// decisions lists the file's decision and then its imports', in step with nodes.
func (doc document) decisions() []tracer.Decision {
	decisions := append(make([]tracer.Decision, 0, 1+len(doc.nodes)), doc.Decision)
	for _, n := range doc.nodes[min(1, len(doc.nodes)):] {
		decisions = append(decisions, n.Decision)
	}
	return decisions
}

// text is what the model gets for the file.
func (e *expansion) text() string {
	if e.format == formatFlat {
		return e.flatText()
	}
	return e.splice(math.MaxInt).head
}

func wasRead(n *imports.Node) bool {
	return n.Decision.Status == tracer.Loaded || n.Decision.Status == tracer.Empty
}

func (e *expansion) flatText() string {
	var blocks []string
	for _, n := range e.nodes {
		if !wasRead(n) {
			continue
		}
		name := n.Decision.File.Path
		if n.Depth == 0 {
			name = path.Dir(name)
		}
		name = snapshot.ToOS(name)
		blocks = append(blocks, "--- File: "+name+" ---\n"+chars.TrimJS(n.Text)+"\n--- End of File: "+name+" ---")
	}
	return strings.Join(blocks, "\n\n")
}

// spliced is a file's text in the tree format, trimmed, with the place of each file in it.
type spliced struct {
	head   string // as much of the text as was asked for
	size   int
	pieces map[*imports.Node][]piece
}

// piece says that from the offset at, the text holds a file's own bytes from start up to end. A mention
// counts as a byte of its file that arrives with the first byte of what replaces it.
type piece struct {
	at, start, end int
	mention        bool
}

type splicer struct {
	spliced
	insertions map[*imports.Node][]insertion
	out        strings.Builder
	keep       int
}

// splice measures the whole text, and keeps the first bytes of it.
func (e *expansion) splice(keep int) spliced {
	if len(e.nodes) == 0 {
		return spliced{}
	}
	top := e.nodes[0]
	end := len(strings.TrimRightFunc(top.Text, chars.IsJSSpace))
	start := end - len(chars.TrimJS(top.Text))
	if len(e.insertions) == 0 {
		return spliced{top.Text[start:end], end - start, map[*imports.Node][]piece{top: {{start: start, end: end}}}}
	}
	s := splicer{spliced: spliced{pieces: map[*imports.Node][]piece{}}, insertions: e.insertions, keep: keep}
	s.file(top, start, end)
	s.head = s.out.String()
	return s.spliced
}

func (s *splicer) file(n *imports.Node, start, end int) {
	for _, in := range s.insertions[n] {
		s.own(n, start, in.Start)
		s.place(n, piece{s.size, in.Start, in.End, true})
		if start = in.End; in.file == nil {
			s.write(in.text)
			continue
		}
		s.write("<!-- Imported from: " + in.Path + " -->\n")
		s.file(in.file, 0, len(in.file.Text))
		s.write("\n<!-- End of import from: " + in.Path + " -->")
	}
	s.own(n, start, max(start, end))
}

func (s *splicer) own(n *imports.Node, start, end int) {
	s.place(n, piece{at: s.size, start: start, end: end})
	s.write(n.Text[start:end])
}

func (s *splicer) place(n *imports.Node, p piece) {
	if p.at < readLimit { // no cut comes later
		s.pieces[n] = append(s.pieces[n], p)
	}
}

func (s *splicer) write(text string) {
	s.out.WriteString(text[:min(len(text), s.keep-s.out.Len())])
	s.size += len(text)
}

// kept gives the offset in a file's own text up to which it arrives, if only the first size bytes of all do.
func (s spliced) kept(n *imports.Node, size int) int {
	for _, p := range slices.Backward(s.pieces[n]) {
		switch {
		case p.at >= size:
		case p.mention:
			return p.end
		default:
			return min(p.end, p.start+size-p.at)
		}
	}
	return 0
}
