package survey

import (
	"cmp"
	"fmt"
	"slices"

	"github.com/ruletrace/ruletrace/tracer"
	"github.com/ruletrace/ruletrace/tracer/words"
)

// policyFindings holds a client to the budgets and requirements of the configuration.
func (in *inspection) policyFindings() []Finding {
	config, client := in.survey.options.Config, in.session.Client()
	own, general := config.budgets[client.ID], config.budgets[""]
	var findings []Finding
	report := func(id tracer.FindingID, subject string, line int, at sighting, fix, message string, args ...any) {
		findings = append(findings, Finding{
			ID: id, Severity: checks[id].severity, Client: client.ID, Path: configName, Line: line,
			Message: fmt.Sprintf(message, args...), Fix: fix, Cwd: at.cwd, Target: at.target, subject: subject,
		})
	}
	const slim = "shorten the files or scope them more narrowly, or raise the budget"
	root, show := in.survey.root, in.survey.project.Show
	if limit, worst := cmp.Or(own.launch, general.launch), in.heaviestLaunch; limit.line > 0 && worst.bytes > limit.bytes {
		report(tracer.FindingOverBudget, "launch", limit.line, sighting{worst.cwd, worst.cwd}, slim,
			"%s sends %s bytes when launched in %s, over the launch budget of %s.",
			client.DisplayName, words.Number(worst.bytes), words.Folder(show(worst.cwd)), words.Number(limit.bytes))
	}
	if limit := cmp.Or(own.total, general.total); limit.line > 0 {
		if count, worst := in.filesWhere(func(bytes int) bool { return bytes > limit.bytes }); count > 0 {
			report(tracer.FindingOverBudget, "total", limit.line, sighting{root, worst.Example}, slim,
				"%s passes the total budget of %s bytes for %s. The heaviest is %s, with %s.", client.DisplayName,
				words.Number(limit.bytes), words.Count(count, "file"), show(worst.Example), words.Number(in.startupBytes+worst.Bytes))
		}
	}
	if slices.Contains(config.Required, client.ID) {
		if count, example := in.filesWhere(func(bytes int) bool { return bytes == 0 }); count > 0 {
			report(tracer.FindingUncovered, "", config.requiredLine, sighting{root, example.Example}, "add a file that it loads at launch",
				"%s is required, but gets no instructions for %s of %s, such as %s. %s", client.DisplayName,
				words.Number(count), words.Count(in.survey.files, "file"), show(example.Example), client.Places)
		}
	}
	return findings
}

// filesWhere counts the files whose total bytes are as wanted, and gives the heaviest outcome among them.
func (c *column) filesWhere(wanted func(bytes int) bool) (count int, heaviest *tracer.Outcome) {
	for _, outcome := range c.sweep.Outcomes {
		if wanted(c.startupBytes + outcome.Bytes) {
			count += outcome.Files
			if heaviest == nil || outcome.Bytes > heaviest.Bytes {
				heaviest = outcome
			}
		}
	}
	return count, heaviest
}
