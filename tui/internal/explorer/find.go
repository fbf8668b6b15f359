package explorer

import (
	"cmp"
	"context"
	"path"
	"slices"
	"strings"

	"github.com/sahilm/fuzzy"

	"github.com/ruletrace/ruletrace/theme"
	"github.com/ruletrace/ruletrace/tracer/words"
	"github.com/ruletrace/ruletrace/tui/internal/explorer/keys"
	"github.com/ruletrace/ruletrace/tui/internal/explorer/layout"
	"github.com/ruletrace/ruletrace/tui/internal/explorer/styled"
)

const (
	maxMatches = 500
	promptRows = 2
)

// findPage is a fuzzy find over every path.
type findPage struct {
	prompt
	matches     query[findQuestion, found]
	cursor, top int
}

type findQuestion struct {
	in   *surveyed
	text string
}

type found struct {
	best  []fuzzy.Match
	count int
}

func (*findPage) scope() keys.Scope { return keys.Prompt }

func (p *findPage) sync(m *Model) {
	if !m.survey.answered {
		return
	}
	asked := p.matches.question.text
	p.matches.want(m, findQuestion{m.survey.answer, p.text()}, findPaths, func() {
		if p.cursor = within(p.cursor, len(p.matches.answer.best)); p.matches.question.text != asked {
			p.cursor = 0
		}
	})
	p.top = layout.Follow(p.top, p.cursor, len(p.matches.answer.best), m.panes().Page.Height-promptRows)
}

func findPaths(ctx context.Context, q findQuestion) found {
	const batch = 2048 // a new letter cancels the search between two batches
	paths, text := q.in.paths, strings.ReplaceAll(q.text, " ", "")
	var result found
	if text == "" {
		for _, p := range paths[:min(len(paths), maxMatches)] {
			result.best = append(result.best, fuzzy.Match{Str: p})
		}
		result.count = len(paths)
		return result
	}
	for some := range slices.Chunk(paths, batch) {
		if ctx.Err() != nil {
			break
		}
		for _, match := range fuzzy.FindNoSort(text, some) {
			result.best = append(result.best, preferWhole(match, text))
			result.count++
		}
		slices.SortStableFunc(result.best, func(a, b fuzzy.Match) int { return cmp.Compare(b.Score, a.Score) })
		result.best = result.best[:min(len(result.best), maxMatches)]
	}
	return result
}

// preferWhole ranks a path that holds the text in one piece above the scattered matches: best of all in its own name.
func preferWhole(match fuzzy.Match, text string) fuzzy.Match {
	const whole = 1 << 20
	match.Score = min(match.Score, whole/2)
	lower := strings.ToLower(match.Str)
	at := strings.LastIndex(lower, strings.ToLower(text))
	if at < 0 || len(lower) != len(match.Str) {
		return match
	}
	match.Score, match.MatchedIndexes = whole-len(lower), nil
	if at+len(text) > len(path.Dir(strings.TrimSuffix(lower, "/")))+1 || !strings.Contains(strings.TrimSuffix(lower, "/"), "/") {
		match.Score += whole
	}
	for i := range len(text) {
		match.MatchedIndexes = append(match.MatchedIndexes, at+i)
	}
	return match
}

func (p *findPage) matched() bool { return p.matches.answered && p.matches.question.text == p.text() }

func (p *findPage) act(m *Model, action keys.Action) {
	best := p.matches.answer.best
	switch {
	case action != keys.Accept:
		p.cursor = within(p.cursor+distance(action, m.panes().Page.Height-promptRows), len(best))
	case len(best) > 0:
		m.goTo(path.Join(m.root(), best[p.cursor].Str))
	}
}

func (p *findPage) click(m *Model, y int) {
	if row := p.top + y - promptRows; y >= promptRows && row < len(p.matches.answer.best) {
		p.cursor = row
		p.act(m, keys.Accept)
	}
}

func (p *findPage) draw(m *Model, r layout.Rect) box {
	result := p.matches.answer
	b := box{title: styled.Plain("Find a path")}
	b.rows = indented([]styled.Line{p.prompt.draw(m.ink, "type any letters of a path", true, textWidth(r)), nil})
	switch {
	case !p.matches.answered:
		b.rows = append(b.rows, styled.Join(styled.Space(1), m.progress()))
		return b
	case result.count == 0:
		b.rows = append(b.rows, m.ink.faint.Text(" No path has these letters in this order."))
	}
	b.note = m.ink.faint.Text(words.Count(result.count, "path"))
	for i := p.top; i < min(p.top+r.Height-promptRows, len(result.best)); i++ {
		b.rows = append(b.rows, m.listRow(m.drawMatch(result.best[i]).Middle(r.Width-3), i == p.cursor, r.Width))
	}
	return b
}

func (m *Model) drawMatch(match fuzzy.Match) styled.Line {
	var line styled.Line
	start, lit := 0, false
	flush := func(end int) {
		if lit {
			line = append(line, m.ink.accent.Text(match.Str[start:end]).Over(m.ink.strong)...)
		} else {
			line = append(line, styled.Plain(match.Str[start:end])...)
		}
	}
	for i := range match.Str {
		if slices.Contains(match.MatchedIndexes, i) != lit {
			flush(i)
			start, lit = i, !lit
		}
	}
	flush(len(match.Str))
	return line
}

// listRow is a row of a list that has a cursor.
func (m *Model) listRow(text styled.Line, selected bool, width int) styled.Line {
	if !selected {
		return styled.Join(styled.Space(2), text)
	}
	return styled.Join(m.ink.accent.Text(theme.Cursor+" "), text).Fit(width).Over(m.ink.selection)
}
