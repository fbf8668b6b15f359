package headless

import (
	"encoding/json"
	"html"
	"strings"
	"testing"

	"github.com/yuin/goldmark"
	"github.com/yuin/goldmark/extension"

	"github.com/ruletrace/ruletrace/theme"
	"github.com/ruletrace/ruletrace/tracer"
	"github.com/ruletrace/ruletrace/tracer/survey"
)

const hostile = "a\n::error::x %0A, `b`` <img src=x> [c](https://example.com) @alice #1 | **d** \x1b[2J\u202e\x7f\xff"

func printed(t *testing.T, format Format, text string) string {
	t.Helper()
	var out strings.Builder
	finding := survey.Finding{ID: tracer.FindingEncoding, Severity: survey.Warning, Path: text, Line: 1, Message: text}
	if err := (&Printer{Out: &out, Format: format}).Check(tracer.Inputs{IncludeUser: true}, []survey.Finding{finding}, ""); err != nil {
		t.Fatal(err)
	}
	return out.String()
}

func FuzzFindingsStayText(f *testing.F) {
	f.Add(hostile)
	f.Fuzz(func(t *testing.T, text string) {
		for _, format := range []Format{Text, JSON, SARIF, GitHub} {
			if out := printed(t, format, text); theme.SafeLines(out) != out {
				t.Errorf("%s has a raw control: %q", format, out)
			}
		}
		var document checkJSON
		if err := json.Unmarshal([]byte(printed(t, JSON, text)), &document); err != nil || document.Findings[0].Path != string([]rune(text)) {
			t.Errorf("JSON gives back %+v, %v", document, err)
		}
		annotation := printed(t, GitHub, text)
		properties, _, _ := strings.Cut(strings.TrimPrefix(annotation, "::"), "::")
		if strings.Count(annotation, "\n") != 1 || strings.Count(properties, ",") != 2 {
			t.Errorf("not one annotation with three properties: %q", annotation)
		}
	})
}

// FuzzMarkdownStaysText renders the Markdown, which must give the text back with no element but code.
func FuzzMarkdownStaysText(f *testing.F) {
	f.Add(hostile)
	f.Fuzz(func(t *testing.T, text string) {
		for _, written := range []string{code("x" + text), prose(text)} {
			var rendered strings.Builder
			if err := goldmark.New(goldmark.WithExtensions(extension.GFM)).Convert([]byte("Start "+written+" end"), &rendered); err != nil {
				t.Fatal(err)
			}
			bare := strings.NewReplacer("<p>Start ", "", " end</p>\n", "", "<code>", "", "</code>", "").Replace(rendered.String())
			if strings.Contains(bare, "<") || !strings.HasSuffix(html.UnescapeString(bare), theme.Safe(text)) {
				t.Errorf("%q renders as %q", written, rendered.String())
			}
		}
	})
}

func TestProseMentionsNobody(t *testing.T) {
	if got, want := prose("ask @alice about #1"), "ask `@alice` about `#1`"; got != want {
		t.Errorf("got %q, want %q", got, want)
	}
}
