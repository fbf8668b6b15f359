package claude

import (
	"strings"
	"unicode/utf8"

	"github.com/ruletrace/ruletrace/profiles/internal/chars"
	"github.com/ruletrace/ruletrace/profiles/internal/imports"
	"github.com/ruletrace/ruletrace/tracer"
)

// document is a file as Claude Code parses it, wherever it is loaded from.
type document struct {
	header
	raw string
	// text is what is left without front matter and comments, decoded and not trimmed.
	text     string
	units    int    // the length of text, as the client counts it
	kept     []span // the parts of raw that make text
	bytes    int    // their total
	stripped []tracer.Lines
	// removed says what was stripped, as a sentence's subject, or is "".
	removed string
	// unixLines says that a removed comment made every line end LF.
	unixLines bool

	mentions []imports.Mention
	// odd holds the tokens of the mentions that are lost, or doubtful: hardly meant as imports, as in a list item's code span.
	odd map[imports.Mention]token
	// unscanned is set when a limit of ours leaves the comments and the imports unknown.
	unscanned error
}

// span is a range of bytes.
type span struct{ start, end int }

type documentKey string

func parseDocument(raw string) *document {
	doc := &document{raw: raw}
	block, blockStart, body := cutFrontMatter(raw)
	var cuts []span
	var removed []string
	if body > 0 {
		doc.header = readHeader(chars.Decode(block), 1+strings.Count(raw[:blockStart], "\n"))
		cuts, removed = append(cuts, span{0, body}), append(removed, "front matter")
	} else {
		doc.lost = findMisplacedScope(raw)
	}
	found, err := scanMarkdown(raw[body:])
	if len(found.comments) > 0 {
		doc.unixLines, removed = true, append(removed, "HTML comments")
	}
	for _, comment := range found.comments {
		cuts = append(cuts, span{body + comment.start, body + comment.end})
	}
	doc.unscanned, doc.removed = err, strings.Join(removed, " and ")
	doc.strip(cuts)
	doc.place(found.tokens, body)
	return doc
}

func (doc *document) strip(cuts []span) {
	lines := chars.LineCounter{Text: doc.raw}
	done := 0
	for _, cut := range cuts {
		doc.kept, done = append(doc.kept, span{done, cut.start}), cut.end
		visible := strings.TrimRightFunc(doc.raw[:cut.end], chars.IsJSSpace)
		doc.stripped = append(doc.stripped, tracer.Lines{First: lines.At(cut.start), Last: lines.At(len(visible) - 1)})
	}
	doc.kept = append(doc.kept, span{done, len(doc.raw)})
	var parts []string
	for _, part := range doc.kept {
		if part.end > part.start {
			parts = append(parts, chars.Decode(doc.raw[part.start:part.end]))
			doc.bytes += part.end - part.start
		}
	}
	if doc.text = strings.Join(parts, ""); doc.unixLines {
		doc.text = strings.ReplaceAll(doc.text, "\r\n", "\n")
	}
	doc.units = chars.Units(doc.text)
}

// place turns the tokens of the text that starts at offset body into mentions.
func (doc *document) place(tokens []token, body int) {
	lines := chars.LineCounter{Text: doc.raw}
	for _, t := range tokens {
		mention := imports.Mention{Path: t.path, Start: body + t.start, End: body + t.end, Line: lines.At(body + t.start)}
		doc.mentions = append(doc.mentions, mention)
		if t.doubtful || t.lost {
			if doc.odd == nil {
				doc.odd = map[imports.Mention]token{}
			}
			doc.odd[mention] = t
		}
	}
}

func (doc *document) trimmed() string { return chars.TrimJS(doc.text) }

// measure finds the offset in the file at which a start of text ends, and how many of the file's bytes are in it.
func (doc *document) measure(start string) (offset, included int) {
	left := utf8.RuneCountInString(start)
	for _, part := range doc.kept {
		for i, r := range doc.raw[part.start:part.end] {
			if offset = part.start + i; left == 0 {
				// The line end after a whole line is not lost text.
				rest := doc.raw[offset:]
				return len(doc.raw) - len(strings.TrimPrefix(strings.TrimPrefix(rest, "\r"), "\n")), included + i
			}
			if r != '\r' || !doc.unixLines || !strings.HasPrefix(doc.raw[offset:], "\r\n") {
				left--
			}
		}
		included += part.end - part.start
	}
	return len(doc.raw), included
}
