package claude

import (
	"slices"
	"strings"
	"unicode/utf8"

	"github.com/yuin/goldmark/ast"
	"github.com/yuin/goldmark/parser"
	"github.com/yuin/goldmark/text"
	"github.com/yuin/goldmark/util"

	"github.com/ruletrace/ruletrace/profiles/internal/chars"
	"github.com/ruletrace/ruletrace/profiles/internal/imports"
)

const (
	commentOpen  = "<!--"
	commentClose = "-->"
)

// markup is what Claude Code takes from a file's Markdown.
type markup struct {
	source   string
	tokens   []token // in the order in which they are imported
	comments []span  // what is removed
}

// scanMarkdown fails only at a limit of ours.
func scanMarkdown(source string) (markup, error) {
	if !mayImport(source) && !strings.Contains(source, commentOpen) {
		return markup{}, nil
	}
	data := []byte(source)
	for i, c := range data {
		if c == '\r' && !strings.HasPrefix(source[i:], "\r\n") {
			data[i] = '\n'
		}
	}
	m := markup{source: string(data)}
	root, err := parseMarkdown(data, m.source)
	if err == nil {
		m.scanBlocks(root)
		m.tokens = m.tokens[:min(len(m.tokens), imports.MaxMentions+1)]
	}
	return m, err
}

// blockParsers are CommonMark's, except that indented HTML does not end a paragraph.
func blockParsers() []util.PrioritizedValue {
	parsers := parser.DefaultBlockParsers()
	for i, p := range parsers {
		if block := p.Value.(parser.BlockParser); slices.Contains(block.Trigger(), '<') {
			parsers[i].Value = htmlAtMargin{block}
		}
	}
	return parsers
}

type htmlAtMargin struct{ parser.BlockParser }

func (p htmlAtMargin) Open(parent ast.Node, reader text.Reader, context parser.Context) (ast.Node, parser.State) {
	if open := context.LastOpenedBlock().Node; context.BlockOffset() > 0 && ast.IsParagraph(open) && open.Parent() == parent {
		return nil, parser.NoChildren
	}
	return p.BlockParser.Open(parent, reader, context)
}

// mayImport looks for an @ before a path, at a place where a run of text could start or has a space.
func mayImport(text string) bool {
	for {
		before, after, found := strings.Cut(text, "@")
		if !found || after == "" {
			return false
		}
		last, _ := utf8.DecodeLastRuneInString(before)
		opens := before == "" || chars.IsJSSpace(last) || strings.ContainsRune("*_`>)[]", last) ||
			strings.HasSuffix(before[:len(before)-1], `\`)
		if opens && (util.IsAlphaNumeric(after[0]) || strings.Contains("._-/~", after[:1])) {
			return true
		}
		text = after
	}
}

func (m *markup) scanBlocks(parent ast.Node) {
	for block := parent.FirstChild(); block != nil; block = block.NextSibling() {
		switch block := block.(type) {
		case *ast.HTMLBlock:
			m.scanHTML(block)
		case *ast.Paragraph, *ast.TextBlock, *ast.Heading:
			m.scanText(block)
		default:
			m.scanBlocks(block)
		}
	}
}

// extent runs from a block's first line to its last, and so takes in the markers of the quotes around it.
func extent(block ast.Node) span {
	lines := block.Lines()
	if lines.Len() == 0 {
		return span{}
	}
	return span{lines.At(0).Start, lines.At(lines.Len() - 1).Stop}
}

func (m *markup) text(s span) string { return m.source[s.start:s.end] }

func (m *markup) scanText(block ast.Node) {
	if !mayImport(m.text(extent(block))) {
		return
	}
	tokens := m.scanInline(nil, block)
	if block.Parent().Kind() == ast.KindListItem && block.Kind() != ast.KindHeading {
		tokens = withRaw(m.scanRaw(block), tokens)
	}
	m.tokens = append(m.tokens, tokens...)
}

func (m *markup) scanRaw(block ast.Node) []token {
	var tokens []token
	for i := range block.Lines().Len() {
		line := block.Lines().At(i)
		tokens = append(tokens, tokensIn(m.source[line.Start:line.Stop], line.Start)...)
	}
	return tokens
}

// withRaw puts the tokens of a list item's source before those of its Markdown. Where the two readings of one
// @ differ, one is an accident, and should not be reported as a broken import.
func withRaw(raw, parsed []token) []token {
	for i := range raw {
		at, found := slices.BinarySearchFunc(parsed, raw[i].start, func(t token, start int) int { return t.start - start })
		switch {
		case !found:
			raw[i].doubtful = true
		case parsed[at].path == raw[i].path && parsed[at].lost == raw[i].lost:
			parsed[at].path = ""
		case extension(parsed[at].path) == "":
			parsed[at].doubtful = true
		default:
			raw[i].doubtful = true
		}
	}
	return append(raw, slices.DeleteFunc(parsed, func(t token) bool { return t.path == "" })...)
}

// scanInline joins adjacent text into runs, and goes into emphasis and the text of links.
func (m *markup) scanInline(tokens []token, parent ast.Node) []token {
	var run span
	for node := parent.FirstChild(); node != nil; node = node.NextSibling() {
		text, isText := node.(*ast.Text)
		if isText && text.Segment.Start == run.end {
			run.end = text.Segment.Stop
			continue
		}
		tokens, run = m.scanRun(tokens, run), span{}
		if isText {
			run = span{text.Segment.Start, text.Segment.Stop}
		} else if node.Kind() == ast.KindEmphasis || node.Kind() == ast.KindLink {
			tokens = m.scanInline(tokens, node)
		}
	}
	return m.scanRun(tokens, run)
}

// scanRun ends a run at each backslash escape, which the parser leaves in the text.
func (m *markup) scanRun(tokens []token, run span) []token {
	for i := run.start; i+1 < run.end; i++ {
		if m.source[i] == '\\' && util.IsPunct(m.source[i+1]) {
			tokens = append(tokens, tokensIn(m.source[run.start:i], run.start)...)
			i++
			run.start = i + 1
		}
	}
	return append(tokens, tokensIn(m.text(run), run.start)...)
}

// scanHTML takes imports from a block that starts with a closed comment and, at the top level, removes its comments.
func (m *markup) scanHTML(block *ast.HTMLBlock) {
	whole := extent(block)
	if block.HasClosure() {
		whole.end = block.ClosureLine.Stop
	}
	if block.HTMLBlockType != ast.HTMLBlockType2 || !strings.Contains(m.text(whole), commentClose) {
		return
	}
	comments := m.commentsIn(whole)
	var rest strings.Builder
	done := whole.start
	for _, comment := range append(slices.Clip(comments), span{whole.end, whole.end}) {
		rest.WriteString(m.source[done:comment.start])
		done = comment.end
	}
	for _, t := range tokensIn(rest.String(), 0) {
		// What is left of the block lies on its last line.
		t.span = span{whole.end - rest.Len() + t.start, whole.end - rest.Len() + t.end}
		m.tokens = append(m.tokens, t)
	}
	switch {
	case block.Parent().Kind() != ast.KindDocument:
	case chars.TrimJS(rest.String()) != "":
		m.comments = append(m.comments, comments...)
	default:
		after := m.source[whole.end:]
		m.comments = append(m.comments, span{whole.start, len(m.source) - len(strings.TrimLeft(after, "\r\n"))})
	}
}

func (m *markup) commentsIn(block span) []span {
	var comments []span
	for {
		before, rest, opened := strings.Cut(m.text(block), commentOpen)
		_, after, closed := strings.Cut(rest, commentClose)
		if !opened || !closed {
			return comments
		}
		comment := span{block.start + len(before), block.end - len(after)}
		comments, block.start = append(comments, comment), comment.end
	}
}
