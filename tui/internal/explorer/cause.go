package explorer

import (
	"github.com/ruletrace/ruletrace/tracer"
	"github.com/ruletrace/ruletrace/tui/internal/explorer/keys"
	"github.com/ruletrace/ruletrace/tui/internal/explorer/layout"
	"github.com/ruletrace/ruletrace/tui/internal/explorer/pager"
	"github.com/ruletrace/ruletrace/tui/internal/explorer/styled"
)

// causePage shows the file that caused a decision, at the line that did.
type causePage struct {
	scroller
	of     selection
	cause  tracer.Location
	source query[sourceQuestion, *document]
}

func (m *Model) openCause() {
	selected, _ := m.grid.selection()
	if d := selected.decision(); d != nil {
		if cause, ok := causeOf(d); ok {
			m.open(&causePage{of: selected, cause: cause})
			return
		}
	}
	m.say("No other file caused this: it follows from the client's own rule.")
}

func causeOf(d *tracer.Decision) (tracer.Location, bool) {
	switch {
	case d.Cause != nil:
		return *d.Cause, true
	case d.Importer() != nil:
		return *d.Importer(), true
	case d.Scope == nil || len(d.Scope.Patterns) == 0:
		return tracer.Location{}, false
	}
	for _, pattern := range d.Scope.Patterns {
		if pattern.Text == d.MatchedPattern {
			return d.At(pattern.Line), true
		}
	}
	return d.At(d.Scope.Patterns[0].Line), true
}

func (*causePage) scope() keys.Scope    { return keys.File }
func (p *causePage) file(*Model) string { return p.cause.File }

func (p *causePage) sync(m *Model) {
	first := !p.source.answered
	p.source.want(m, m.sourceOf(p.of, p.cause.File), m.read, func() {
		if first {
			p.bringUp(p.source.answer.pieceAt(p.cause.Line))
		}
	})
}

func (p *causePage) sheet(m *Model, r layout.Rect) pager.Sheet {
	if p.source.answer == nil {
		return pager.Sheet{}
	}
	return p.source.answer.sheet(m.ink, fileMarks{line: p.cause.Line}, textWidth(r))
}

func (p *causePage) act(m *Model, action keys.Action) {
	switch r := m.panes().Page; {
	case action != keys.Accept:
		p.scroll(p.sheet(m, r), action, r.Height)
	case m.inProject(p.cause.File):
		m.goTo(p.cause.File)
	default:
		m.say("%s is outside the project, so it is not in the tree.", p.cause.Path)
	}
}

func (p *causePage) draw(m *Model, r layout.Rect) box {
	b := p.box(m, styled.Plain(place(p.cause)), p.sheet(m, r), r.Height)
	b.note = m.ink.faint.Text("decides " + p.of.path + " for " + m.client(p.of.column).ShortName)
	return b
}
