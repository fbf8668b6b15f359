package headless

import (
	"strings"

	"github.com/ruletrace/ruletrace/tracer/survey"
)

// annotations writes GitHub Actions workflow commands. A span never holds a line end, so no text can start a command.
func (g *page) annotations(findings []survey.Finding) {
	data := strings.NewReplacer("%", "%25")
	property := strings.NewReplacer("%", "%25", "\r", "%0D", "\n", "%0A", ":", "%3A", ",", "%2C")
	for _, f := range findings {
		level := string(f.Severity)
		if f.Severity == survey.Note {
			level = "notice"
		}
		title := string(f.ID) + " (" + strings.Join(f.Clients, ", ") + ")"
		g.line(plain("::%s file=%s,line=%d,title=%s::%s", level, property.Replace(f.Path), f.Line,
			property.Replace(title), data.Replace(messageWithFix(f))))
	}
}
