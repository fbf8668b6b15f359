package explorer

import (
	"fmt"
	"strings"

	"github.com/ruletrace/ruletrace/theme"
	"github.com/ruletrace/ruletrace/tracer"
	"github.com/ruletrace/ruletrace/tracer/words"
	"github.com/ruletrace/ruletrace/tui/internal/explorer/styled"
)

// explain puts a cell in words, the most useful first, since a small pane shows only the start.
func (m *Model) explain(selected selection, width int) *facts {
	f, client, d := m.facts(width), m.client(selected.column), selected.decision()
	if refusal := m.grid.matrix.Traces[selected.column].Refusal; refusal != "" {
		f.say(m.ink.failure.Text(client.DisplayName + " would not start, so it sends nothing."))
		if d == nil {
			f.say(sentence(refusal))
			return f
		}
	}
	if d == nil {
		f.say(m.ink.faint.Text(theme.Nothing + " " + client.DisplayName + " never comes to this file: another client imports it, or is set to read it."))
		return f
	}
	f.say(m.verdict(d))
	if selected.elsewhere {
		f.say(m.ink.accent.Text("Only when launched from " + m.show(selected.cwd) + "."))
	}
	f.say(sentence(d.Reason))
	if d.Fix != "" {
		f.add("Fix", sentence(d.Fix).Over(m.ink.accent))
	}
	if m.grid.overview && selected.target.Path != m.root() && !selected.elsewhere {
		f.add("For", styled.Plain(m.targetName(selected.target)))
	}
	if d.Cause != nil {
		f.add("Cause", styled.Plain(place(*d.Cause)))
	}
	m.addChains(f, d)
	m.addPatterns(f, d)
	if len(d.SelectedOver) > 0 {
		f.add("Beats", sentence(words.List(d.SelectedOver, maxListed)))
	}
	others := selected.decisions[1:]
	f.list("Again", len(others), func(i int) styled.Line {
		return styled.Join(m.verdict(others[i]), styled.Plain(". "), sentence(others[i].Reason))
	})
	return f
}

// grounds say what a decision rests on.
func (m *Model) grounds(selected selection, width int) []styled.Line {
	f, client, d := m.facts(width), m.client(selected.column), selected.decision()
	if d == nil {
		return nil
	}
	if gauge := m.grid.matrix.Traces[selected.column].Gauge; gauge != nil && d.Status.Sent() && !m.grid.overview {
		f.add("Limit", styled.Plain(fmt.Sprintf("%s: %s wanted of %s", gauge.Name, words.Number(gauge.Used), words.Number(gauge.Max))))
	}
	f.add("Rule", styled.Join(styled.Plain(d.Rule.ID+": "), m.ink.faint.Text(d.Rule.Summary)))
	f.add("Evidence", styled.Plain(evidence(d, client)))
	f.add("Source", m.ink.accent.Link(d.Rule.Source.URL, d.Rule.Source.URL))
	return f.rows
}

// brief fits a decision into too few rows. The last is always its source.
func (m *Model) brief(selected selection, width, height int) []styled.Line {
	f, d := m.explain(selected, width), selected.decision()
	if f.keep(height - 1); len(f.rows) < height-1 {
		f.addRow("Evidence", styled.Plain(evidence(d, m.client(selected.column))))
	}
	url := d.Rule.Source.URL
	f.addRow("Source", m.ink.accent.Link(url, strings.TrimPrefix(url, "https://")))
	return f.rows
}

func (m *Model) verdict(d *tracer.Decision) styled.Line {
	line := m.ink.status[d.Status].Text(theme.Glyph(d.Status) + " " + d.Status.Label()).Over(m.ink.strong)
	if d.Status.Sent() {
		line = styled.Join(line, styled.Plain(" "+timingWords(d.Timing)))
	}
	return styled.Join(line, m.ink.faint.Text(fmt.Sprintf("  %s of %s", words.Number(d.BytesIncluded), words.Count(d.BytesAvailable, "byte"))))
}

func timingWords(timing tracer.Phase) string {
	if timing == tracer.Lazy {
		return "on read"
	}
	return "at launch"
}

func evidence(d *tracer.Decision, client *tracer.Info) string {
	text := string(d.Confidence)
	if cases := len(d.Rule.Cases); cases > 0 {
		text += fmt.Sprintf("; %s of %s %s", words.Count(cases, "recording"), client.DisplayName, client.ClientVersion)
	}
	return text
}

func (m *Model) addChains(f *facts, d *tracer.Decision) {
	arrow := " " + theme.Link + " "
	if len(d.ImportedBy) > 0 {
		var chain []string
		for _, importer := range d.ImportedBy {
			chain = append(chain, place(importer))
		}
		f.add("Import", sentence(strings.Join(append(chain, d.Path), arrow)))
	}
	links := d.File.Links
	f.list("Link", len(links), func(i int) styled.Line { return sentence(m.show(links[i].Path) + arrow + links[i].Target) })
}

func (m *Model) addPatterns(f *facts, d *tracer.Decision) {
	if d.Scope == nil {
		return
	}
	f.list("Patterns", len(d.Scope.Patterns), func(i int) styled.Line {
		pattern := d.Scope.Patterns[i]
		if pattern.Text == d.MatchedPattern {
			return styled.Join(styled.Plain(theme.Yes+" "), sentence(pattern.Text), styled.Plain("  matches")).Over(m.ink.good)
		}
		return styled.Join(m.ink.faint.Text(theme.None+" "), sentence(pattern.Text))
	})
}
