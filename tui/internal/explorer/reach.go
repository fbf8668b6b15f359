package explorer

import (
	"context"
	"fmt"
	"slices"

	"github.com/ruletrace/ruletrace/theme"
	"github.com/ruletrace/ruletrace/tracer"
	"github.com/ruletrace/ruletrace/tracer/survey"
	"github.com/ruletrace/ruletrace/tracer/words"
	"github.com/ruletrace/ruletrace/tui/internal/explorer/keys"
	"github.com/ruletrace/ruletrace/tui/internal/explorer/layout"
	"github.com/ruletrace/ruletrace/tui/internal/explorer/styled"
)

type reachQuestion struct {
	in   *surveyed
	file string
}

func findReach(_ context.Context, q reachQuestion) *survey.Reach { return q.in.Reach(q.file) }

func (m *Model) syncReach() {
	if m.files.reachOf != "" {
		m.reach.want(m, reachQuestion{m.survey.answer, m.files.reachOf}, findReach, m.chooseReached)
	}
}

// chooseReached turns the drill-down to a client that the file reaches, if the selected one is not.
func (m *Model) chooseReached() {
	reach, reached := m.litReach(), func(c *survey.ClientReach) bool { return c.When != survey.Never }
	if reach != nil && m.showsReach() && !reached(reach.Clients[m.grid.column]) {
		if first := slices.IndexFunc(reach.Clients, reached); first >= 0 {
			m.grid.column = first
		}
	}
}

func (m *Model) toggleReach() {
	file := m.fileInFocus()
	isInstructions := file != "" && (m.scope() != keys.Tree || m.files.IsMarked(file))
	switch {
	case isInstructions && file != m.files.reachOf:
		m.files.reachOf, m.pages, m.focus = file, nil, layout.OnTree
		m.grid.onlyDifferences = false
		m.grid.choose(file)
		m.grid.filter()
		m.chooseReached()
	case m.files.reachOf != "":
		m.files.reachOf = ""
	default:
		m.warn("Reach is for an instruction file. Select one (%s), or a row of the matrix.", theme.Instructions)
	}
}

// showsReach reports whether the counts take the matrix's place. The drill-down then explains the file for
// each path that the cursor passes.
func (m *Model) showsReach() bool { return m.files.reachOf != "" && m.focus == layout.OnTree }

// litReach is the reach to draw, or nil while it is being worked out.
func (m *Model) litReach() *survey.Reach {
	if m.reach.question.file != m.files.reachOf {
		return nil
	}
	return m.reach.answer
}

// drawReach gives a sign for each client, and the ink that lights up a path if it is reached.
func (m *Model) drawReach(file string) (signs styled.Line, name styled.Ink) {
	reach, name := m.litReach(), m.ink.faint
	if reach == nil {
		return styled.Space(len(m.options.Clients) + 2), name
	}
	signs = styled.Space(1)
	for column, client := range reach.Clients {
		cover := client.Cover(file)
		signs = styled.Join(signs, m.coverSign(cover))
		if cover != tracer.CoverNone && (m.files.weighed == heaviest || m.files.weighed == column) {
			name = m.ink.good
		}
	}
	return styled.Join(signs, styled.Space(1)), name
}

func (m *Model) coverSign(cover tracer.Cover) styled.Line {
	switch cover {
	case tracer.CoverAll:
		return m.ink.good.Text(theme.All)
	case tracer.CoverSome:
		return m.ink.good.Text(theme.Some)
	}
	return m.ink.faint.Text(theme.None)
}

func (m *Model) drawReachCounts(r layout.Rect) box {
	b := box{
		title: styled.Plain("Reach of " + m.show(m.files.reachOf)),
		note:  m.ink.faint.Text(m.keys.Key(keys.Back) + " ends it"),
	}
	reach, f := m.litReach(), m.facts(textWidth(r))
	if reach == nil {
		b.rows = indented([]styled.Line{m.progress()})
		return b
	}
	for column, client := range reach.Clients {
		// The sign stands in the same place among the others as it does in the tree.
		signs := styled.Join(m.ink.border.Repeat(theme.Slot, column), m.coverSign(client.Cover(m.root())),
			m.ink.border.Repeat(theme.Slot, len(reach.Clients)-column-1))
		f.rows = append(f.rows, styled.Join(signs, m.ink.strong.Text(" "+client.Client.ShortName).Fit(10), m.reachCount(client, reach.Surveyed)))
	}
	for _, disagreement := range reach.Disagreements {
		f.say(sentence(disagreement).Over(m.ink.warning))
	}
	f.say(m.ink.faint.Text(fmt.Sprintf("In the tree: %s all files, %s some, %s none.", theme.All, theme.Some, theme.None)))
	f.rows = append(f.rows, nil)
	for _, client := range reach.Clients {
		f.list(client.Client.ShortName, len(client.Patterns), func(i int) styled.Line {
			return styled.Join(sentence(client.Patterns[i].Pattern), m.ink.faint.Text("  "+words.Count(client.Patterns[i].Files, "file")))
		})
	}
	if len(f.rows) > r.Height {
		f.rows[r.Height-1] = m.ink.faint.Text(theme.Ellipsis + " " + m.keys.Key(keys.Copy) + " gives the command that lists all")
	}
	b.rows = indented(f.rows)
	return b
}

func (m *Model) reachCount(client *survey.ClientReach, surveyed int) styled.Line {
	switch {
	case client.When != survey.Never:
		return styled.Join(m.ink.good.Text(words.Number(client.Files)+" of "+words.Count(surveyed, "file")),
			m.ink.faint.Text(", "+timingWords(client.Decision.Timing)))
	case client.Decision != nil:
		return m.ink.faint.Text("no files: " + client.Decision.Status.Label())
	}
	return m.ink.faint.Text("no files")
}
