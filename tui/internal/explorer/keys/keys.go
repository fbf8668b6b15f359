// Package keys holds the one table of bindings that feeds dispatch, the footer, the help screen and the manual.
package keys

import (
	"strings"

	"github.com/charmbracelet/bubbles/key"
	tea "github.com/charmbracelet/bubbletea"
)

// Action is what a key asks for.
type Action int

// The actions.
const (
	None Action = iota
	Up
	Down
	Left
	Right
	PageUp
	PageDown
	Top
	Bottom
	Fold
	SwitchPane
	Accept
	Back
	Find
	Search
	NextMark
	PreviousMark
	ShowText
	ShowReach
	ShowFindings
	ShowCause
	LaunchHere
	ToggleUser
	OnlyInstructions
	OnlyDifferences
	NextWeight
	Edit
	Copy
	Reload
	ShowHelp
	Suspend
	Quit
)

// Scope is a set of places in which a key works.
type Scope uint

// The places.
const (
	Tree Scope = 1 << iota
	Matrix
	Why
	File
	Text
	Findings
	Help
	Prompt // a line is being typed, so letters are text

	main     = Tree | Matrix
	browsing = main | Why | File | Text | Findings | Help
	anywhere = browsing | Prompt
)

// Binding ties keys to an action. Its help holds the keys as people read them, and what they do.
type Binding struct {
	key.Binding
	Action Action
	In     Scope
	hints  []hint
}

type hint struct {
	in    Scope
	rank  int
	label Hint
}

// Hint is a binding as the footer shows it.
type Hint struct{ Key, Does string }

// Group is a titled part of the table.
type Group struct {
	Title    string
	Bindings []Binding
}

// Table is every binding.
type Table []Group

// Action gives what a key does in a place.
func (t Table) Action(pressed tea.KeyMsg, in Scope) Action {
	if in == Prompt && (pressed.Type == tea.KeyRunes || pressed.Type == tea.KeySpace) {
		return None
	}
	for _, group := range t {
		for _, b := range group.Bindings {
			if b.In&in != 0 && key.Matches(pressed, b.Binding) {
				return b.Action
			}
		}
	}
	return None
}

// Hints lists the footer of a place, the most useful first.
func (t Table) Hints(in Scope) []Hint {
	var ranked [ranks][]Hint
	for _, group := range t {
		for _, b := range group.Bindings {
			for _, h := range b.hints {
				if h.in&b.In&in != 0 {
					ranked[h.rank] = append(ranked[h.rank], h.label)
				}
			}
		}
	}
	var hints []Hint
	for _, rank := range ranked {
		hints = append(hints, rank...)
	}
	return hints
}

// Key is the first key of an action, for a sentence that mentions it.
func (t Table) Key(action Action) string {
	for _, group := range t {
		for _, b := range group.Bindings {
			if b.Action == action {
				return firstKey(b)
			}
		}
	}
	return ""
}

func firstKey(b Binding) string {
	first, _, _ := strings.Cut(b.Help().Key, " ")
	return first
}
