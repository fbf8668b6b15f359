// Package initguard keeps the start-up of two dependencies from holding up every command. bubbletea asks the
// terminal for its background colour, and waits five seconds on one that never answers, unless TERM is "dumb".
// The clipboard package behind bubbles searches PATH for four programs that ruletrace never runs.
//
// Go initialises packages in import-path order as soon as their imports are ready. This one imports only os,
// so it runs while those two still wait for their own imports. Keep it that way.
package initguard

import "os"

var restoreTerm, restorePath = replace("TERM", "dumb"), replace("PATH", "")

// The names are valid, so none of these calls can fail.
func replace(name, value string) (restore func()) {
	saved, wasSet := os.LookupEnv(name)
	_ = os.Setenv(name, value)
	if wasSet {
		return func() { _ = os.Setenv(name, saved) }
	}
	return func() { _ = os.Unsetenv(name) }
}

// Restore puts the variables back. Call it from the init of a package that imports the guarded ones.
func Restore() {
	restoreTerm()
	restorePath()
}
