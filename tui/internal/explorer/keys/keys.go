// Package keys holds the one table of bindings that feeds dispatch, the footer, the help screen and the manual.
package keys

import (
	"slices"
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
	label key.Binding
}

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
func (t Table) Hints(in Scope) []key.Binding {
	return slices.Concat(t.ranked(in, essential), t.ranked(in, useful), t.ranked(in, extra))
}

// Exits lists the hints that a footer never drops.
func (t Table) Exits(in Scope) []key.Binding { return t.ranked(in, exit) }

func (t Table) ranked(in Scope, rank int) []key.Binding {
	var labels []key.Binding
	for _, group := range t {
		for _, b := range group.Bindings {
			for _, h := range b.hints {
				if h.rank == rank && h.in&b.In&in != 0 {
					labels = append(labels, h.label)
				}
			}
		}
	}
	return labels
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
