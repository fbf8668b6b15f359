package imports

import (
	"path"
	"strings"

	"github.com/ruletrace/ruletrace/tracer"
	"github.com/ruletrace/ruletrace/tracer/snapshot"
	"github.com/ruletrace/ruletrace/tracer/words"
)

// LinkedOnly looks in host, a file that the client loads, for a Markdown link to its sibling, which the client
// does not. If there is one, the sibling's decision gains the explanation, the fix and the concern.
// token is the import to write instead, such as @AGENTS.md.
func LinkedOnly(l *tracer.Launch, sibling tracer.Decision, host snapshot.File, client, token string) (tracer.Decision, bool) {
	text, err := l.Files.Read(host)
	if err != nil || host.Real == sibling.File.Real {
		return sibling, false
	}
	line := linkLine(text, sibling.File.Name())
	if line == 0 {
		return sibling, false
	}
	at := l.Locate(host.Path, line)
	message := at.Path + " has a Markdown link to " + sibling.File.Name() + ", but " + client +
		" follows imports, not links: the model gets that text only if it chooses to open the file."
	sibling.Reason += " " + message
	return sibling.CausedBy(at).WithFix("put %s on a line of its own in %s", token, at.Path).
		Raise(tracer.Concern{ID: tracer.FindingLinkedNotImported, At: at, Message: message, Meant: sibling.File.Path}), true
}

// linkLine finds the first line with an inline link to name, or a definition of one, outside code and comments.
func linkLine(text, name string) int {
	inComment := false
	for offset, line := range words.Unfenced(text) {
		if line, inComment = withoutComments(line, inComment); strings.Contains(line, name) && linksTo(withoutCode(line), name) {
			return words.LineAt(text, offset)
		}
	}
	return 0
}

func withoutComments(line string, inComment bool) (_ string, stillIn bool) {
	var kept strings.Builder
	for found := true; found; inComment = inComment != found {
		if inComment {
			_, line, found = strings.Cut(line, "-->")
			continue
		}
		var before string
		before, line, found = strings.Cut(line, "<!--")
		kept.WriteString(before)
	}
	return kept.String(), inComment
}

func withoutCode(line string) string {
	var kept strings.Builder
	for i, piece := range strings.Split(line, "`") {
		if i%2 == 0 {
			kept.WriteString(piece + " ")
		}
	}
	return kept.String()
}

func linksTo(line, name string) bool {
	for _, opener := range []string{"](", "]:"} {
		for _, rest := range strings.Split(line, opener)[1:] {
			rest = strings.TrimLeft(rest, " <")
			if end := strings.IndexAny(rest, ")#> \t"); end >= 0 {
				rest = rest[:end]
			}
			if path.Clean(rest) == name {
				return true
			}
		}
	}
	return false
}
