package explorer

import (
	"strings"

	"github.com/ruletrace/ruletrace/theme"
	"github.com/ruletrace/ruletrace/tracer"
	"github.com/ruletrace/ruletrace/tracer/words"
	"github.com/ruletrace/ruletrace/tui/internal/explorer/keys"
	"github.com/ruletrace/ruletrace/tui/internal/explorer/layout"
	"github.com/ruletrace/ruletrace/tui/internal/explorer/pager"
	"github.com/ruletrace/ruletrace/tui/internal/explorer/styled"
)

// helpPage lists the keys, and says what the signs mean.
type helpPage struct{ scroller }

func (m *Model) toggleHelp() {
	if m.scope() == keys.Help {
		m.closePage()
	} else {
		m.open(&helpPage{})
	}
}

func (*helpPage) scope() keys.Scope { return keys.Help }
func (*helpPage) sync(*Model)       {}

func (p *helpPage) act(m *Model, action keys.Action) {
	r := m.panes().Page
	p.scroll(m.helpSheet(textWidth(r)), action, r.Height)
}

func (p *helpPage) draw(m *Model, r layout.Rect) box {
	return p.box(m, styled.Plain("Keys and legend"), m.helpSheet(textWidth(r)), r.Height)
}

func (m *Model) helpSheet(width int) pager.Sheet {
	const column = 74
	if width < 2*column {
		return pager.Of(append(m.helpKeys(width), m.helpLegend(width)...))
	}
	left, right := m.helpKeys(column-2), m.helpLegend(width-column)
	rows := make([]styled.Line, max(len(left), len(right)))
	for i := range rows {
		rows[i] = styled.Join(box{rows: left}.row(i, column), box{rows: right}.row(i, width-column))
	}
	return pager.Of(rows)
}

const helpLabel = 16

func (m *Model) helpKeys(width int) []styled.Line {
	var rows []styled.Line
	for _, group := range m.keys {
		rows = append(rows, m.ink.strong.Text(group.Title))
		for _, binding := range group.Bindings {
			help := binding.Help()
			rows = append(rows, styled.Hang(m.ink.accent.Text(" "+help.Key).Fit(helpLabel), styled.Plain(help.Desc), width)...)
		}
		rows = append(rows, nil)
	}
	return rows
}

func (m *Model) helpLegend(width int) []styled.Line {
	ink := m.ink
	rows := []styled.Line{ink.strong.Text("What became of a file")}
	entry := func(sign styled.Line, meaning string) {
		rows = append(rows, styled.Hang(styled.Join(styled.Space(1), sign).Fit(helpLabel), styled.Plain(meaning), width)...)
	}
	for _, status := range tracer.Statuses() {
		entry(ink.status[status].Text(theme.Glyph(status)+" "+strings.ToLower(status.Label())), status.Meaning())
	}
	entry(ink.faint.Text(theme.SameFile+" same file"), "the client gets it under another, linked name")
	entry(ink.faint.Text(theme.Nothing), "the client never comes to this import or setting")
	entry(ink.faint.Text("refuses"), "the client would not start")

	rows = append(rows, nil, ink.strong.Text("When it arrives"))
	entry(ink.good.Text("launch"), "when the client starts, whatever you then work on")
	entry(ink.good.Text(theme.OnRead+" on read"), "when the agent reads the selected file")
	entry(ink.good.Text(theme.Subfolder+" subfolder"), "only if the client is launched from a subfolder")
	entry(ink.good.Text("1 2 3"), "its place in the text, where the order is fixed")
	entry(ink.good.Text(theme.Times+"2"), "the client sends it twice")
	entry(ink.accent.Text(theme.Changed).Over(ink.change), "this cell has just changed")

	rows = append(rows, nil, ink.strong.Text("In the tree"))
	entry(ink.accent.Text(theme.Instructions), "an instruction file")
	entry(ink.warning.Text(theme.Finding), "a finding, here or in this folder")
	entry(ink.accent.Text(theme.LaunchFolder), "the launch folder")
	entry(ink.faint.Text(theme.Link), "a symbolic link")
	entry(ink.heat[1].Text("24 KB"), "what is sent for this file, or a folder's heaviest")
	var scale styled.Line
	for level, from := range heatSteps {
		scale = styled.Join(scale, ink.heat[level+1].Text("from "+words.Size(from)+"  "))
	}
	rows = append(rows, styled.Hang(styled.Space(helpLabel), scale, width)...)
	entry(ink.good.Text(theme.All+" "+theme.Some+" "+theme.None), "reach, a sign per client: all files, some, or none")
	return rows
}
