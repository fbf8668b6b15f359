package claude

import (
	"path"
	"slices"
	"strings"
	"unicode/utf16"

	"github.com/ruletrace/ruletrace/profiles/internal/chars"
	"github.com/ruletrace/ruletrace/profiles/internal/tilde"
	"github.com/ruletrace/ruletrace/tracer"
	"github.com/ruletrace/ruletrace/tracer/snapshot"
	"github.com/ruletrace/ruletrace/tracer/words"
)

const (
	memoryFile     = "MEMORY.md"
	maxMemoryLines = 200
	maxMemoryUnits = 25_000
	// maxLostQuote is about how much of the first lost line the client's notice quotes.
	maxLostQuote = 80
)

// findMemory examines the index of the notes that Claude Code keeps for itself.
func (c *client) findMemory() snapshot.File {
	for _, l := range slices.Backward(c.layers) {
		dir := snapshot.FromOS(l.Get(keyMemoryDir).Text)
		if !path.IsAbs(dir) && !strings.HasPrefix(dir, "~/") {
			continue
		}
		place := path.Join(tilde.Join(c.Home, c.Cwd, dir), memoryFile)
		switch {
		case !c.Sees(place):
			return snapshot.File{}
		case l.origin.inProject():
			return c.Files.Stat(place)
		}
		return c.Visit(place)
	}
	if c.userDir == "" {
		return snapshot.File{}
	}
	name := c.Getenv("CLAUDE_CODE_PROJECT_DIR_NAME")
	if name == "" || !c.userDirMoved {
		name = slug(snapshot.ToOS(c.projectKey))
	}
	return c.Visit(path.Join(c.userDir, "projects", name, "memory", memoryFile))
}

func slug(folder string) string {
	var name strings.Builder
	for _, r := range folder {
		if chars.IsAlphanumeric(r) {
			name.WriteRune(r)
		} else {
			name.WriteString(strings.Repeat("-", utf16.RuneLen(r)))
		}
	}
	return name.String()
}

// memoryOff gives what turns auto memory off, or nil.
func (c *client) memoryOff() *setting {
	const variable = "CLAUDE_CODE_DISABLE_AUTO_MEMORY"
	if off := c.switchedOn(variable); off != nil || c.variable(variable).isOneOf("0", "false", "no", "off") {
		return off
	}
	if enabled := c.strongest(keyMemoryOn); enabled != nil && enabled.value == "false" {
		return enabled
	}
	return nil
}

func (p *pass) sendMemory(r *tracer.Recorder) {
	file := p.findMemory()
	if file.Kind == snapshot.Absent {
		return
	}
	e := &entry{Decision: p.Consider(file, tracer.KindUser, ruleAutoMemory), name: file.Path}
	switch off, first := p.memoryOff(), p.earlier(file.Real); {
	case off != nil:
		e.Decision = off.cite(e.Skip(tracer.Excluded, "%s turns auto memory off.", off)).WithFix("remove %s", off)
	case first != nil:
		e.Decision = repeated(e.Decision, first)
	case p.isReadable(e):
		p.parse(e, source{}, "It is the index of the notes that Claude Code keeps on this project, and loads last at launch.")
	}
	if e.doc == nil {
		r.Add(e.Decision)
		return
	}
	d, text := cutMemory(e.Decision, e.doc, r)
	r.Add(d)
	r.Send(d, "> "+strings.ReplaceAll(text, "\n", "\n> "))
	p.sent.add(&entry{Decision: d, name: e.name, origin: fromUser, doc: e.doc})
}

func cutMemory(d tracer.Decision, doc *document, r *tracer.Recorder) (_ tracer.Decision, sent string) {
	text := doc.trimmed()
	lines := tracer.Gauge{Name: "lines", Used: 1 + strings.Count(text, "\n"), Max: maxMemoryLines}
	units := tracer.Gauge{Name: "characters", Used: chars.Units(text), Max: maxMemoryUnits}
	measureIfNear(lines, "lines in "+memoryFile, r)
	measureIfNear(units, "characters in "+memoryFile, r)
	first := strings.SplitN(text, "\n", maxMemoryLines+1)
	if sent = strings.Join(first[:min(len(first), maxMemoryLines)], "\n"); chars.Units(sent) > maxMemoryUnits {
		sent = wholeLines(sent, maxMemoryUnits)
	}
	if len(sent) == len(text) {
		return nearLimit(nearLimit(d, lines, "cuts it"), units, "cuts it"), text
	}
	leading := len(doc.text) - len(strings.TrimLeftFunc(doc.text, chars.IsJSSpace))
	d = doc.cutTo(d, doc.text[:leading+len(sent)], "Claude Code sends at most %d lines and %s characters of %s, and this one has %s and %s.",
		maxMemoryLines, words.Number(maxMemoryUnits), memoryFile, words.Count(lines.Used, "line"), words.Count(units.Used, "character")).
		WithFix("keep one short line for each note, and move the detail into files beside it")
	return d, sent + lostQuote(text[len(sent):])
}

// lostQuote is the part of the client's notice that comes from the file: the start of the first line lost whole.
func lostQuote(lost string) string {
	lost, atLineEnd := strings.CutPrefix(lost, "\n")
	line, _, _ := strings.Cut(lost, "\n")
	if line = chars.TrimJS(line); line == "" || !atLineEnd {
		return ""
	}
	if start := chars.FirstUnits(line, maxLostQuote); start != line {
		line = start + "…"
	}
	return "\n\n\"" + line + `"`
}
