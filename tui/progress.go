package tui

import (
	"fmt"
	"os"
	"sync/atomic"
	"time"

	"github.com/ruletrace/ruletrace/tracer/survey"
	"github.com/ruletrace/ruletrace/tracer/words"
)

const (
	progressDelay    = 200 * time.Millisecond
	progressInterval = 100 * time.Millisecond
	clearLine        = "\r\x1b[K"
)

// showProgress draws the latest report on standard error once work has lasted a while, if that is a terminal.
// stop wipes it.
func (a *app) showProgress() (report func(survey.Progress), stop func()) {
	if !isTerminal(a.stderr) || os.Getenv("TERM") == "dumb" {
		return nil, func() {}
	}
	var latest atomic.Pointer[survey.Progress]
	latest.Store(&survey.Progress{Step: "starting"})
	quit, wiped := make(chan struct{}), make(chan struct{})
	go func() {
		defer close(wiped)
		for wait := progressDelay; ; wait = progressInterval {
			select {
			case <-time.After(wait):
				fmt.Fprint(a.stderr, clearLine, progressLine(*latest.Load()))
			case <-quit:
				if wait != progressDelay {
					fmt.Fprint(a.stderr, clearLine)
				}
				return
			}
		}
	}()
	return func(p survey.Progress) { latest.Store(&p) }, func() {
		close(quit)
		<-wiped
	}
}

func progressLine(p survey.Progress) string {
	switch {
	case p.Total > 0:
		return fmt.Sprintf("%s: %s of %s", p.Step, words.Number(p.Done), words.Number(p.Total))
	case p.Done > 0:
		return fmt.Sprintf("%s: %s", p.Step, words.Number(p.Done))
	}
	return p.Step
}
