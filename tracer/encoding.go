package tracer

import (
	"fmt"
	"strings"
	"unicode/utf8"

	"github.com/ruletrace/ruletrace/tracer/words"
)

// garbling is why a file does not survive being read as UTF-8, which is how every client reads it.
type garbling struct {
	sentence string
	line     int
}

func garblingOf(text string) *garbling {
	if words.IsUTF16(text) {
		return &garbling{"It is saved as UTF-16 but read as UTF-8, so the model gets garbage.", 1}
	}
	if utf8.ValidString(text) {
		return nil
	}
	for i, r := range text {
		if r == utf8.RuneError && !strings.HasPrefix(text[i:], "\ufffd") {
			line := words.LineAt(text, i)
			return &garbling{fmt.Sprintf("It is not valid UTF-8 (Latin-1, perhaps), so some characters arrive "+
				"as replacement marks, first at line %d.", line), line}
		}
	}
	return nil
}

func (d *Decision) warnOfGarbling() {
	const fix = "save the file as UTF-8"
	if d.garbling == nil || !d.Status.Sent() {
		return
	}
	if d.Fix == "" {
		d.Fix = fix
	}
	concern := Concern{ID: FindingEncoding, At: d.At(d.garbling.line), Message: d.garbling.sentence, Fix: fix}
	*d = d.Warn("%s", d.garbling.sentence).Raise(concern)
}
