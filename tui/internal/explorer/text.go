package explorer

import (
	"context"
	"fmt"
	"slices"

	"github.com/ruletrace/ruletrace/theme"
	"github.com/ruletrace/ruletrace/tracer"
	"github.com/ruletrace/ruletrace/tracer/words"
	"github.com/ruletrace/ruletrace/tui/internal/explorer/keys"
	"github.com/ruletrace/ruletrace/tui/internal/explorer/layout"
	"github.com/ruletrace/ruletrace/tui/internal/explorer/pager"
	"github.com/ruletrace/ruletrace/tui/internal/explorer/styled"
)

// textPage shows all that one client sends, and searches what every client sends.
type textPage struct {
	scroller
	prompt
	typing bool
	texts  query[*tracer.Matrix, []*document]
	search query[searchQuestion, [][]hit]
	hit    int // in the selected client's text, counted from 1
}

func (p *textPage) scope() keys.Scope {
	if p.typing {
		return keys.Prompt
	}
	return keys.Text
}

func (p *textPage) sync(m *Model) {
	if m.grid.matrix == nil {
		return
	}
	p.texts.want(m, m.grid.matrix, splitTexts, nil)
	if p.texts.current() {
		asked := p.search.question.sentence
		p.search.want(m, searchQuestion{m.grid.matrix, p.text()}, searchTexts, func() {
			if p.search.question.sentence != asked {
				p.showHit(m, 1)
			}
		})
	}
}

func splitTexts(_ context.Context, matrix *tracer.Matrix) []*document {
	docs := make([]*document, len(matrix.Traces))
	for i, trace := range matrix.Traces {
		docs[i] = &document{}
		for _, part := range trace.Parts {
			docs[i].add(part.Text)
		}
	}
	return docs
}

// hits are those in one client's text, or nil while they are out of date.
func (p *textPage) hits(column int) []hit {
	if !p.search.answered || p.search.question.matrix != p.texts.question {
		return nil
	}
	return p.search.answer[column]
}

func (p *textPage) showHit(m *Model, number int) {
	hits := p.hits(m.grid.column)
	if p.hit = min(number, len(hits)); p.hit == 0 {
		return
	}
	h := hits[p.hit-1]
	p.bringUp(slices.IndexFunc(p.texts.answer[m.grid.column].pieces, func(line piece) bool {
		return line.of == h.part && line.offset+len(line.text) > h.start
	}))
}

// endSearch reports whether there was a search to end.
func (p *textPage) endSearch() bool {
	searching := p.typing || p.text() != ""
	p.typing, p.prompt = false, newPrompt()
	return searching
}

// file is the one at the top of the window.
func (p *textPage) file(m *Model) string {
	if !p.texts.answered || len(p.texts.answer[m.grid.column].pieces) == 0 {
		return ""
	}
	pieces, trace := p.texts.answer[m.grid.column].pieces, p.texts.question.Traces[m.grid.column]
	part := trace.Parts[pieces[within(p.at.Block, len(pieces))].of]
	for _, d := range trace.Decisions {
		if d.Path == part.Path {
			return d.File.Path
		}
	}
	return ""
}

func (p *textPage) act(m *Model, action keys.Action) {
	switch action {
	case keys.Search:
		p.typing, p.prompt = true, newPrompt()
	case keys.Accept:
		p.typing = false
	case keys.Left, keys.Right:
		m.nextClient(action)
		p.at = pager.Position{}
		p.showHit(m, 1)
	case keys.NextMark, keys.PreviousMark:
		if count := len(p.hits(m.grid.column)); count > 0 {
			p.showHit(m, cycle(p.hit, count, action))
		} else {
			m.say("There is no match here. Press %s to search.", m.keys.Key(keys.Search))
		}
	default:
		r := m.panes().Page
		p.scroll(p.sheet(m, textWidth(r)), action, r.Height-len(p.heading(m, textWidth(r))))
	}
}

func (p *textPage) draw(m *Model, r layout.Rect) box {
	heading := p.heading(m, textWidth(r))
	b := p.box(m, styled.Plain("What "+m.client(m.grid.column).DisplayName+" sends"), p.sheet(m, textWidth(r)), r.Height-len(heading))
	b.rows = append(indented(heading), b.rows...)
	if p.texts.answered {
		b.note = m.ink.faint.Text("for " + m.targetName(p.texts.question.Target)).Middle(r.Width / 2)
	}
	return b
}

// heading is a tab for each client and, during a search, a line for each that says whether it gets the sentence.
func (p *textPage) heading(m *Model, width int) []styled.Line {
	if !p.texts.answered {
		return nil
	}
	traces := p.texts.question.Traces
	name := func(column int) styled.Line {
		if short := traces[column].Client.ShortName; column != m.grid.column {
			return styled.Plain(" " + short + " ")
		}
		return m.ink.accent.Text(theme.SelectionStart + traces[column].Client.ShortName + theme.SelectionEnd).Over(m.ink.strong)
	}
	if !p.typing && p.text() == "" {
		var tabs styled.Line
		for column, trace := range traces {
			tabs = styled.Join(tabs, name(column), m.ink.faint.Text(" "+words.Size(trace.Summary().Bytes())+" "))
		}
		return append(tabs.Wrap(width), nil)
	}
	rows := []styled.Line{p.prompt.draw(m.ink, "type a sentence, to see which clients get it", p.typing, width)}
	for column := range traces {
		rows = append(rows, styled.Join(name(column).Fit(11), p.verdict(m, column)))
	}
	return append(rows, nil)
}

func (p *textPage) verdict(m *Model, column int) styled.Line {
	hits := p.hits(column)
	switch {
	case p.search.question.sentence == "" || p.search.question.matrix != p.texts.question:
		return nil
	case len(hits) == 0:
		return m.ink.failure.Text(theme.No + " does not get it")
	}
	part, times := p.texts.question.Traces[column].Parts[hits[0].part], ""
	if len(hits) == maxHits {
		times = fmt.Sprintf(" %d times or more, first", maxHits)
	} else if len(hits) > 1 {
		times = fmt.Sprintf(" %d times, first", len(hits))
	}
	return styled.Join(m.ink.good.Text(theme.Yes+" gets it"), styled.Plain(times+" "+timingWords(part.Phase)+", in "+part.Path))
}

func (p *textPage) sheet(m *Model, width int) pager.Sheet {
	if !p.texts.answered {
		return pager.Sheet{}
	}
	doc, trace, hits := p.texts.answer[m.grid.column], p.texts.question.Traces[m.grid.column], p.hits(m.grid.column)
	switch {
	case trace.Refusal != "":
		return pager.Of(sentence(trace.Client.DisplayName + " would not start. " + trace.Refusal).Over(m.ink.failure).Wrap(width))
	case len(doc.pieces) == 0:
		return pager.Of(styled.Plain(trace.Client.DisplayName + " gets no instructions here. " + trace.Client.Places).Wrap(width))
	}
	return pager.Sheet{Blocks: len(doc.pieces), Rows: func(i int) []styled.Line {
		line := doc.pieces[i]
		text, matched := m.highlight(line, hits)
		gutter := styled.Space(2)
		if matched {
			gutter = m.ink.accent.Text(theme.Pointer + " ")
		}
		rows := styled.Hang(gutter, text, width)
		if line.offset > 0 {
			return rows
		}
		part := trace.Parts[line.of]
		boundary := []styled.Line{nil, rule(m.ink.border, styled.Join(m.ink.accent.Text(part.Path).Over(m.ink.strong),
			m.ink.faint.Text("  "+timingWords(part.Phase)+", "+words.Size(len(part.Text)))), width)}
		if i == 0 {
			boundary = boundary[1:]
		}
		return append(boundary, rows...)
	}}.Then(doc.ending(m.ink, width))
}

func (m *Model) highlight(line piece, hits []hit) (text styled.Line, matched bool) {
	ink, done := m.ink.forProse(line), 0
	for _, h := range hits {
		start, end := max(h.start-line.offset, 0), min(h.end-line.offset, len(line.text))
		if h.part == line.of && start < end {
			text = styled.Join(text, ink.Text(expandTabs(line.text[done:start])),
				m.ink.accent.Text(expandTabs(line.text[start:end])).Over(m.ink.highlight))
			done, matched = end, true
		}
	}
	return styled.Join(text, ink.Text(expandTabs(line.text[done:]))), matched
}
