package survey

import (
	"cmp"
	"context"
	"fmt"
	"slices"

	"github.com/ruletrace/ruletrace/tracer"
	"github.com/ruletrace/ruletrace/tracer/words"
)

const filesInMessage = 12

// Check surveys a project for its findings alone.
func Check(ctx context.Context, project *tracer.Project, options Options) ([]Finding, error) {
	options.Cwd = project.Root
	s, err := Run(ctx, project, options)
	if err != nil {
		return nil, err
	}
	return s.Findings(ctx)
}

// Findings lists what is wrong, most severe first. It does not depend on the survey's launch folder: it tries
// the root, and every folder that holds an instruction file.
func (s *Survey) Findings(ctx context.Context) ([]Finding, error) {
	if s.options.Cwd != s.root {
		options := s.options
		options.Cwd = s.root
		atRoot, err := sweepTree(ctx, s.project, s.tree, options)
		if err != nil {
			return nil, err
		}
		return atRoot.Findings(ctx)
	}
	inspections, err := s.inspect(ctx)
	if err != nil {
		return nil, err
	}
	var all ledger
	for i, in := range inspections {
		for _, f := range slices.Concat(in.raised(), in.policyFindings()) {
			all.add(f)
		}
		for _, f := range in.deadRules() {
			all.add(s.weighDeadRule(f, inspections, i))
		}
	}
	var findings []Finding
	for _, f := range onePerCycle(all.findings) {
		if f.Severity = cmp.Or(s.options.Config.severities[f.ID], f.Severity); f.Severity != off {
			findings = append(findings, *f)
		}
	}
	slices.SortFunc(findings, compareFindings)
	return findings, nil
}

// onePerCycle keeps, for a cycle that clients enter by different files, the import at which most of them stop.
func onePerCycle(findings []*Finding) []*Finding {
	chosen := map[string]*Finding{}
	for _, f := range findings {
		if known := chosen[f.cycle]; known == nil || len(f.Clients) > len(known.Clients) {
			chosen[f.cycle] = f
		}
	}
	return slices.DeleteFunc(findings, func(f *Finding) bool {
		kept := chosen[f.cycle]
		if f.cycle != "" {
			kept.Clients = union(kept.Clients, f.Clients)
		}
		return f.cycle != "" && f != kept
	})
}

// raised completes the findings that decisions gave rise to, now that every answer is in.
func (in *inspection) raised() []Finding {
	var findings []Finding
	for _, raised := range in.findings.findings {
		f := *raised
		f.Clients, f.Files = slices.Clone(f.Clients), slices.Clone(f.Files)
		switch {
		case f.grouped:
			f.Files = slices.DeleteFunc(f.Files, func(shown string) bool { return in.loadsHere(in.survey.root + "/" + shown) })
			if slices.Sort(f.Files); len(f.Files) == 0 {
				continue
			}
			f.Message = fmt.Sprintf("%s %s: %s.", f.Message, words.Count(len(f.Files), "file"), words.List(f.Files, filesInMessage))
		case in.loadsHere(f.meant):
			continue
		case f.ID == tracer.FindingNearLimit && in.findings.byCause[cause{tracer.FindingTruncated, f.Client, f.Path, f.subject, 0}] != nil:
			continue
		case f.ID == tracer.FindingSentTwice && len(f.Files) > 0:
			f.Message += " The same goes for " + words.List(f.Files, 3) + "."
		case len(f.Files) > 0:
			f.Message += " What comes after it is lost whole: " + words.List(f.Files, filesInMessage) + "."
		}
		findings = append(findings, f)
	}
	return findings
}

// weighDeadRule words the finding for a rule that another client does load. It is a note where that client comes
// earlier, and so the rule fails only for one that also reads its folder and that nobody asked for.
func (s *Survey) weighDeadRule(f Finding, inspections []*inspection, column int) Finding {
	loader := slices.IndexFunc(inspections, func(in *inspection) bool {
		return in.loadsHere(f.File) && in.placements[f.File].Decision.Scope != nil
	})
	if f.subject != "" || loader < 0 {
		return f
	}
	f.Message = fmt.Sprintf("%s That is how %s reads the patterns; %s does load it.", f.Message,
		inspections[column].session.Client().DisplayName, inspections[loader].session.Client().DisplayName)
	f.Fix = "write the patterns so that both read them alike (ruletrace reach shows each client's reading)"
	if config := s.options.Config; loader < column && !slices.Contains(config.Clients, f.Client) && !slices.Contains(config.Required, f.Client) {
		f.Severity = Note
	}
	return f
}
