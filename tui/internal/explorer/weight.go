package explorer

import (
	"strconv"

	"github.com/ruletrace/ruletrace/theme"
	"github.com/ruletrace/ruletrace/tui/internal/explorer/styled"
)

// heaviest stands for whichever client gets the most.
const heaviest = -1

// heatSteps are the weights in bytes at which the colour gets hotter.
var heatSteps = [theme.HeatLevels - 1]int{8_000, 32_000, 64_000}

func (m *Model) nextWeight() {
	if m.files.weighed++; m.files.weighed == len(m.options.Clients) {
		m.files.weighed = heaviest
	}
}

// drawWeight keeps its room while the survey runs, so that names do not jump.
func (m *Model) drawWeight(file string, treeWidth int) styled.Line {
	width, margin := len(" 999K"), 0
	if treeWidth >= wideTree {
		width = len(" 99.9 KB")
	}
	if treeWidth >= roomyTree {
		margin = 1
	}
	bytes := -1
	if m.survey.answered {
		for column, weight := range m.survey.answer.Weights(file) {
			if m.files.weighed == heaviest || m.files.weighed == column {
				bytes = max(bytes, weight.Total())
			}
		}
	}
	if bytes < 0 {
		return styled.Space(width + margin)
	}
	level := 0
	for level < len(heatSteps) && bytes >= heatSteps[level] {
		level++
	}
	figure := shortSize(bytes)
	if treeWidth >= wideTree {
		figure = sizeIn(bytes, width-1)
	}
	return styled.Spread(nil, m.ink.heat[level].Text(figure), width).Fit(width + margin)
}

// shortSize takes at most four cells, up to a gigabyte.
func shortSize(bytes int) string {
	size, unit := float64(bytes)/1e3, "K"
	switch {
	case bytes < 1000:
		return strconv.Itoa(bytes) + "B"
	case size >= 999.5:
		size, unit = size/1e3, "M"
	}
	decimals := 0
	if size < 9.95 {
		decimals = 1
	}
	return strconv.FormatFloat(size, 'f', decimals, 64) + unit
}
