package headless

import (
	"strings"

	"github.com/ruletrace/ruletrace/theme"
	"github.com/ruletrace/ruletrace/tracer"
)

type contextJSON struct {
	envelope
	Inputs   inputsJSON `json:"inputs"`
	Parts    []partJSON `json:"parts"`
	Warnings []string   `json:"warnings"`
}

type partJSON struct {
	Path  string       `json:"path"`
	Phase tracer.Phase `json:"phase"`
	Text  string       `json:"text"`
}

// Context prints the text that a client sends, in order.
func (p *Printer) Context(trace *tracer.Trace) error {
	warnings := trace.Summary().Warnings
	if p.Format == JSON {
		parts := each(trace.Parts, func(part tracer.Part) partJSON { return partJSON(part) })
		return p.json(contextJSON{p.envelope(), inputsOf(trace.Inputs, trace.Target), parts, list(warnings)})
	}
	return p.text(func(g *page) {
		g.traceHeader(trace)
		for _, part := range trace.Parts {
			g.line()
			g.line(styled(&g.Accent, "──── %s (%s)", part.Path, timingName(part.Phase)))
			g.raw(strings.TrimSuffix(theme.SafeLines(part.Text), "\n"))
			g.line()
		}
		g.line()
		for _, warning := range warnings {
			g.paragraph(0, styled(&g.Warning, "Warning: %s", warning))
		}
		g.traceFooter(trace)
	})
}
