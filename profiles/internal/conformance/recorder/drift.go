package main

import (
	"context"
	"errors"
	"fmt"
	"io"
	"maps"
	"slices"

	"github.com/ruletrace/ruletrace/profiles/internal/conformance"
	"github.com/ruletrace/ruletrace/profiles/internal/conformance/recorder/client"
)

// A tally counts the runs of one version of one client.
type tally struct{ same, changed, failed int }

func drift(ctx context.Context, args []string, out io.Writer, r runner) error {
	flags, options := runFlags("drift")
	verbose := flags.Bool("v", false, "list unchanged recordings too")
	paths, err := parseFlags(flags, args, out)
	if err != nil {
		return err
	}
	jobs, err := driftJobs(paths, options.clients)
	if err != nil {
		return err
	}
	fmt.Fprintf(out, "recordings to check: %d\n", len(jobs))
	tallies, same := map[string]tally{}, 0
	err = runJobs(ctx, r, options, jobs, func(o outcome) error {
		release := o.got.Client + " " + o.got.Version
		count := tallies[release]
		switch {
		case o.err != nil:
			count.failed++
			fmt.Fprintln(out, printable("FAILED %s (%s): %v", o.c.Name, release, o.err))
		case !o.c.Agrees(o.stored, o.got.Lines):
			count.changed++
			fmt.Fprint(out, printable("CHANGED %s (%s, recorded with %s)\n%s", o.c.Name, release, o.stored.Version, diff(o.stored.Lines, o.got.Lines)))
		default:
			count.same++
			same++
			if *verbose {
				fmt.Fprintln(out, printable("same %s (%s)", o.c.Name, release))
			}
		}
		tallies[release] = count
		return nil
	})
	if err != nil {
		return err
	}
	for _, release := range slices.Sorted(maps.Keys(tallies)) {
		count := tallies[release]
		fmt.Fprintf(out, "%s: %d unchanged, %d changed, %d failed\n", release, count.same, count.changed, count.failed)
	}
	fmt.Fprintf(out, "%d/%d recordings unchanged\n", same, len(jobs))
	if same < len(jobs) {
		return errFindings
	}
	return nil
}

func driftJobs(paths, clients []string) (jobs []job, err error) {
	var cases []*conformance.Case
	if len(paths) == 0 {
		cases, err = storedCases()
	} else {
		cases, err = loadCases(paths...)
	}
	if err != nil {
		return nil, err
	}
	for _, c := range cases {
		for _, stored := range c.Recordings() {
			if _, err := client.Named(stored.Client); err != nil {
				return nil, fmt.Errorf("%s: %w", c.Name, err)
			}
			if len(clients) == 0 || slices.Contains(clients, stored.Client) {
				jobs = append(jobs, job{c, stored})
			}
		}
	}
	if len(jobs) == 0 {
		return nil, errors.New("these cases hold no recording to check; make one with record -w")
	}
	return jobs, nil
}

// diff shows both recordings as one list, with - before lines that went and + before lines that came.
func diff(before, after []conformance.Line) (text string) {
	// shared[i][j] is the length of the longest sequence common to before[i:] and after[j:].
	shared := make([][]int, len(before)+1)
	for i := range shared {
		shared[i] = make([]int, len(after)+1)
	}
	for i, old := range slices.Backward(before) {
		for j, line := range slices.Backward(after) {
			if shared[i][j] = max(shared[i+1][j], shared[i][j+1]); old == line {
				shared[i][j] = shared[i+1][j+1] + 1
			}
		}
	}
	for i, j := 0, 0; i < len(before) || j < len(after); {
		switch {
		case i < len(before) && j < len(after) && before[i] == after[j]:
			text += fmt.Sprintf("    %s\n", before[i])
			i, j = i+1, j+1
		case j == len(after) || i < len(before) && shared[i+1][j] >= shared[i][j+1]:
			text += fmt.Sprintf("  - %s\n", before[i])
			i++
		default:
			text += fmt.Sprintf("  + %s\n", after[j])
			j++
		}
	}
	return text
}
