package survey

import (
	"cmp"
	"fmt"
	"maps"
	"path"
	"slices"

	"github.com/ruletrace/ruletrace/tracer"
	"github.com/ruletrace/ruletrace/tracer/words"
)

const slimDown = "shorten the files or scope them more narrowly, or raise the budget"

// policyFindings holds a client to the budgets and requirements of the configuration.
func (in *inspection) policyFindings() []Finding {
	config, id := in.survey.options.Config, in.session.Client().ID
	own, general := config.budgets[id], config.budgets[""]
	var findings []Finding
	if limit := cmp.Or(own.launch, general.launch); limit.line > 0 {
		findings = append(findings, in.overLaunchBudget(limit)...)
	}
	if limit := cmp.Or(own.total, general.total); limit.line > 0 {
		findings = append(findings, in.overTotalBudget(limit)...)
	}
	if slices.Contains(config.Required, id) {
		findings = append(findings, in.uncovered(config.requiredLine)...)
	}
	return findings
}

func (in *inspection) policyFinding(id tracer.FindingID, line int, at sighting, message string, args ...any) Finding {
	client := in.session.Client()
	return Finding{
		ID: id, Severity: checks[id].severity, Client: client.ID, Path: configName, Line: line, Cwd: at.cwd, Target: at.target,
		Message: client.DisplayName + " " + fmt.Sprintf(message, args...),
	}
}

func (in *inspection) overLaunchBudget(budget limit) []Finding {
	over := slices.DeleteFunc(slices.Sorted(maps.Keys(in.launchBytes)), func(cwd string) bool { return in.launchBytes[cwd] <= budget.bytes })
	if len(over) == 0 {
		return nil
	}
	worst := slices.MaxFunc(over, func(a, b string) int { return in.launchBytes[a] - in.launchBytes[b] })
	f := in.policyFinding(tracer.FindingOverBudget, budget.line, sighting{worst, worst},
		"sends %s bytes when launched in %s, over the launch budget of %s.",
		words.Number(in.launchBytes[worst]), words.Folder(in.survey.project.Show(worst)), words.Number(budget.bytes))
	f.Fix, f.subject, f.worst = slimDown, "launch", in.launchBytes[worst]
	for _, cwd := range over {
		f.breaches = append(f.breaches, in.survey.project.Show(cwd))
	}
	return []Finding{f}
}

func (in *inspection) overTotalBudget(budget limit) []Finding {
	over := in.filesWhere(func(bytes int) bool { return bytes > budget.bytes })
	if len(over) == 0 {
		return nil
	}
	worst := slices.MaxFunc(in.sweep.Outcomes, func(a, b *tracer.Outcome) int { return a.Bytes - b.Bytes })
	f := in.policyFinding(tracer.FindingOverBudget, budget.line, sighting{in.survey.root, worst.Example},
		"passes the total budget of %s bytes for %s. The heaviest is %s, with %s.", words.Number(budget.bytes),
		words.Count(len(over), "file"), in.survey.project.Show(worst.Example), words.Number(in.startupBytes+worst.Bytes))
	f.Fix, f.subject, f.worst, f.breaches = slimDown, "total", in.startupBytes+worst.Bytes, over
	return []Finding{f}
}

func (in *inspection) uncovered(line int) []Finding {
	bare := in.filesWhere(func(bytes int) bool { return bytes == 0 })
	if len(bare) == 0 {
		return nil
	}
	f := in.policyFinding(tracer.FindingUncovered, line, sighting{in.survey.root, path.Join(in.survey.root, bare[0])},
		"is required, but gets no instructions for %s of %s, such as %s. %s",
		words.Number(len(bare)), words.Count(in.survey.files, "file"), bare[0], in.session.Client().Places)
	f.Fix, f.breaches = "add a file that it loads at launch", bare
	return []Finding{f}
}

// filesWhere lists the files whose total bytes are as wanted.
func (in *inspection) filesWhere(wanted func(bytes int) bool) []string {
	return in.survey.pathsWhere(func(folder, file int) bool { return wanted(in.startupBytes + in.sweep.Of[folder][file].Bytes) })
}
