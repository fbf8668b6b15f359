package keys

import (
	"strings"

	"github.com/charmbracelet/bubbles/key"
)

// The footer drops hints from the last rank first, but never an exit.
const (
	essential = iota
	useful
	extra
	exit
)

// New builds the table.
func New() Table {
	return Table{
		{"Move", []Binding{
			bind(Up, anywhere, "up k", "move up").
				hintAs(Tree|Findings|Prompt, essential, "↑↓", "move").hintAs(Matrix, essential, "↑↓←→", "move").
				hintAs(Why|File|Text|Help, essential, "↑↓", "scroll"),
			bind(Down, anywhere, "down j", "move down"),
			bind(Left, main|Why|Text, "left h", "fold, go to the parent, or the client before").
				hintAs(Why|Text, essential, "←→", "client"),
			bind(Right, main|Why|Text, "right l", "unfold, or the next client"),
			bind(PageUp, anywhere, "pgup ctrl+b", "a page up"),
			bind(PageDown, anywhere, "pgdown ctrl+f", "a page down"),
			bind(Top, browsing, "home g", "go to the top"),
			bind(Bottom, browsing, "end G", "go to the end"),
			bind(Fold, Tree, "space", "fold or unfold a folder"),
			bind(SwitchPane, main, "tab shift+tab", "switch between the tree and the matrix").
				hint(Tree, essential, "matrix").hint(Matrix, extra, "tree"),
			bind(Accept, main|File|Findings|Prompt, "enter", "open a folder, explain a cell, go to a match").
				hint(Matrix, essential, "why").hint(Findings, essential, "go to the decision").
				hint(File, essential, "show in the tree").hint(Prompt, essential, "go"),
			bind(Back, anywhere, "esc", "step back").hint(anywhere&^Tree, essential, "back"),
		}},
		{"Ask", []Binding{
			bind(Find, main, "/", "find any path").hint(Tree, essential, "find"),
			bind(ShowText, main|Why, "t", "the text that a client sends for this path").hint(main, useful, "text").hint(Why, extra, "text"),
			bind(Search, Text, "/", "in the text: does a sentence reach each client?").hint(Text, essential, "search all clients"),
			bind(NextMark, Text|Why, "n", "the next match, or marked line of the file").
				hint(Text, useful, "next match").hint(Why, useful, "marked line"),
			bind(PreviousMark, Text|Why, "N", "the match or marked line before"),
			bind(ShowFindings, main|Why, "f", "findings in the whole repository").hint(Tree, useful, "findings"),
			bind(ShowReach, main|Why, "r", "light up the paths that an instruction file reaches").hint(main, extra, "reach"),
			bind(ShowCause, Matrix|Why, "o", "open the file that caused a decision").hint(Matrix|Why, useful, "cause"),
		}},
		{"What if", []Binding{
			bind(LaunchHere, main, "c", "launch from the selected folder; again, from the root").hint(Tree, useful, "launch here"),
			bind(ToggleUser, main|Why|Text|Findings, "u", "turn user-level files on or off").hint(main, extra, "user files"),
		}},
		{"Narrow", []Binding{
			bind(OnlyInstructions, main, "i", "only instruction files in the tree").hint(Tree, extra, "instruction files"),
			bind(OnlyDifferences, main, "d", "only rows on which the clients differ").hint(Matrix, useful, "differences"),
			bind(NextWeight, main, "w", "weigh the tree for the heaviest client, or for one").hint(Tree, extra, "weigh"),
		}},
		{"Act", []Binding{
			bind(Edit, browsing&^Help, "e", "edit the file in $VISUAL or $EDITOR").hint(anywhere, extra, "edit"),
			bind(Copy, browsing&^(Help|File), "y", "copy the command that prints this view").hint(anywhere, extra, "copy command"),
			bind(Reload, browsing, "R ctrl+r", "read everything again"),
			bind(ShowHelp, browsing, "?", "keys and legend").hint(browsing&^Help, exit, "help"),
			bind(Suspend, anywhere, "ctrl+z", "suspend"),
			bind(Quit, anywhere, "q ctrl+c", "quit").hint(browsing, exit, "quit"),
		}},
	}
}

// bind takes keys by bubbletea's names, with spaces between them.
func bind(action Action, in Scope, names, does string) Binding {
	var pressed, shown []string
	for name := range strings.FieldsSeq(names) {
		shown = append(shown, label(name))
		pressed = append(pressed, strings.Replace(name, "space", " ", 1))
	}
	return Binding{
		Binding: key.NewBinding(key.WithKeys(pressed...), key.WithHelp(strings.Join(shown, " "), does)),
		Action:  action, In: in,
	}
}

func label(name string) string {
	switch name {
	case "up":
		return "↑"
	case "down":
		return "↓"
	case "left":
		return "←"
	case "right":
		return "→"
	}
	return name
}

func (b Binding) hint(in Scope, rank int, does string) Binding {
	return b.hintAs(in, rank, firstKey(b), does)
}

func (b Binding) hintAs(in Scope, rank int, shown, does string) Binding {
	b.hints = append(b.hints, hint{in, rank, key.NewBinding(key.WithKeys(b.Keys()...), key.WithHelp(shown, does))})
	return b
}
