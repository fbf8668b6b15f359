package rtk

import (
	"slices"
	"strings"

	"github.com/ruletrace/ruletrace/profiles/codex/internal/shell"
)

func git(c call) string {
	i := 0
	for c.arg(i) == "--no-pager" || c.arg(i) == "-C" {
		if i++; c.arg(i-1) == "-C" {
			i++
		}
	}
	switch c.arg(i) {
	case "status", "diff", "log", "show":
		// These write a file, run a program, or are there for the exit code.
		return c.asWrittenIf(!c.has("--out", "--ext-diff", "--quiet", "--exit-code", "--check", "--help"))
	case "branch":
		return c.asWrittenIf(!slices.ContainsFunc(c.args[i+1:], func(w shell.Word) bool {
			return !shell.In("-a -r --all --remotes --list", w.Text)
		}))
	case "stash", "worktree":
		return c.asWrittenIf(c.arg(i+1) == "list" && len(c.args) == i+2)
	}
	return ""
}

func gh(c call) string {
	return c.asWrittenIf(shell.In("pr issue run", c.arg(0)) && shell.In("list view", c.arg(1)) &&
		!c.has("-w", "--web", "--json", "--help"))
}

func docker(c call) string { return c.asWrittenIf(len(c.args) == 1 && shell.In("ps images", c.arg(0))) }

// tree writes a file with -o or -R, and on Windows is another program.
func tree(c call) string {
	return c.asWrittenIf(c.script.Dialect == shell.POSIX && !slices.ContainsFunc(c.args, func(w shell.Word) bool {
		return strings.HasPrefix(w.Text, "-") && strings.ContainsAny(w.Text, "oR")
	}))
}

func wc(c call) string {
	return c.asWrittenIf(len(c.args) > 0 && !strings.HasPrefix(c.arg(len(c.args)-1), "-"))
}

// grep keeps to common options, since rtk grep has its own meaning for -l, -m and -t.
func grep(c call) string {
	return c.asWrittenIf(len(c.args) > 1 && !slices.ContainsFunc(c.args, func(w shell.Word) bool {
		letters, isOption := strings.CutPrefix(w.Text, "-")
		return isOption && (letters == "" || strings.Trim(letters, "rRniwEFABC0123456789") != "")
	}))
}

// rg quotes each word afresh, so that a pattern survives PowerShell as well as the shell that it came from.
func rg(c call) string {
	if len(c.args) == 0 || c.has("--pre", "--hostname-bin", "--json", "--quiet", "-q", "--help", "--version") {
		return ""
	}
	words := []string{"rg"}
	for _, w := range c.args {
		switch {
		case w.Items != nil:
			return ""
		case w.Glob:
			words = append(words, c.script.Raw(w))
		default:
			words = append(words, c.quote(w.Text))
		}
	}
	return join(words...)
}

func cat(c call) string {
	if len(c.args) == 0 || c.has("-") {
		return ""
	}
	return join("read", c.raw(c.args))
}

// window rewrites head or tail on one file.
func window(option string) rewrite {
	return func(c call) string {
		var count string
		switch len(c.args) {
		case 1:
			count = "10"
		case 2:
			if rest, isOption := strings.CutPrefix(c.arg(0), "-"); isOption {
				count = strings.TrimPrefix(rest, "n")
			}
		case 3:
			if c.arg(0) == "-n" {
				count = c.arg(1)
			}
		}
		if !isCount(count) {
			return ""
		}
		file := c.args[len(c.args)-1]
		if !file.Literal() || strings.HasPrefix(file.Text, "-") {
			return ""
		}
		return join("read", c.script.Raw(file), option, count)
	}
}
