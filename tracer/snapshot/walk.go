package snapshot

import (
	"context"
	"path"
	"runtime"
	"slices"
	"strings"
	"sync"

	"github.com/git-pkgs/gitignore"
)

// Folder is a folder's content as Git would show it. A link counts as a file, whatever it leads to.
type Folder struct {
	Path    string
	Folders []string // names, sorted
	Files   []Entry  // sorted
	Ignored []Entry  // what is untracked, and hidden by .gitignore or .git/info/exclude; sorted
	// Nested says that the folder is a repository of its own below the root, such as a submodule.
	Nested bool
	Err    error
}

// Browse lists one real folder at or below the root.
func (s *Snapshot) Browse(dir string) Folder {
	entries, err := s.List(s.Stat(dir))
	folder := Folder{Path: dir, Err: err, Files: make([]Entry, 0, len(entries))}
	rules := s.ignoreRules(dir)
	prefix, _ := Rel(s.root.path, dir)
	if prefix != "" {
		prefix += "/"
	}
	for _, e := range entries {
		switch {
		case e.Name == ".git":
			folder.Nested = prefix != "" && s.GitMarker(dir).Valid
		case rules.matcher != nil && rules.matcher.MatchPath(prefix+e.Name, e.Kind == Directory) && !s.tracks(prefix+e.Name):
			folder.Ignored = append(folder.Ignored, e)
		case e.Kind == Directory:
			folder.Folders = append(folder.Folders, e.Name)
		default:
			folder.Files = append(folder.Files, e)
		}
	}
	return folder
}

// Ignores reports whether Git would ignore a file at this path below the root, whether or not there is one.
func (s *Snapshot) Ignores(file string) bool {
	rel, _ := Rel(s.root.path, file)
	if rel == "" {
		return false
	}
	matcher := s.ignoreRules(path.Dir(file)).matcher
	return matcher != nil && matcher.MatchPath(rel, false) && !s.tracks(rel)
}

// Walk browses the root and every folder below it that Git would, and returns them sorted by path. It never
// enters a linked folder, nor a repository inside a repository. progress gets each folder's count of files,
// from several goroutines.
func (s *Snapshot) Walk(ctx context.Context, progress func(files int)) ([]Folder, error) {
	var (
		mu      sync.Mutex
		folders []Folder
		wg      sync.WaitGroup
		spare   = make(chan struct{}, runtime.GOMAXPROCS(0))
		inRepo  = s.GitMarker(s.root.path).Valid
		visit   func(dir string)
	)
	visit = func(dir string) {
		folder := s.Browse(dir)
		if ctx.Err() != nil || folder.Nested && inRepo {
			return
		}
		mu.Lock()
		folders = append(folders, folder)
		mu.Unlock()
		progress(len(folder.Files))
		for _, name := range folder.Folders {
			select {
			case spare <- struct{}{}:
				wg.Go(func() {
					visit(Child(dir, name))
					<-spare
				})
			default:
				visit(Child(dir, name))
			}
		}
	}
	visit(s.root.path)
	wg.Wait()
	slices.SortFunc(folders, func(a, b Folder) int { return strings.Compare(a.Path, b.Path) })
	return folders, ctx.Err()
}

// ignoreRules are the patterns in force in a folder. Folders without a .gitignore share their parent's.
type ignoreRules struct {
	files   []ignoreFile
	matcher *gitignore.Matcher
}

type ignoreFile struct{ dir, text string }

func (s *Snapshot) ignoreRules(dir string) *ignoreRules {
	if known, ok := s.ignores.Load(dir); ok {
		return known.(*ignoreRules)
	}
	rules := &ignoreRules{}
	rel, inside := Rel(s.root.path, dir)
	if rel != "" {
		rules = s.ignoreRules(path.Dir(dir))
	} else if git := s.GitMarker(dir); inside && git.Dir != "" {
		if git.CommonDir != "" {
			git.Dir = git.CommonDir
		}
		rules = rules.with("", s.gitText(path.Join(git.Dir, "info/exclude")))
	}
	// Git does not follow a .gitignore that is a link.
	if f := s.Stat(Child(dir, ".gitignore")); f.Kind == Regular && !f.IsLink && f.Size <= maxGitFileSize {
		text, _ := s.Read(f)
		rules = rules.with(rel, text)
	}
	s.ignores.Store(dir, rules)
	return rules
}

func (r *ignoreRules) with(dir, text string) *ignoreRules {
	if text == "" {
		return r
	}
	more := &ignoreRules{
		files:   append(slices.Clip(r.files), ignoreFile{dir, strings.TrimPrefix(text, "\ufeff")}),
		matcher: gitignore.New(""),
	}
	for _, file := range more.files {
		more.matcher.AddPatterns([]byte(file.text), file.dir)
	}
	return more
}
