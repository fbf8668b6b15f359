package tracer

import (
	"slices"
	"strings"
	"testing"
)

func TestShow(t *testing.T) {
	in := Inputs{Root: "/home/me/src/shop", Home: "/home/me"}
	for file, want := range map[string]string{
		"/home/me/src/shop":          ".",
		"/home/me/src/shop/a/b.md":   "a/b.md",
		"/home/me/src/shop-old/b.md": "<home>/src/shop-old/b.md",
		"/home/me/.claude/CLAUDE.md": "<home>/.claude/CLAUDE.md",
		"/home/CLAUDE.md":            "../../../CLAUDE.md",
	} {
		if got := in.Show(file); got != want {
			t.Errorf("Show(%s) = %s, want %s", file, got, want)
		}
	}
}

func TestCutNamesItsLineAndTheHeadingsLost(t *testing.T) {
	text := "# Kept\ntext\n## Split here\n```sh\n# a comment\n```\n#hashtag\n### Last\r\n"
	kept := strings.Index(text, "here")
	d := Decision{}.CutAt(text, kept, kept, "Too long.")
	if d.Status != Truncated || d.Cut.Line != 3 || !slices.Equal(d.Cut.HeadingsLost, []string{"Split here", "Last"}) {
		t.Errorf("got %s, %+v", d.Status, d.Cut)
	}
	if d := (Decision{}).CutAt(text, 0, 0, "No room."); d.Status != Limit || d.Cut.Ours {
		t.Errorf("with nothing kept: %s, %+v", d.Status, d.Cut)
	}
}

func FuzzCut(f *testing.F) {
	f.Add("# a\n~~~\n# b\n~~~~\n# c\xff", uint(3))
	f.Fuzz(func(t *testing.T, text string, offset uint) {
		kept := int(offset % uint(len(text)+1))
		cut := Decision{}.CutAt(text, kept, kept, "").Cut
		if lines := strings.Count(text, "\n") + 1; cut.Line < 1 || cut.Line+len(cut.HeadingsLost) > lines+1 {
			t.Errorf("%+v in %d lines", cut, lines)
		}
	})
}

func TestGarblingWarnsOnlyOfTextThatIsSent(t *testing.T) {
	for text, want := range map[string]string{"\xff\xfea\x00": "UTF-16", "ok\ncaf\xe9\n": "first at line 2", "caf\u00e9 \ufffd": ""} {
		var r Recorder
		d := Decision{garbling: garblingOf(text)}
		r.Add(d.Load(1, "Sent."), d.Skip(Shadowed, "Hidden."))
		if sent := r.decisions[0]; !strings.Contains(sent.Warning, want) || (sent.Warning == "") != (want == "") || r.decisions[1].Warning != "" {
			t.Errorf("%q gives the warnings %q and %q", text, sent.Warning, r.decisions[1].Warning)
		}
	}
}

func TestSequenceSkipsUnorderedFiles(t *testing.T) {
	trace := Trace{Client: &Info{}, Decisions: []Decision{
		{Status: Loaded}, {Status: NoMatch}, {Status: Loaded, Unordered: true}, {Status: Truncated},
	}}
	trace.number()
	for i, want := range []int{1, 0, 0, 3} {
		if got := trace.Decisions[i].Sequence; got != want {
			t.Errorf("decision %d has sequence %d, want %d", i, got, want)
		}
	}
}
