package explorer

import (
	"fmt"
	"strconv"
	"strings"

	"github.com/ruletrace/ruletrace/theme"
	"github.com/ruletrace/ruletrace/tracer"
	"github.com/ruletrace/ruletrace/tracer/words"
	"github.com/ruletrace/ruletrace/tui/internal/explorer/styled"
)

func (m *Model) drawTotals(shape matrixShape) []styled.Line {
	traces, ink := m.grid.matrix.Traces, m.ink
	summaries := make([]tracer.Summary, len(traces))
	for i, trace := range traces {
		summaries[i] = trace.Summary()
	}
	size := func(bytes int) styled.Line {
		if bytes == 0 {
			return ink.faint.Text("0 B")
		}
		return styled.Plain(sizeIn(bytes, compactColumn-1))
	}
	onRead := "on read"
	if m.grid.overview {
		onRead = "on read (root)"
	}
	return []styled.Line{
		shape.line(ink.faint.Text("at launch"), func(i int) styled.Line {
			if traces[i].Refusal != "" {
				return ink.failure.Text("refuses")
			}
			return size(summaries[i].StartupBytes)
		}),
		shape.line(ink.faint.Text(onRead), func(i int) styled.Line { return size(summaries[i].LazyBytes) }),
		shape.line(ink.faint.Text("approx. tokens"), func(i int) styled.Line {
			return ink.faint.Text("~" + words.Number(summaries[i].Tokens()))
		}),
		shape.line(ink.faint.Text("limit used"), func(i int) styled.Line { return m.drawGauge(traces[i].Gauge, shape.columns[i]-1) }),
	}
}

func (m *Model) drawGauge(gauge *tracer.Gauge, width int) styled.Line {
	if gauge == nil || gauge.Used == 0 {
		return m.ink.faint.Text(theme.Nothing)
	}
	ink := m.ink.good
	if gauge.Used > gauge.Max {
		ink = m.ink.failure
	} else if tracer.Near(gauge.Used, gauge.Max) {
		ink = m.ink.warning
	}
	if gauge.Max == 0 {
		return ink.Text("no room")
	}
	percent := min(gauge.Used*100/gauge.Max, 999)
	if gauge.Used > gauge.Max {
		percent = max(percent, 101) // 100% would say that it fits
	}
	if percent == 0 {
		return m.ink.faint.Text("<1%")
	}
	figure := strconv.Itoa(percent) + "%"
	bar := min(width-len(figure)-1, 6)
	if bar < 2 {
		return ink.Text(figure)
	}
	full := min((bar*percent+50)/100, bar)
	return styled.Join(ink.Repeat(theme.GaugeFull, full), m.ink.faint.Repeat(theme.GaugeEmpty, bar-full), ink.Text(" "+figure))
}

// sizeIn drops a size's decimal if that makes it fit.
func sizeIn(bytes, width int) string {
	size := words.Size(bytes)
	if figure, unit, _ := strings.Cut(size, " "); len(size) > width {
		whole, _ := strconv.ParseFloat(figure, 64)
		return fmt.Sprintf("%.0f %s", whole, unit)
	}
	return size
}
