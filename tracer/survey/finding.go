package survey

import (
	"cmp"
	"slices"
	"strings"

	"github.com/ruletrace/ruletrace/tracer"
)

// Severity is how much a finding matters.
type Severity string

// The severities.
const (
	Error   Severity = "error"
	Warning Severity = "warning"
	Note    Severity = "note"
	off     Severity = "off"
)

func (s Severity) rank() int { return slices.Index([]Severity{off, Note, Warning, Error}, s) }

// atLeast reports whether s is as severe as other, or more.
func (s Severity) atLeast(other Severity) bool { return s.rank() >= other.rank() }

// check describes one kind of finding.
type check struct {
	summary  string
	severity Severity
	// fromSubfolder is the severity where only a launch below the root shows it, if that is lower.
	fromSubfolder Severity
	// shared says that the cause is in the file, so that one finding serves every client that meets it.
	shared bool
}

var checks = map[tracer.FindingID]check{
	tracer.FindingTruncated:         {summary: "A client's limit cuts or drops instruction text.", severity: Error, fromSubfolder: Warning},
	tracer.FindingNearLimit:         {summary: "Instruction text is within 10% of a client's limit.", severity: Note},
	tracer.FindingHiddenAgents:      {summary: "Nested AGENTS.md files never load, because another file turns them off.", severity: Warning},
	tracer.FindingLinkedNotImported: {summary: "A file links to its sibling AGENTS.md, which the client does not load.", severity: Warning},
	tracer.FindingShadowedByEmpty:   {summary: "An empty file hides one with text.", severity: Warning},
	tracer.FindingBrokenImport:      {summary: "An import or a link leads nowhere.", severity: Warning, shared: true},
	tracer.FindingImportDropped:     {summary: "The client drops an import.", severity: Warning, fromSubfolder: Note, shared: true},
	tracer.FindingScopeIgnored:      {summary: "A rule that is meant to be scoped loads for other files too.", severity: Warning, shared: true},
	tracer.FindingDeadRule:          {summary: "A rule, or one of its patterns, matches no file.", severity: Warning, shared: true},
	tracer.FindingSettingsIgnored:   {summary: "The client ignores a setting, or cannot parse its file.", severity: Warning},
	tracer.FindingEncoding:          {summary: "Text arrives garbled.", severity: Warning, shared: true},
	tracer.FindingOutsideRoot:       {summary: "A link or an import leaves the repository.", severity: Warning, shared: true},
	tracer.FindingUnreadable:        {summary: "An instruction file cannot be read, or passes a limit of ruletrace's own.", severity: Warning, shared: true},
	tracer.FindingSentTwice:         {summary: "A client sends the same text twice.", severity: Note},
	tracer.FindingOverBudget:        {summary: "A client sends more than the configured budget.", severity: Error},
	tracer.FindingUncovered:         {summary: "A required client gets no instructions for some files.", severity: Error},
}

// Describe says in a sentence what a kind of finding means.
func Describe(id tracer.FindingID) string { return checks[id].summary }

// Finding is one cause of trouble.
type Finding struct {
	ID       tracer.FindingID
	Severity Severity
	Client   string   // the client whose decision shows it
	Clients  []string // all that it affects, Client first
	// Path and Line are where to make the change. Line is 1 where the whole file is meant.
	Path         string
	Line         int
	Message, Fix string
	// Files lists the files of a finding that groups several.
	Files []string
	// Launched in Cwd and asked about Target, Client decides on File. All three are absolute.
	Cwd, Target, File string

	// subject tells apart the findings of one kind in one file, and does not change when lines move.
	subject string
	grouped bool
	meant   string // see tracer.Concern
	cycle   string // the files of an import cycle, whichever of them it is entered by
	// breaches are the paths, from the root, that break a rule of the configuration, and worst the most bytes among them.
	breaches []string
	worst    int
}

// cause is equal for findings that one change would mend.
type cause struct {
	id                    tracer.FindingID
	client, path, subject string
	line                  int
}

func (f *Finding) cause() cause {
	c := cause{id: f.ID, path: f.Path, subject: f.subject, line: f.Line}
	if !checks[f.ID].shared {
		c.client = f.Client
	}
	if f.ID == tracer.FindingTruncated {
		c.line = 0 // the cut moves with the launch folder and the target
	}
	return c
}

// ledger keeps one finding for each cause: the most severe, and of those the first.
type ledger struct {
	findings []*Finding
	byCause  map[cause]*Finding
}

func (l *ledger) add(f Finding) *Finding {
	if f.Clients == nil {
		f.Clients = []string{f.Client}
	}
	known := l.byCause[f.cause()]
	if known == nil {
		if l.byCause == nil {
			l.byCause = map[cause]*Finding{}
		}
		known = &Finding{}
		*known = f
		l.byCause[f.cause()], l.findings = known, append(l.findings, known)
		return known
	}
	if !known.Severity.atLeast(f.Severity) {
		*known, f = f, *known
	}
	known.Clients, known.Files = union(known.Clients, f.Clients), union(known.Files, f.Files)
	return known
}

func union(items, more []string) []string {
	for _, item := range more {
		if !slices.Contains(items, item) {
			items = append(items, item)
		}
	}
	return items
}

func compareFindings(a, b Finding) int {
	return cmp.Or(b.Severity.rank()-a.Severity.rank(), strings.Compare(a.Path, b.Path), a.Line-b.Line,
		cmp.Compare(a.ID, b.ID), strings.Compare(a.Client, b.Client), strings.Compare(a.subject, b.subject))
}

// Count counts the findings that are at least this severe.
func Count(findings []Finding, least Severity) int {
	count := 0
	for _, f := range findings {
		if f.Severity.atLeast(least) {
			count++
		}
	}
	return count
}
