// Package termguard keeps bubbletea's start-up from stalling. Its init asks the terminal for the background colour,
// and waits five seconds on one that never answers, unless TERM is "dumb".
//
// Go initialises packages in import-path order as soon as their imports are ready. This one imports only os,
// so it runs while bubbletea still waits for its own imports. Keep it that way.
package termguard

import "os"

var saved, wasSet = os.LookupEnv("TERM")

func init() { _ = os.Setenv("TERM", "dumb") } // the name is valid, so this cannot fail

// Restore puts TERM back. Call it before anything draws or starts a program.
func Restore() {
	if wasSet {
		_ = os.Setenv("TERM", saved)
	} else {
		_ = os.Unsetenv("TERM")
	}
}
