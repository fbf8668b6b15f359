package explorer

import (
	"github.com/charmbracelet/bubbles/help"

	"github.com/ruletrace/ruletrace/theme"
	"github.com/ruletrace/ruletrace/tracer"
	"github.com/ruletrace/ruletrace/tui/internal/explorer/styled"
)

// palette is the theme, ready for drawing.
type palette struct {
	plain, strong, faint, accent styled.Ink
	good, warning, failure       styled.Ink
	border                       styled.Ink
	selection, change, highlight styled.Ink
	heat                         [theme.HeatLevels]styled.Ink
	status                       map[tracer.Status]styled.Ink
	hints                        help.Model
}

func paletteOf(t theme.Theme) palette {
	of := styled.InkOf
	p := palette{
		strong: of(t.Strong), faint: of(t.Faint), accent: of(t.Accent),
		good: of(t.Good), warning: of(t.Warning), failure: of(t.Error),
		border: of(t.Border), selection: of(t.Selection), change: of(t.Change), highlight: of(t.Highlight),
		status: map[tracer.Status]styled.Ink{}, hints: hintsOf(t),
	}
	for level := range p.heat {
		p.heat[level] = of(t.Heat[level])
	}
	for _, status := range tracer.Statuses() {
		p.status[status] = of(t.Status(status))
	}
	return p
}
