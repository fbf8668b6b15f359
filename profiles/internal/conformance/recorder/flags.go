package main

import (
	"errors"
	"flag"
	"fmt"
	"io"
	"os"
	"path/filepath"
	"slices"
	"strconv"
	"strings"

	"github.com/ruletrace/ruletrace/profiles/internal/conformance/recorder/client"
	"github.com/ruletrace/ruletrace/profiles/internal/conformance/recorder/sandbox"
)

// runOptions are the flags that record and drift share.
type runOptions struct {
	clients []string
	latest  bool
	workers int
	dumpDir string
	tools   []string
}

func runFlags(command string) (*flag.FlagSet, *runOptions) {
	o := &runOptions{workers: 1}
	flags := flag.NewFlagSet(command, flag.ContinueOnError)
	flags.Func("c", "run this `client` only; repeatable: "+strings.Join(client.Names(), ", "), o.addClient)
	flags.BoolVar(&o.latest, "latest", false, "use the newest clients on npm, not the versions that the recordings name")
	flags.Func("j", "run `N` clients at a time (default 1)", o.setWorkers)
	flags.StringVar(&o.dumpDir, "dump", "", "keep each run's whole requests and the client's output in `DIR`")
	flags.Func("mount", "show this `file` in the sandbox at "+sandbox.ToolsDir+"/NAME; repeatable", o.addTool)
	return flags, o
}

func (o *runOptions) addClient(name string) error {
	_, err := client.Named(name)
	if err == nil && !slices.Contains(o.clients, name) {
		o.clients = append(o.clients, name)
	}
	return err
}

func (o *runOptions) setWorkers(text string) (err error) {
	if o.workers, err = strconv.Atoi(text); err != nil || o.workers < 1 {
		return errors.New("want a number, 1 or more")
	}
	return nil
}

func (o *runOptions) addTool(path string) error {
	info, err := os.Stat(path)
	if err != nil {
		return err
	}
	if !info.Mode().IsRegular() {
		return errors.New("want a file, such as a built program")
	}
	if slices.ContainsFunc(o.tools, func(tool string) bool { return filepath.Base(tool) == filepath.Base(path) }) {
		return errors.New("another mounted file has the same name; rename one")
	}
	o.tools = append(o.tools, path)
	return nil
}

// parseFlags takes flags before, between and after the other arguments, which it returns.
func parseFlags(flags *flag.FlagSet, args []string, out io.Writer) (rest []string, err error) {
	flags.SetOutput(io.Discard)
	for {
		if err := flags.Parse(args); errors.Is(err, flag.ErrHelp) {
			flags.SetOutput(out)
			flags.Usage()
			return nil, err
		} else if err != nil {
			return nil, fmt.Errorf("%w\n%s -h lists the flags", err, flags.Name())
		}
		if flags.NArg() == 0 {
			return rest, nil
		}
		rest, args = append(rest, flags.Arg(0)), flags.Args()[1:]
	}
}
