package tui

import (
	"context"

	"github.com/ruletrace/ruletrace/tracer"
)

// explore answers on a terminal.
func (a *app) explore(_ context.Context, project *tracer.Project, clients []tracer.Profile, target tracer.Target) error {
	return a.printMatrix(project, clients, target)
}
