// Package parallel runs a few jobs side by side.
package parallel

import (
	"cmp"
	"fmt"
	"runtime/debug"
	"sync"
)

// Each runs job for 0 to n-1, and gives the first error. A panic is raised again in the caller, where it can be
// reported: in another goroutine it would end the process with the exit code of a bad invocation.
func Each(n int, job func(i int) error) error {
	errs, panics := make([]error, n), make([]string, n)
	var wg sync.WaitGroup
	for i := range n {
		wg.Go(func() {
			defer func() {
				if cause := recover(); cause != nil {
					panics[i] = fmt.Sprintf("%v\n%s", cause, debug.Stack())
				}
			}()
			errs[i] = job(i)
		})
	}
	wg.Wait()
	if cause := cmp.Or(panics...); cause != "" {
		panic(cause)
	}
	return cmp.Or(errs...)
}
