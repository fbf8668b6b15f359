package snapshot

import (
	"bufio"
	"bytes"
	"cmp"
	"errors"
	"fmt"
	"io"
	"os"
	"os/exec"
	"slices"
	"strconv"
	"strings"
	"sync"
)

// gitCommand prepares Git so that it reads what is stored and does nothing else: a repository's config can name
// a program as its file monitor, and a partial clone would fetch what it lacks.
func gitCommand(dir string, args ...string) *exec.Cmd {
	cmd := exec.Command("git", append([]string{"-C", ToOS(dir), "-c", "core.fsmonitor=false"}, args...)...)
	// A hook inherits these, and with them Git would take dir for the top of the repository.
	inherited := slices.DeleteFunc(os.Environ(), func(pair string) bool {
		return strings.HasPrefix(pair, "GIT_DIR=") || strings.HasPrefix(pair, "GIT_WORK_TREE=")
	})
	cmd.Env = append(inherited, "GIT_NO_LAZY_FETCH=1", "GIT_ALLOW_PROTOCOL=none", "GIT_OPTIONAL_LOCKS=0", "GIT_TERMINAL_PROMPT=0")
	return cmd
}

// runGit runs Git to its end. A failure carries the first line of Git's own complaint.
func runGit(stdout io.Writer, dir string, args ...string) error {
	var stderr bytes.Buffer
	cmd := gitCommand(dir, args...)
	cmd.Stdout, cmd.Stderr = stdout, &stderr
	err := cmd.Run()
	if _, ran := errors.AsType[*exec.ExitError](err); ran {
		complaint, _, _ := strings.Cut(stderr.String(), "\n")
		return gitRefusal(strings.TrimPrefix(complaint, "fatal: "))
	}
	return err
}

type gitRefusal string

func (r gitRefusal) Error() string { return cmp.Or(string(r), "git failed") }

// objectReader is one git cat-file process, started when it is first needed.
type objectReader struct {
	dir, mode string

	mu      sync.Mutex
	process *exec.Cmd
	in      io.Writer
	out     *bufio.Reader
}

// fetch gives an object's size and, from a --batch reader, up to limit bytes of it.
func (r *objectReader) fetch(id string, limit int64) (size int64, content string, err error) {
	// Ending the process is quicker than reading past more than this.
	const worthDraining = 1 << 20
	r.mu.Lock()
	defer r.mu.Unlock()
	if size, err = r.ask(id); err != nil {
		r.stop()
		return 0, "", err
	}
	if r.mode != "--batch" {
		return size, "", nil
	}
	data := make([]byte, min(size, limit))
	_, err = io.ReadFull(r.out, data)
	if rest := size - int64(len(data)); err != nil || rest > worthDraining {
		r.stop()
	} else {
		_, err = r.out.Discard(int(rest) + len("\n"))
	}
	return size, string(data), err
}

func (r *objectReader) ask(id string) (size int64, err error) {
	if r.process == nil {
		if err := r.start(); err != nil {
			return 0, err
		}
	}
	if _, err := io.WriteString(r.in, id+"\n"); err != nil {
		return 0, errors.New("git cat-file ended early")
	}
	header, _ := r.out.ReadString('\n') // a short read fails the next test
	fields := strings.Fields(header)
	if len(fields) != 3 {
		return 0, fmt.Errorf("object %s is not in this clone", id)
	}
	return strconv.ParseInt(fields[2], 10, 64)
}

func (r *objectReader) start() error {
	cmd := gitCommand(r.dir, "cat-file", r.mode)
	in, inErr := cmd.StdinPipe()
	out, outErr := cmd.StdoutPipe()
	if err := cmp.Or(inErr, outErr, cmd.Start()); err != nil {
		return err
	}
	r.process, r.in, r.out = cmd, in, bufio.NewReader(out)
	return nil
}

func (r *objectReader) stop() {
	if r.process != nil {
		// It only reads, so there is nothing to lose and nothing to learn from how it ends.
		_ = r.process.Process.Kill()
		_ = r.process.Wait()
		r.process = nil
	}
}

func (r *objectReader) close() {
	r.mu.Lock()
	defer r.mu.Unlock()
	r.stop()
}
