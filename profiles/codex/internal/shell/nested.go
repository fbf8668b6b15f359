package shell

import (
	"errors"
	"strings"
)

// MaxDepth is how many shells inside shells a reader should follow.
const MaxDepth = 3

var hosts = map[string]Dialect{"sh": POSIX, "bash": POSIX, "zsh": POSIX, "dash": POSIX, "pwsh": PowerShell, "powershell": PowerShell}

// Nested reads the script that a command such as bash -lc or pwsh -Command hands to another shell, which is its
// last word. It gives nil for any other command.
func (s *Script) Nested(c Command) (*Script, error) {
	dialect, n := hosts[s.Name(c)], len(c.Words)
	if dialect == "" || n < 3 {
		return nil, nil
	}
	last, option, others := c.Words[n-1], strings.ToLower(c.Words[n-2].Text), c.Words[1:n-2]
	harmless := "-l -e --login --noprofile --norc"
	if dialect == PowerShell {
		harmless = "-noprofile -nop -nologo -noninteractive -executionpolicy bypass"
	}
	if !In("-c -lc -ec -command", option) {
		return nil, nil
	}
	for _, w := range others {
		if !In(harmless, strings.ToLower(w.Text)) {
			return nil, errors.New("the inner shell has an option that is not known")
		}
	}
	if !last.Literal() {
		return nil, errors.New("the outer shell expands a part of the inner script")
	}
	return Parse(last.Text, dialect)
}
