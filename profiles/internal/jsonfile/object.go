package jsonfile

import (
	"errors"

	"github.com/ruletrace/ruletrace/tracer"
)

type objectKey struct {
	real    string
	dialect Dialect
}

type parsed struct {
	value Value
	err   error
}

// ParseObject parses raw, the text of a considered file that must hold an object, once for the whole project.
// If that fails, ok is false and the decision is complete. reason then words a syntax error, with %s for its cause.
func ParseObject(l *tracer.Launch, d tracer.Decision, raw string, dialect Dialect, reason string) (_ tracer.Decision, _ Value, ok bool) {
	p := tracer.Memo(l, objectKey{d.File.Real, dialect}, func() parsed {
		value, err := Parse(raw, dialect)
		if err == nil && value.Type != Object {
			return parsed{err: &SyntaxError{value.Line, "it is not a JSON object", "put the settings between { and }"}}
		}
		return parsed{value, err}
	})
	if syntax, invalid := errors.AsType[*SyntaxError](p.err); invalid {
		d = d.Skip(tracer.ParseError, reason, syntax.Cause).WithFix("%s", syntax.Fix).
			Raise(tracer.Concern{ID: tracer.FindingSettingsIgnored, At: d.At(syntax.Line)})
	} else if p.err != nil {
		d = d.OverOurLimit("%v", p.err)
	}
	return d, p.value, p.err == nil
}
