package explorer

import (
	"context"
	"slices"
	"strings"

	"github.com/ruletrace/ruletrace/tracer"
	"github.com/ruletrace/ruletrace/tracer/snapshot"
	"github.com/ruletrace/ruletrace/tui/internal/explorer/tree"
	"github.com/ruletrace/ruletrace/tui/internal/explorer/watch"
)

// answers are what has been read so far. The functions that read are in this file and in survey.go.
type answers struct {
	project    query[projectQuestion, *tracer.Project]
	listings   query[listingQuestion, listing]
	matrix     query[matrixQuestion, *tracer.Matrix]
	source     query[sourceQuestion, *document]
	launchable query[launchQuestion, string]
	surveying

	listed map[string]bool     // the folders listed from the current snapshot
	owned  map[string][]string // listed folder -> the instruction files that belong to it
}

type projectQuestion struct {
	reloads     int
	includeUser bool
}

func (m *Model) projectQuestion() projectQuestion { return projectQuestion{m.reloads, m.includeUser} }

// sync starts whatever work the screen now needs.
func (m *Model) sync() {
	m.project.want(m, m.projectQuestion(), m.reopen, func() { m.listed = map[string]bool{} })
	if !m.project.current() {
		return
	}
	project := m.project.answer
	if unlisted := m.unlistedFolders(); unlisted != "" {
		m.listings.want(m, listingQuestion{project, unlisted}, m.list, m.takeListing)
	}
	m.launchable.want(m, launchQuestion{project, m.cwd}, nearestFolder, m.leaveDeletedFolder)
	m.matrix.want(m, matrixQuestion{project, m.cwd, m.files.Selected()}, m.trace, m.rebuildMatrix)
	m.syncSurvey()
	if selected, ok := m.grid.selection(); ok && selected.decision() != nil {
		m.source.want(m, m.sourceOf(selected, selected.decision().File.Path), m.read, nil)
	}
	if top := m.page(); top != nil {
		top.sync(m)
	}
}

func (m *Model) reopen(_ context.Context, q projectQuestion) *tracer.Project {
	project := m.options.Project.Reopen(m.options.Source, q.includeUser)
	m.watcher.Follow(watch.Foreground, project.Files)
	return project
}

// watchSeen watches the folders on which the answers from a project depend.
func (m *Model) watchSeen(project *tracer.Project) {
	m.watcher.Add(slices.DeleteFunc(project.Files.SeenFolders(), func(dir string) bool {
		return !project.IncludeUser && !project.Files.Admits(dir)
	}))
}

// pathSeparator joins paths into one comparable question. No path holds it.
const pathSeparator = "\x00"

type listingQuestion struct {
	project *tracer.Project
	folders string
}

type listing struct {
	entries map[string][]tree.Entry
	owned   map[string][]string
	errs    map[string]error
}

func (m *Model) unlistedFolders() string {
	var unlisted []string
	for _, dir := range m.files.OpenFolders() {
		if !m.listed[dir] {
			unlisted = append(unlisted, dir)
		}
	}
	return strings.Join(unlisted, pathSeparator)
}

func (m *Model) list(_ context.Context, q listingQuestion) listing {
	found := listing{map[string][]tree.Entry{}, map[string][]string{}, map[string]error{}}
	for dir := range strings.SplitSeq(q.folders, pathSeparator) {
		folder := q.project.Files.Browse(dir)
		if found.entries[dir] = entriesOf(folder); q.project.Files.Stat(dir).Kind != snapshot.Absent {
			found.errs[dir] = folder.Err
		}
		found.owned[dir] = q.project.InstructionFiles(dir)
	}
	m.watchSeen(q.project)
	return found
}

func entriesOf(folder snapshot.Folder) []tree.Entry {
	entries := make([]tree.Entry, 0, len(folder.Folders)+len(folder.Files)+len(folder.Ignored))
	add := func(e snapshot.Entry, ignored bool) {
		entries = append(entries, tree.Entry{
			Path: snapshot.Child(folder.Path, e.Name), Ignored: ignored,
			Folder: e.Kind == snapshot.Directory, Link: e.Kind == snapshot.Symlink,
		})
	}
	for _, name := range folder.Folders {
		add(snapshot.Entry{Name: name, Kind: snapshot.Directory}, false)
	}
	for _, e := range folder.Files {
		add(e, false)
	}
	for _, e := range folder.Ignored {
		add(e, true)
	}
	tree.Sort(entries)
	return entries
}

func (m *Model) takeListing() {
	found := m.listings.answer
	if m.listings.question.project != m.project.answer {
		return
	}
	if len(m.listed) == 0 {
		m.owned = map[string][]string{}
	}
	for dir, files := range found.owned {
		m.listed[dir], m.owned[dir] = true, files
	}
	m.files.SetListings(found.entries)
	m.markInstructionFiles()
	if dir := m.files.Selected(); found.errs[dir] != nil {
		m.warn("%s cannot be listed: %v.", m.show(dir), found.errs[dir])
	}
}

// markInstructionFiles tells the tree every instruction file that is known so far.
func (m *Model) markInstructionFiles() {
	files := m.surveyedFiles()
	for _, owned := range m.owned {
		files = append(files, owned...)
	}
	for _, row := range m.grid.all {
		if row.isInstructions() {
			files = append(files, row.file)
		}
	}
	m.files.Mark(files)
}

type matrixQuestion struct {
	project     *tracer.Project
	cwd, target string
}

func (m *Model) trace(_ context.Context, q matrixQuestion) *tracer.Matrix {
	target := q.project.TargetAt(q.target)
	if first := m.options.Target; target.New && first.New && snapshot.Within(target.Path, first.Path) {
		target.Folder = first.Folder || target.Path != first.Path // the disk cannot tell
	}
	matrix := q.project.Matrix(m.options.Clients, q.cwd, target)
	m.watchSeen(q.project)
	return matrix
}

// sourceQuestion asks for a file as far as one client may read it.
type sourceQuestion struct {
	project   *tracer.Project
	column    int
	cwd, file string
}

func (m *Model) sourceOf(s selection, file string) sourceQuestion {
	return sourceQuestion{m.project.answer, s.column, s.cwd, file}
}

func (m *Model) read(_ context.Context, q sourceQuestion) *document {
	file := q.project.Files.Stat(q.file)
	defer m.watchSeen(q.project)
	switch {
	case !file.Exists():
		return &document{absence: "There is no file to show."}
	case mayHoldSecrets(q.project, file):
		return &document{absence: "Settings from outside the project can hold keys, so they are not shown."}
	}
	text, err := q.project.Session(m.options.Clients[q.column], q.cwd).Source(tracer.Decision{File: file})
	if err != nil {
		return &document{absence: "The file is not shown: " + err.Error() + "."}
	}
	doc := &document{}
	doc.add(text)
	return doc
}

// mayHoldSecrets is for a shared screen: a user's own settings often hold tokens.
func mayHoldSecrets(project *tracer.Project, file snapshot.File) bool {
	return file.Kind == snapshot.Regular && project.IncludeUser && !snapshot.Within(project.Root, file.Real) &&
		!strings.HasSuffix(strings.ToLower(file.Real), ".md")
}
