package watch

import (
	"os"
	"path/filepath"
	"slices"
	"testing"

	"github.com/fsnotify/fsnotify"

	"github.com/ruletrace/ruletrace/tracer/snapshot"
)

func setUp(t *testing.T) (w *Watcher, root string) {
	dir, err := filepath.EvalSymlinks(t.TempDir())
	if err == nil {
		err = os.Mkdir(filepath.Join(dir, "listed"), 0o755)
	}
	if err != nil {
		t.Fatal(err)
	}
	w = New()
	t.Cleanup(w.Close)
	if w.notify == nil {
		t.Skip("the system gives no watcher")
	}
	return w, snapshot.FromOS(dir)
}

func TestOnlyWhatWasSeenMatters(t *testing.T) {
	w, root := setUp(t)
	files := snapshot.New(snapshot.Disk(), root)
	files.Stat(root + "/AGENTS.md")
	if _, err := files.List(files.Stat(root + "/listed")); err != nil {
		t.Fatal(err)
	}
	w.Follow(Foreground, files)
	for _, c := range []struct {
		name string
		op   fsnotify.Op
		want bool
	}{
		{"AGENTS.md", fsnotify.Create, true},
		{"AGENTS.md", fsnotify.Write, true},
		{"other.go", fsnotify.Create, false},
		{"listed/other.go", fsnotify.Create, true},
		{"listed/build.log", fsnotify.Write, false},
	} {
		if got := w.matters(fsnotify.Event{Name: snapshot.ToOS(root + "/" + c.name), Op: c.op}); got != c.want {
			t.Errorf("%s of %s matters: %v, want %v", c.op, c.name, got, c.want)
		}
	}
}

func TestFoldersThatAreNoLongerNeededAreDropped(t *testing.T) {
	w, root := setUp(t)
	w.Add([]string{root, root + "/listed", root + "/gone"})
	for _, want := range []int{2, 1} {
		w.Follow(Foreground, snapshot.New(snapshot.Disk(), root))
		w.Add([]string{root})
		if watched := w.notify.WatchList(); len(watched) != want || !slices.Contains(watched, snapshot.ToOS(root)) {
			t.Errorf("watching %q, want %d folders", watched, want)
		}
	}
	if len(w.failed) > 0 {
		t.Errorf("a folder that has gone counts as a failure: %v", <-w.failed)
	}
}
