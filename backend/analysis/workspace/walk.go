package workspace

import (
	"bytes"
	"io/fs"
	"os"
	"path"
	"slices"
	"strings"

	"github.com/bmatcuk/doublestar/v4"

	"sayso/backend/action"
	"sayso/backend/internal/fsys"
)

const (
	// MaxWalk is how many entries one walk looks at before its answer is unknown.
	MaxWalk = 1_000_000
	// maxGlanced is the same for a walk that only adds detail to an ask.
	maxGlanced = 10_000
	// maxRemembered bounds the files in the listings that are kept.
	maxRemembered = 250_000
	// maxSearched is the largest denied file that is searched for a line that would show.
	maxSearched = 4 << 20
)

type listing struct {
	files    []string
	complete bool
	budget   int
}

// Files lists what the tree of an action reaches in folder, and whether that is
// all. It stays out of git's data and installed packages, unless folder is one.
func (w *Workspace) Files(a *action.Action, folder string) ([]string, bool) {
	return w.list(a, folder, MaxWalk)
}

// Glance is Files for an answer that must not wait for a large folder.
func (w *Workspace) Glance(a *action.Action, folder string) ([]string, bool) {
	return w.list(a, folder, maxGlanced)
}

func (w *Workspace) list(a *action.Action, folder string, budget int) ([]string, bool) {
	key := a.Path + "\x00" + folder + "\x00" + a.Tree.Key()
	if known, ok := w.listings[key]; ok && (known.complete || known.budget >= budget) {
		return known.files, known.complete
	}
	walk := walker{workspace: w, tree: a.Tree, root: a.Path, budget: budget}
	if found := w.entry(folder); found.exists && walk.reaches(folder) {
		walk.visit(folder, found.mode, walk.included(folder))
	}
	if w.listed += 1 + len(walk.files); w.listings == nil || w.listed > maxRemembered {
		w.listings, w.listed = map[string]listing{}, len(walk.files)
	}
	w.listings[key] = listing{walk.files, walk.budget >= 0, budget}
	return walk.files, walk.budget >= 0
}

// AllFiles lists what the tree of an action reaches, git's data and installed packages too. It stops where Glance does.
func (w *Workspace) AllFiles(a *action.Action) (files []string, complete bool) {
	walk := walker{workspace: w, tree: a.Tree, root: a.Path, budget: maxGlanced, entersAll: true}
	walk.visit(a.Path, w.entry(a.Path).mode, walk.included(a.Path))
	return walk.files, walk.budget >= 0
}

// FirstFiles is Files for the action's own folder, but it looks at no more than a number of entries.
func (w *Workspace) FirstFiles(a *action.Action, entries int) (files []string, complete bool) {
	walk := walker{workspace: w, tree: a.Tree, root: a.Path, budget: entries}
	walk.visit(a.Path, w.entry(a.Path).mode, walk.included(a.Path))
	return walk.files, walk.budget >= 0
}

type walker struct {
	entersAll bool
	workspace *Workspace
	tree      *action.Tree
	root      string
	budget    int
	files     []string
	followed  []string
}

// reaches reports whether the walk from the root gets as far as folder.
func (w *walker) reaches(folder string) bool {
	for ; folder != w.root && action.Within(w.root, folder); folder = path.Dir(folder) {
		if w.skips(folder) {
			return false
		}
	}
	return true
}

func (w *walker) skips(file string) bool {
	if folder := path.Dir(file); w.tree.TakesFoldersWhole && folder != w.root && w.included(folder) {
		return false
	}
	return w.tree.SkipsHidden && strings.HasPrefix(path.Base(file), ".") || w.matches(w.tree.Exclude, file)
}

// included reports whether the include globs pick the file, or a folder that holds it.
func (w *walker) included(file string) bool {
	for ; len(w.tree.Include) > 0 && !w.matches(w.tree.Include, file); file = path.Dir(file) {
		if file == w.root || !action.Within(w.root, file) {
			return false
		}
	}
	return true
}

func (w *walker) matches(globs []string, file string) bool {
	return slices.ContainsFunc(globs, func(glob string) bool {
		if glob = strings.TrimSuffix(glob, "/"); !strings.Contains(glob, "/") {
			return doublestar.MatchUnvalidated(glob, path.Base(file))
		}
		below, _ := action.Below(w.root, file)
		return doublestar.MatchUnvalidated(strings.TrimPrefix(strings.TrimPrefix(glob, "./"), "/"), below)
	})
}

func (w *walker) visit(file string, mode fs.FileMode, included bool) {
	if mode&fs.ModeSymlink != 0 && w.tree.FollowsLinks {
		if file = w.workspace.Resolve(file); slices.Contains(w.followed, file) {
			return
		}
		w.followed, mode = append(w.followed, file), w.workspace.entry(file).mode
	}
	if !mode.IsDir() {
		if included {
			w.files = append(w.files, file)
		}
		return
	}
	// A folder that cannot be listed here cannot be listed by the command either.
	entries, _ := os.ReadDir(w.workspace.OnDisk(file))
	w.workspace.dugDeep = true
	for _, entry := range entries {
		if w.budget--; w.budget < 0 {
			return
		}
		child := strings.TrimSuffix(file, "/") + "/" + entry.Name()
		foreign := entry.IsDir() && (!w.entersAll && (entry.Name() == ".git" || IsDependencyFolder(entry.Name())) || child == "/proc" || child == "/sys")
		if !foreign && !w.skips(child) {
			w.visit(child, entry.Type(), included || w.matches(w.tree.Include, child))
		}
	}
}

// Exposes reports whether the action would show or change a file that its tree reaches.
func (w *Workspace) Exposes(a *action.Action, file string) bool {
	if a.Kind == action.Read && a.Tree.Prints != nil {
		content, err := fsys.ReadFile(w.OnDisk(file), maxSearched)
		shown := err != nil && w.entry(file).mode.IsRegular()
		for line := range bytes.Lines(content) {
			shown = shown || a.Tree.Prints(strings.TrimSuffix(string(line), "\n"))
		}
		if !shown {
			return false
		}
	}
	repo := w.RepoAt(path.Dir(file))
	if repo != nil && a.Tree.SkipsTracked {
		if tracked, _ := repo.TrackedFiles(file); len(tracked) > 0 {
			return false
		}
	}
	return repo == nil || !a.Tree.SkipsIgnored || !repo.Ignores(file)
}
