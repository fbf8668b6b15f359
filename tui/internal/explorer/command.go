package explorer

import (
	"fmt"
	"path"
	"strings"
	"unicode/utf8"

	tea "github.com/charmbracelet/bubbletea"
	"github.com/charmbracelet/x/ansi"

	"github.com/ruletrace/ruletrace/theme"
	"github.com/ruletrace/ruletrace/tracer"
	"github.com/ruletrace/ruletrace/tracer/snapshot"
	"github.com/ruletrace/ruletrace/tui/internal/explorer/keys"
)

// invocation is a headless command, less the flags that the project supplies.
type invocation struct {
	verb    string
	cwd     string
	target  *tracer.Target
	clients []string
	// oneClient makes the flag --client.
	oneClient bool
}

// invocation is the command that prints what has the focus.
func (m *Model) invocation() invocation {
	call := invocation{verb: "matrix", cwd: m.cwd, target: &m.matrix.answer.Target}
	if m.options.ClientsChosen {
		for column := range m.options.Clients {
			call.clients = append(call.clients, m.client(column).ID)
		}
	}
	selected, _ := m.grid.selection()
	one := []string{m.client(m.grid.column).ID}
	switch scope := m.scope(); {
	case scope == keys.Text:
		call.verb, call.clients, call.oneClient = "context", one, true
	case scope == keys.Why && selected.decision() != nil:
		call = invocation{"explain", selected.cwd, &selected.target, one, true}
	case scope == keys.Why:
		call.verb, call.clients, call.oneClient = "explain", one, true
	case scope == keys.Findings:
		call.verb, call.target = "check", nil
	case m.files.reachOf != "":
		call.verb, call.target = "reach", &tracer.Target{Path: m.files.reachOf}
	case m.grid.overview:
		call.verb, call.target = "scan", nil
	}
	return call
}

// copyCommand uses OSC 52, which needs no helper program and works over SSH. Not every terminal allows it,
// so the command is shown too.
func (m *Model) copyCommand() {
	call, project := m.invocation(), m.project.answer
	m.start(func() tea.Msg {
		command := commandLine(call.arguments(project, m.options.Source), project.Request().Host.OS)
		return deliverMsg(func() {
			m.say("Sent to the clipboard, if this terminal allows it:")
			m.notice.command = m.ink.strong.Text(command)
			m.send(ansi.SetSystemClipboard(command))
		})
	})
}

// arguments gives the command as it would be typed in the folder where ruletrace was started.
func (call invocation) arguments(project *tracer.Project, source snapshot.Source) []string {
	request := project.Request()
	dir := project.Files.Stat(snapshot.Join("/", request.Host.Dir)).Real
	args := []string{"ruletrace", call.verb}
	flag := func(name, value string) { args = append(args, "--"+name, value) }
	if call.target != nil {
		args = append(args, typedFrom(call.cwd, call.target.Path))
		if call.target.New && call.target.Folder {
			args[len(args)-1] += "/"
		}
		if call.target.New {
			args = append(args, "--new")
		}
	}
	if call.oneClient {
		flag("client", call.clients[0])
	} else if len(call.clients) > 0 {
		flag("clients", strings.Join(call.clients, ","))
	}
	if request.Root != "" {
		flag("root", typedFrom(dir, request.Root))
	}
	implied := dir
	if request.Root != "" && !snapshot.Within(request.Root, dir) {
		implied = request.Root
	}
	if call.cwd != implied || call.target != nil && !snapshot.Within(call.cwd, call.target.Path) {
		flag("cwd", typedFrom(dir, call.cwd))
	}
	// Without Git the boundary would shrink to the launch folder, and --root would make a Git root of it.
	alone, err := tracer.Open(tracer.Request{Root: request.Root, Cwd: call.cwd, Host: request.Host}, source, nil)
	if err == nil && alone.Root != project.Root {
		flag("allow", typedFrom(dir, project.Root))
	}
	for _, allowed := range request.Allow {
		flag("allow", typedFrom(dir, allowed))
	}
	for _, added := range request.AddDirs {
		flag("add-dir", typedFrom(call.cwd, added))
	}
	if request.IncludeUser {
		args = append(args, "--include-user")
	}
	for _, option := range request.Options {
		if option.Flag.Kind != tracer.FlagHome || request.IncludeUser {
			flag(option.Flag.Name, option.Value)
		}
	}
	return args
}

// typedFrom spells a path from a folder, so that it cannot be taken for a flag or for the home folder.
func typedFrom(dir, file string) string {
	for up := "."; dir != "/"; dir, up = path.Dir(dir), path.Join(up, "..") {
		if rest, ok := snapshot.Rel(dir, file); ok {
			typed := path.Join(up, rest)
			if typed[0] == '-' || typed[0] == '~' {
				return "./" + typed
			}
			return typed
		}
	}
	return snapshot.ToOS(file)
}

func commandLine(args []string, system string) string {
	quoted := make([]string, len(args))
	for i, arg := range args {
		quoted[i] = quote(arg, system)
	}
	return strings.Join(quoted, " ")
}

// quote makes one word for a POSIX shell or, on Windows, for PowerShell. The word holds no control character.
func quote(arg, system string) string {
	const bare = "abcdefghijklmnopqrstuvwxyzABCDEFGHIJKLMNOPQRSTUVWXYZ0123456789_-./"
	switch {
	case arg != "" && strings.Trim(arg, bare) == "":
		return arg
	case system == "windows":
		return quoteForPowerShell(arg)
	case arg != "" && strings.Trim(arg, bare+",") == "":
		return arg
	case theme.Safe(arg) == arg:
		return "'" + strings.ReplaceAll(arg, "'", `'\''`) + "'"
	}
	var word strings.Builder
	for _, b := range []byte(arg) {
		if b < ' ' || b > '~' || b == '\'' || b == '\\' {
			fmt.Fprintf(&word, `\%03o`, b)
		} else {
			word.WriteByte(b)
		}
	}
	return "$'" + word.String() + "'"
}

func quoteForPowerShell(arg string) string {
	var word strings.Builder
	for _, r := range arg {
		switch {
		case theme.Unsafe(r) || r == utf8.RuneError:
			fmt.Fprintf(&word, "$([char]%d)", r)
		case strings.ContainsRune("`$\"“”„", r): // PowerShell also ends a string at a curly quote
			word.WriteString("`" + string(r))
		default:
			word.WriteRune(r)
		}
	}
	return `"` + word.String() + `"`
}
