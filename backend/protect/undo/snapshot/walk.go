package snapshot

import (
	"os"
	"path"
	"slices"
	"strings"
	"sync"
	"sync/atomic"
)

// maxFolder is how many entries a top folder may have before scans leave it out.
const maxFolder = 500_000

// walker describes everything in a worktree that scans cover.
type walker struct {
	root     string
	vendored []string
	// enters reports whether to list a folder.
	enters func(dir string) bool
	// budget is how many more entries the whole walk may look at.
	budget atomic.Int64
	// spare has a token for each goroutine that is at work beside the first.
	spare   chan struct{}
	workers sync.WaitGroup

	mutex    sync.Mutex
	branches []*branch
}

// branch gathers what lies in one top folder, or directly in the root.
type branch struct {
	name    string
	count   atomic.Int64
	files   [][]File
	rebuilt []string
}

// walk returns a state with no content yet, or ErrSlow if there are more entries than the budget.
func (t *Tree) walk(old *State, vendored []string, budget int64) (*State, error) {
	found := &State{Vendored: vendored}
	root := Describe(t.Root)
	if root.Path = "."; !root.IsFolder() {
		return found, nil
	}
	w := walker{root: t.Root, vendored: vendored, branches: []*branch{{files: [][]File{{root}}}}}
	w.enters = func(dir string) bool {
		if t.entering != nil {
			t.entering(dir)
		}
		return true
	}
	w.budget.Store(budget)
	if budget > smallTree {
		w.spare = make(chan struct{}, spareCores())
	}
	for _, file := range old.Files {
		// Counting them again would cost every scan seconds.
		if slices.Contains(old.Crowded, file.Path) && file.Stamp == Describe(t.Absolute(file.Path)).Stamp {
			w.branchFor(file.Path).count.Store(maxFolder + 1)
		}
	}
	w.visit(t.Root, w.branches[0])
	if w.workers.Wait(); w.budget.Load() < 0 {
		return nil, ErrSlow
	}
	var parts [][]File
	for _, b := range w.branches {
		if b.name != "" && b.count.Load() > maxFolder {
			found.Crowded = append(found.Crowded, b.name)
		} else {
			parts, found.Rebuilt = append(parts, b.files...), append(found.Rebuilt, b.rebuilt...)
		}
	}
	found.Files = slices.Concat(parts...)
	slices.Sort(found.Rebuilt)
	return found, nil
}

func (w *walker) branchFor(name string) *branch {
	w.mutex.Lock()
	defer w.mutex.Unlock()
	if i := slices.IndexFunc(w.branches, func(b *branch) bool { return b.name == name }); i >= 0 {
		return w.branches[i]
	}
	w.branches = append(w.branches, &branch{name: name})
	return w.branches[len(w.branches)-1]
}

// visit lists a folder.
func (w *walker) visit(dir string, b *branch) {
	if b.name != "" && b.count.Load() > maxFolder || w.budget.Load() < 0 || !w.enters(dir) {
		return
	}
	entries := DescribeAll(dir, min(w.budget.Load(), maxFolder)+1)
	if b.count.Add(int64(len(entries))); w.budget.Add(-int64(len(entries))) >= 0 {
		w.take(entries, b)
	}
}

// take adds the entries that scans cover, with their paths made relative, and visits the folders among them.
func (w *walker) take(entries []File, b *branch) {
	files := entries[:0]
	var rebuilt []string
	for _, file := range entries {
		absolute := file.Path
		file.Path = absolute[len(w.root)+1:]
		switch {
		case !file.Exists || file.Path == ".git" || strings.HasPrefix(path.Base(absolute), AsidePrefix):
		case !file.IsFolder():
			files = append(files, file)
		case IsRebuilt(absolute) && !withinAny(w.vendored, file.Path):
			rebuilt = append(rebuilt, file.Path)
		case !isLinkedWorktree(absolute):
			files = append(files, file)
			w.descend(absolute, b)
		}
	}
	w.mutex.Lock()
	defer w.mutex.Unlock()
	b.files, b.rebuilt = append(b.files, files), append(b.rebuilt, rebuilt...)
}

func (w *walker) descend(dir string, b *branch) {
	if b.name == "" {
		b = w.branchFor(dir[len(w.root)+1:])
	}
	select {
	case w.spare <- struct{}{}:
		w.workers.Go(func() {
			w.visit(dir, b)
			<-w.spare
		})
	default:
		w.visit(dir, b)
	}
}

// ReadNames returns up to limit names in a folder, in no order. A folder that cannot be read has none.
func ReadNames(dir string, limit int64) []string {
	folder, err := os.Open(dir)
	if err != nil {
		return nil
	}
	defer folder.Close()
	names, _ := folder.Readdirnames(int(max(limit, 1)))
	return names
}
