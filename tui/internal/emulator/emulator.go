// Package emulator runs a program on a pseudo-terminal and reads its screen, for tests and for the README's picture.
package emulator

import (
	"bytes"
	"fmt"
	"image/color"
	"io"
	"os"
	"os/exec"
	"strings"
	"sync"
	"time"

	uv "github.com/charmbracelet/ultraviolet"
	"github.com/charmbracelet/x/vt"
	"github.com/creack/pty"
)

const (
	patience = 30 * time.Second
	poll     = 5 * time.Millisecond
	// A frame can arrive in several reads. The screen is looked at only once they pause.
	quiet = 20 * time.Millisecond
)

// Setup describes the terminal.
type Setup struct {
	Width, Height int
	// Background is the answer to a query for it. If it is nil, the terminal answers no query at all.
	Background color.Color
}

// Terminal is a running program and its screen.
type Terminal struct {
	// Pty is the terminal's side of the pseudo-terminal.
	Pty     *os.File
	command *exec.Cmd
	drained chan struct{}

	mu      sync.Mutex
	screen  *vt.Emulator
	output  bytes.Buffer
	written time.Time
}

// Start runs a command. It fails if the system has no pseudo-terminals.
func Start(command *exec.Cmd, setup Setup) (*Terminal, error) {
	file, err := pty.StartWithSize(command, &pty.Winsize{Cols: uint16(setup.Width), Rows: uint16(setup.Height)})
	if err != nil {
		return nil, err
	}
	t := &Terminal{Pty: file, command: command, drained: make(chan struct{}), screen: vt.NewEmulator(setup.Width, setup.Height)}
	answers := io.Discard
	if setup.Background != nil {
		t.screen.SetBackgroundColor(setup.Background)
		answers = file
	}
	// Both copies end with an error when the program does.
	go func() { _, _ = io.Copy(answers, t.screen) }()
	go func() {
		_, _ = io.Copy(t, file)
		close(t.drained)
	}()
	return t, nil
}

// Write draws on the screen.
func (t *Terminal) Write(p []byte) (int, error) {
	t.mu.Lock()
	defer t.mu.Unlock()
	t.output.Write(p)
	t.written = time.Now()
	return t.screen.Write(p)
}

// Type sends bytes as if from the keyboard.
func (t *Terminal) Type(keys string) error {
	_, err := t.Pty.WriteString(keys)
	return err
}

// Resize changes the window's size.
func (t *Terminal) Resize(width, height int) error {
	t.mu.Lock()
	defer t.mu.Unlock()
	t.screen.Resize(width, height)
	return pty.Setsize(t.Pty, &pty.Winsize{Cols: uint16(width), Rows: uint16(height)})
}

// Output is every byte that the program has written.
func (t *Terminal) Output() string {
	t.mu.Lock()
	defer t.mu.Unlock()
	return t.output.String()
}

// Cells copies the screen, by row.
func (t *Terminal) Cells() [][]uv.Cell {
	t.mu.Lock()
	defer t.mu.Unlock()
	rows := make([][]uv.Cell, t.screen.Height())
	for y := range rows {
		for x := range t.screen.Width() {
			rows[y] = append(rows[y], *t.screen.CellAt(x, y))
		}
	}
	return rows
}

// Await waits until the screen shows a text.
func (t *Terminal) Await(text string) error {
	for deadline := time.Now().Add(patience); ; time.Sleep(poll) {
		t.mu.Lock()
		screen, settled := t.screen.String(), time.Since(t.written) > quiet
		t.mu.Unlock()
		if settled && strings.Contains(screen, text) {
			return nil
		}
		if time.Now().After(deadline) {
			return fmt.Errorf("the screen never showed %q:\n%s", text, screen)
		}
	}
}

// Wait gives the exit code, once the program has ended and all its output is in. It kills one that does not end.
func (t *Terminal) Wait() int {
	overdue := time.AfterFunc(patience, func() { _ = t.command.Process.Kill() })
	defer overdue.Stop()
	_ = t.command.Wait() // the code says what happened
	<-t.drained
	return t.command.ProcessState.ExitCode()
}

// Close ends the program if it still runs.
func (t *Terminal) Close() {
	if t.command.ProcessState == nil {
		_ = t.command.Process.Kill()
		t.Wait()
	}
	t.Pty.Close()
	if answers, ok := t.screen.InputPipe().(io.Closer); ok {
		answers.Close()
	}
}
