package explorer

import (
	"context"
	"fmt"
	"path"
	"slices"
	"sync/atomic"

	"github.com/charmbracelet/bubbles/spinner"

	"github.com/ruletrace/ruletrace/tracer"
	"github.com/ruletrace/ruletrace/tracer/snapshot"
	"github.com/ruletrace/ruletrace/tracer/survey"
	"github.com/ruletrace/ruletrace/tracer/words"
	"github.com/ruletrace/ruletrace/tui/internal/explorer/styled"
	"github.com/ruletrace/ruletrace/tui/internal/explorer/watch"
)

// surveying is the answers about the whole repository. They come in two steps, so that the tree's weights and
// the fuzzy find need not wait for every launch folder to be tried.
type surveying struct {
	survey     query[surveyQuestion, *surveyed]
	inspection query[*surveyed, inspected]
	reach      query[reachQuestion, *survey.Reach]

	latest   atomic.Pointer[survey.Progress]
	spinning bool
	// original holds the folders of the first survey. Only runSurvey uses it.
	original map[string]bool
}

type surveyQuestion struct {
	project *tracer.Project
	cwd     string
}

type surveyed struct {
	*survey.Survey
	project   *tracer.Project
	paths     []string // files, then folders
	fresh     []string // folders made since the first survey
	configErr error
}

type inspected struct {
	scan     *survey.Scan
	findings []survey.Finding
	// worst has the most severe finding at or below each absolute path.
	worst map[string]survey.Severity
}

func (m *Model) syncSurvey() {
	// The first frame has the processor to itself.
	if !m.matrix.answered || !m.listings.answered {
		return
	}
	// A survey outlives a reload, and the next starts after it. Otherwise a busy folder would keep any from ending.
	question, last := surveyQuestion{m.project.answer, m.cwd}, m.survey.wanted
	if last.cwd == m.cwd && last.project.IncludeUser == m.includeUser && !m.surveyDone() {
		question = last
	}
	m.survey.want(m, question, m.runSurvey, nil)
	if m.survey.current() {
		m.inspection.want(m, m.survey.answer, m.inspect, func() {
			m.rebuildMatrix()
			m.markInstructionFiles()
		})
		m.syncReach()
	} else {
		m.inspection.abandon()
	}
	if !m.surveyDone() && !m.spinning {
		m.spinning = true
		m.start(m.spinner.Tick)
	}
}

func (m *Model) surveyDone() bool {
	return m.survey.current() && m.inspection.question == m.survey.answer
}

// spin redraws the progress while there is any.
func (m *Model) spin(tick spinner.TickMsg) {
	if m.spinning = !m.surveyDone(); m.spinning {
		next, cmd := m.spinner.Update(tick)
		m.spinner = next
		m.start(cmd)
	}
}

// runSurvey takes a snapshot of its own, because the watcher follows every folder that the foreground's has seen.
func (m *Model) runSurvey(ctx context.Context, q surveyQuestion) *surveyed {
	s := &surveyed{project: q.project.Reopen(m.options.Source, q.project.IncludeUser)}
	options := survey.Options{Clients: m.options.Clients, Cwd: q.cwd, Progress: func(p survey.Progress) { m.latest.Store(&p) }}
	if options.Config, s.configErr = survey.LoadConfig(s.project); s.configErr != nil {
		options.Config = survey.Config{}
	}
	var cancelled error
	if s.Survey, cancelled = survey.Run(ctx, s.project, options); cancelled == nil {
		folders := s.Folders()
		s.paths, s.fresh = append(s.Paths(), folders...), m.freshFolders(folders)
	}
	return s
}

// freshFolders picks those made while the explorer is open, which is where the next instruction file is likely to go.
func (m *Model) freshFolders(folders []string) []string {
	const mostFresh = 200
	if m.original == nil {
		m.original = make(map[string]bool, len(folders))
		for _, dir := range folders {
			m.original[dir] = true
		}
	}
	var fresh []string
	for _, dir := range folders {
		if !m.original[dir] && len(fresh) < mostFresh {
			fresh = append(fresh, path.Join(m.root(), dir))
		}
	}
	return fresh
}

// inspect can fail only by being cancelled, and its answer is dropped then.
func (m *Model) inspect(ctx context.Context, s *surveyed) inspected {
	scan, cancelled := s.Scan(ctx)
	if cancelled != nil {
		return inspected{}
	}
	in := inspected{scan: scan, worst: map[string]survey.Severity{}}
	in.findings, _ = s.Findings(ctx)
	folders := slices.Clone(s.fresh)
	for _, f := range slices.Backward(in.findings) { // the most severe is written last
		file := path.Join(m.root(), f.Path)
		for _, step := range snapshot.Chain(m.root(), file) {
			in.worst[step] = f.Severity
		}
		folders = append(folders, path.Dir(file))
	}
	for _, file := range scan.Files {
		folders = append(folders, path.Dir(file.File))
	}
	m.watcher.Follow(watch.Survey, s.project.Files)
	m.watcher.Add(slices.DeleteFunc(folders, func(dir string) bool { return s.Weights(dir) == nil }))
	return in
}

// surveyedFiles lists the instruction files that the survey has found.
func (m *Model) surveyedFiles() []string {
	var files []string
	if m.inspection.answered {
		for _, file := range m.inspection.answer.scan.Files {
			files = append(files, file.File)
		}
	}
	return files
}

func (m *Model) progress() styled.Line {
	text := "surveying"
	switch p := m.latest.Load(); {
	case p == nil:
	case p.Total == 0:
		text = p.Step + " " + words.Number(p.Done)
	default:
		text = fmt.Sprintf("%s %d%%", p.Step, p.Done*100/p.Total)
	}
	return styled.Join(m.ink.accent.Text(m.spinner.View()), m.ink.faint.Text(" "+text))
}

func (m *Model) surveyStatus() styled.Line {
	findings := m.inspection.answer.findings
	switch {
	case !m.surveyDone():
		return m.progress()
	case m.survey.answer.configErr != nil:
		return m.ink.warning.Text(".ruletrace.yml is ignored")
	case len(findings) == 0:
		return m.ink.good.Text("no findings")
	}
	return m.severityInk(findings[0].Severity).Text(words.Count(len(findings), "finding"))
}
