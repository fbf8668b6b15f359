package gemini

import (
	"cmp"
	"fmt"
	"path"
	"sort"
	"unicode/utf8"

	"github.com/ruletrace/ruletrace/profiles/internal/chars"
	"github.com/ruletrace/ruletrace/profiles/internal/imports"
	"github.com/ruletrace/ruletrace/tracer"
	"github.com/ruletrace/ruletrace/tracer/snapshot"
	"github.com/ruletrace/ruletrace/tracer/words"
)

// readLimit bounds the result of a read: the target's text, and then the context files.
const readLimit = 64 << 10

// deliver records an addition, cut to what the target's own text leaves of the limit.
func (c *client) deliver(added *addition, target *tracer.Target, r *tracer.Recorder) {
	real := target.Resolved()
	room, taken := added.size, 0
	if added.size > 0 {
		// The size on disk stands in for the text where there can be no cut: only the gauge depends on it.
		taken = c.resultSizeWithin(c.Files.Stat(real.Path), readLimit-added.size)
		if added.size > readLimit || real.Passes(overflows{c, readLimit - added.size}) {
			taken = c.resultSize(real.File(c.Launch))
			room = readLimit - c.noticeSize() - taken
		}
		r.Measure(tracer.Gauge{Name: "one read's result", Used: taken + added.size, Max: readLimit})
	}
	nearing := room == added.size && tracer.Near(added.size, readLimit)
	for _, file := range added.files {
		arrives := min(max(room-file.at, 0), file.size)
		for arrives < len(file.head) && arrives > 0 && !utf8.RuneStart(file.head[arrives]) {
			arrives--
		}
		for i, d := range file.decisions() {
			if arrives < file.size && d.Status == tracer.Loaded {
				d = c.cut(d, file.nodes[i], file.kept(file.nodes[i], arrives), added.size, taken)
			}
			if nearing && file.size > 0 && file.at+file.size+len(additionEnd) >= added.lastEnd() {
				d, nearing = nearLimit(d, added.size), false
			}
			r.Add(assumeNew(d, target))
		}
		r.Send(file.Decision, file.head[:arrives])
	}
}

// lastEnd is where the text of the last file that has any ends.
func (a *addition) lastEnd() int {
	end := 0
	for _, file := range a.files {
		end = max(end, file.at+file.size)
	}
	return end
}

func nearLimit(d tracer.Decision, size int) tracer.Decision {
	return d.Under(ruleReadLimit).Raise(tracer.Concern{
		ID: tracer.FindingNearLimit,
		Message: fmt.Sprintf("With this file, context files take %s of the %s bytes that Gemini CLI allows for a read, the file being read included. Text past that is cut.",
			words.Number(size), words.Number(readLimit)),
		Fix: "move detail into files that it points to",
	})
}

// cut decides on a file of whose text only the first kept bytes arrive.
func (c *client) cut(d tracer.Decision, n *imports.Node, kept, wanted, taken int) tracer.Decision {
	if chars.TrimJS(n.Text[kept:]) == "" {
		return d
	}
	included := 0
	if chars.TrimJS(n.Text[:kept]) != "" {
		included = c.rawOffset(d.File, kept)
	}
	d = d.Under(ruleReadLimit).CutAt(n.Text, kept, included,
		"Gemini CLI cuts the result of a read at %s bytes. The target's text takes %s and the context files after it %s, so %s of this file's %s bytes are lost.",
		words.Number(readLimit), words.Number(taken), words.Number(wanted), words.Number(d.BytesAvailable-included), words.Number(d.BytesAvailable))
	const launchThere = "launch Gemini CLI in the folder of %s, since nothing is cut at launch"
	top := d.Path
	if len(d.ImportedBy) > 0 {
		top = d.ImportedBy[0].Path
	}
	if wanted > readLimit {
		return d.WithFix("shorten the context files by more than %s, or "+launchThere, words.Count(wanted-readLimit, "byte"), top)
	}
	return d.WithFix(launchThere, top).Raise(tracer.Concern{ID: tracer.FindingTruncated, Minor: true})
}

// rawOffset turns an offset in a file's decoded text into one in its bytes.
func (c *client) rawOffset(file snapshot.File, offset int) int {
	raw, _ := c.Files.Read(file) // it has been read already
	if raw = raw[:min(offset, len(raw))]; utf8.ValidString(raw) {
		return len(raw)
	}
	return sort.Search(len(raw), func(i int) bool { return len(chars.Decode(raw[:i+1])) > offset })
}

// noticeSize is the length of what the client puts in the place of the text that it cuts. That names a file whose
// path varies: the parts that cannot be known have their usual length here.
func (c *client) noticeSize() int {
	saved := path.Join(cmp.Or(c.global, "/home/user/.gemini"), "tmp", c.slug, "tool-outputs",
		"session-00000000-0000-0000-0000-000000000000", "read_file__read_file_0000000000000_0.txt")
	return len("\n... [Tool output truncated to conserve memory. For full output see: " + snapshot.ToOS(saved) + "]")
}

func assumeNew(d tracer.Decision, target *tracer.Target) tracer.Decision {
	if target.New && d.Status.Sent() && len(d.ImportedBy) == 0 {
		d.Reason += " The target does not exist yet: this assumes that it is written, is short, and is then read."
		d.Confidence = tracer.HostDependent
	}
	return d
}

// overflows is the test for a file whose text takes more than room bytes of the result.
type overflows struct {
	*client
	room int
}

func (o overflows) In(dir string) (tracer.Cover, func(string) bool) {
	return tracer.CoverSome, func(name string) bool {
		return o.resultSizeWithin(o.Files.Stat(snapshot.Child(dir, name)), o.room) > o.room
	}
}
