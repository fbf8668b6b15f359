// Command ruletrace shows which instructions each coding agent gets for a path, and why.
package main

import (
	"os"

	"github.com/ruletrace/ruletrace/tui"
)

func main() {
	os.Exit(tui.Run(os.Args[1:], os.Stdin, os.Stdout, os.Stderr))
}
