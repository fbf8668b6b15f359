package gemini

import (
	"strings"

	"github.com/ruletrace/ruletrace/profiles/internal/chars"
	"github.com/ruletrace/ruletrace/profiles/internal/imports"
)

const importSpace = " \t\n\r"

// findMentions lists the imports that lie outside code, in the order of the text.
func findMentions(text string) []imports.Mention {
	if !strings.Contains(text, "@") {
		return nil
	}
	var mentions []imports.Mention
	code := newCodeScanner(text)
	lines := chars.LineCounter{Text: text}
	for end := 0; len(mentions) <= imports.MaxMentions; {
		skipped := strings.IndexByte(text[end:], '@')
		if skipped < 0 {
			break
		}
		start := end + skipped
		end = len(text)
		if length := strings.IndexAny(text[start:], importSpace); length >= 0 {
			end = start + length
		}
		written := text[start+1 : end]
		if start > 0 && strings.IndexByte(importSpace, text[start-1]) < 0 || !startsPath(written) || code.covers(start) {
			continue
		}
		mentions = append(mentions, imports.Mention{Path: written, Start: start, End: end, Line: lines.At(start)})
	}
	return mentions
}

func startsPath(word string) bool {
	return word != "" && (word[0] == '.' || word[0] == '/' || chars.IsLetter(rune(word[0])))
}

// codeScanner finds code as the client's backtracking pattern does, in linear time: a region opens with as many
// backticks as can be found again, even later in the same run, and ends with their first repeat.
type codeScanner struct {
	text       string
	start, end int // the current region
	// peaks are the runs that are longer than every later one, last first.
	peaks []run
}

type run struct{ start, length int }

func newCodeScanner(text string) *codeScanner {
	s := &codeScanner{text: text}
	longest := 0
	for end := strings.LastIndexByte(text, '`') + 1; end > 0; {
		start := len(strings.TrimRight(text[:end], "`"))
		if end-start > longest {
			longest = end - start
			s.peaks = append(s.peaks, run{start, longest})
		}
		end = strings.LastIndexByte(text[:start], '`') + 1
	}
	return s
}

// covers reports whether an offset lies in code. Offsets must not go back.
func (s *codeScanner) covers(offset int) bool {
	for s.end <= offset {
		s.advance()
	}
	return s.start <= offset
}

func (s *codeScanner) advance() {
	skipped := strings.IndexByte(s.text[s.end:], '`')
	if skipped < 0 {
		s.start, s.end = len(s.text), len(s.text)
		return
	}
	s.start = s.end + skipped
	length := len(s.text) - s.start - len(strings.TrimLeft(s.text[s.start:], "`"))
	for len(s.peaks) > 0 && s.peaks[len(s.peaks)-1].start <= s.start {
		s.peaks = s.peaks[:len(s.peaks)-1]
	}
	width := length / 2
	if len(s.peaks) > 0 {
		width = max(width, min(length, s.peaks[len(s.peaks)-1].length))
	}
	if width == 0 {
		s.start, s.end = len(s.text), len(s.text)
		return
	}
	inside := s.start + width
	s.end = inside + strings.Index(s.text[inside:], s.text[s.start:inside]) + width
}
