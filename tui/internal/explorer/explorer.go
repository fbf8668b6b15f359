// Package explorer is the interactive view of a repository's instructions. It draws what tracer decides.
//
// A key changes only what is asked: the selection, the launch folder, the open pages. After every message, sync
// compares that with the answers in hand and starts a [query] for each that is missing. So Update and View never
// touch the disk.
package explorer

import (
	"context"
	"errors"
	"io"

	"github.com/charmbracelet/bubbles/spinner"
	tea "github.com/charmbracelet/bubbletea"
	"github.com/charmbracelet/lipgloss"

	"github.com/ruletrace/ruletrace/theme"
	"github.com/ruletrace/ruletrace/tracer"
	"github.com/ruletrace/ruletrace/tracer/snapshot"
	"github.com/ruletrace/ruletrace/tui/internal/explorer/keys"
	"github.com/ruletrace/ruletrace/tui/internal/explorer/layout"
	"github.com/ruletrace/ruletrace/tui/internal/explorer/tree"
	"github.com/ruletrace/ruletrace/tui/internal/explorer/watch"
)

const framesPerSecond = 120

// Options say what to explore, and on which terminal.
type Options struct {
	Project *tracer.Project
	Source  snapshot.Source // where a reload reads from
	Clients []tracer.Profile
	// ClientsChosen says that the clients are not the default ones, so a copied command must name them.
	ClientsChosen bool
	Target        tracer.Target

	In       io.Reader
	Out      io.Writer
	Renderer *lipgloss.Renderer
	// Background is Unknown to have it detected.
	Background theme.Background
}

// Run shows the explorer until the user leaves. The terminal is restored however it ends.
func Run(ctx context.Context, options Options) error {
	m := newModel(ctx, options)
	defer m.close()
	_, err := tea.NewProgram(m, tea.WithContext(ctx), tea.WithInput(options.In), tea.WithOutput(options.Out),
		tea.WithAltScreen(), tea.WithMouseCellMotion(), tea.WithFPS(framesPerSecond)).Run()
	if m.crash != "" {
		panic(string(m.crash))
	}
	if errors.Is(err, tea.ErrInterrupted) {
		return nil
	}
	return err
}

// Model is the explorer's state.
type Model struct {
	options Options
	ctx     context.Context
	stop    context.CancelFunc
	keys    keys.Table
	ink     palette
	watcher *watch.Watcher

	// What is asked.
	width, height int
	cwd           string
	includeUser   bool
	reloads       int
	focus         layout.Focus // of the two panes under any page
	pages         []page
	files         filesPane
	grid          matrixPane

	answers
	typedAhead []tea.KeyMsg
	notice     notice
	watchErr   error
	background backgroundReply
	spinner    spinner.Model

	started []tea.Cmd
	working int // queries under way
	crash   crashMsg
}

func newModel(ctx context.Context, options Options) *Model {
	project := options.Project
	m := &Model{
		options: options, keys: keys.New(), watcher: watch.New(),
		cwd: project.Cwd, includeUser: project.IncludeUser,
		files:   filesPane{Tree: tree.New(project.Root), weighed: heaviest},
		spinner: spinner.New(spinner.WithSpinner(spinner.MiniDot)),
	}
	m.ctx, m.stop = context.WithCancel(ctx)
	m.files.Pin(tree.Entry{Path: options.Target.Path, Folder: options.Target.Folder, Planned: options.Target.New})
	m.project.question, m.project.answer, m.project.answered = m.projectQuestion(), project, true
	m.listed = map[string]bool{}
	m.watcher.Follow(watch.Foreground, project.Files)
	m.chooseBackground()
	return m
}

func (m *Model) close() {
	m.stop()
	m.watcher.Close()
}

// Init starts the first queries.
func (m *Model) Init() tea.Cmd {
	m.awaitChange()
	return m.finish()
}

// Update takes one message.
func (m *Model) Update(msg tea.Msg) (tea.Model, tea.Cmd) {
	switch msg := msg.(type) {
	case tea.WindowSizeMsg:
		m.width, m.height = msg.Width, msg.Height
	case tea.KeyMsg:
		m.press(msg)
	case tea.MouseMsg:
		m.point(msg)
	case tea.ResumeMsg:
		m.resume()
	case spinner.TickMsg:
		m.spin(msg)
	case deliverMsg:
		msg()
	case crashMsg:
		m.crash = msg
		m.start(tea.Quit)
	}
	return m, m.finish()
}

func (m *Model) start(cmd tea.Cmd) { m.started = append(m.started, cmd) }

func (m *Model) finish() tea.Cmd {
	m.sync()
	m.takeKeys()
	m.keepCursorsInView()
	started := m.started
	m.started = nil
	return tea.Batch(started...)
}

func (m *Model) root() string { return m.options.Project.Root }

// show gives an absolute path as people see it.
func (m *Model) show(file string) string { return m.options.Project.Show(file) }

func (m *Model) client(column int) *tracer.Info { return m.options.Clients[column].Info() }

func (m *Model) panes() layout.Panes {
	focus := m.focus
	if len(m.pages) > 0 {
		focus = layout.OnPage
	}
	matrix := layout.Content{Clients: len(m.options.Clients), Height: m.grid.height()}
	if m.showsReach() {
		matrix.Height = m.height
	}
	return layout.Arrange(m.width, m.height, matrix, focus)
}

func (m *Model) keepCursorsInView() {
	panes := m.panes()
	if panes.Tree.Shown() {
		m.files.top = layout.Follow(m.files.top, m.files.Cursor(), len(m.files.Rows()), panes.Tree.Height)
	}
	if panes.Matrix.Shown() {
		m.grid.top = layout.Follow(m.grid.top, m.grid.row, len(m.grid.rows), m.measureMatrix(panes.Matrix).rows)
	}
}
