// Package workspace answers questions about paths and git. It only reads, and
// it remembers its answers, so a Workspace serves one moment and one goroutine.
// Its paths are absolute and slash-separated on every system.
package workspace

import (
	"path"
	"path/filepath"
	"runtime"
	"slices"
	"strings"

	"sayso/backend/action"
)

// Options say where an agent works.
type Options struct {
	Home     string
	StartDir string
	// TempDir is the agent's TMPDIR, which is not trusted.
	TempDir   string
	AgentDirs []string
}

// Workspace is the machine as seen from where an agent was started.
type Workspace struct {
	home, startDir, tempDir string
	agentDirs               []string
	// root is the agent's worktree, or "" where that would be home or above.
	root string
	repo *Repo

	entries  map[string]entry
	repos    map[string]*Repo
	listings map[listingKey]listing
	dugDeep  bool
}

// New returns the workspace of an agent.
func New(options Options) *Workspace {
	w := &Workspace{entries: map[string]entry{}, repos: map[string]*Repo{}}
	w.home = w.Resolve(filepath.ToSlash(options.Home))
	w.startDir = w.Resolve(filepath.ToSlash(options.StartDir))
	w.root = w.startDir
	if repo := w.RepoAt(w.startDir); repo != nil && !action.Within(repo.Worktree, w.home) {
		w.repo, w.root = repo, repo.Worktree
	}
	if action.Within(w.root, w.home) {
		w.root = ""
	}
	for _, dir := range options.AgentDirs {
		w.agentDirs = append(w.agentDirs, filepath.ToSlash(dir))
	}
	w.tempDir = filepath.ToSlash(options.TempDir)
	return w
}

// Home is the user's home folder.
func (w *Workspace) Home() string { return w.home }

// Worktree is the root of the worktree in which the agent was started, or that
// folder itself outside git. It is "" where that would be home or above.
func (w *Workspace) Worktree() string { return w.root }

// Repo is the repository in which the agent was started, or nil.
func (w *Workspace) Repo() *Repo { return w.repo }

// Repository names what the agent works on: the main worktree, or the folder outside git.
func (w *Workspace) Repository() string {
	if w.repo == nil {
		return w.startDir
	}
	return w.repo.Main()
}

// GitDir is the repository's shared git data, or "".
func (w *Workspace) GitDir() string {
	if w.repo == nil {
		return ""
	}
	return w.repo.CommonDir
}

// DugDeep reports whether an answer so far has needed git or a walk through folders.
func (w *Workspace) DugDeep() bool { return w.dugDeep }

// FoldsCase reports whether the file system ignores letter case.
func (w *Workspace) FoldsCase() bool { return runtime.GOOS == "darwin" || runtime.GOOS == "windows" }

func (w *Workspace) within(folder, file string) bool {
	if w.FoldsCase() {
		folder, file = strings.ToLower(folder), strings.ToLower(file)
	}
	return action.Within(folder, file)
}

// WorktreeOf returns the repository's worktree that holds file, or "".
func (w *Workspace) WorktreeOf(file string) string {
	found := ""
	if w.within(w.root, file) {
		found = w.root
	}
	// Linked worktrees are often nested in the main one, in a folder such as .claude/worktrees.
	if w.repo != nil && (found == "" || strings.Contains(file[len(found):], "worktree")) {
		for _, worktree := range w.repo.Worktrees() {
			if w.within(worktree, file) && len(worktree) > len(found) && !action.Within(worktree, w.home) {
				found = worktree
			}
		}
	}
	return found
}

// Place says where a resolved path lies.
func (w *Workspace) Place(file string) action.Place {
	var place action.Place
	if w.within(w.GitDir(), file) {
		place |= action.InGitDir | action.InRepository
	}
	if w.within(w.root, file) {
		return place | action.InWorktree | action.InRepository
	}
	switch {
	case w.WorktreeOf(file) != "":
		place |= action.InRepository
	case place != 0:
	case w.inTemp(file):
		place |= action.InTemp
	case slices.ContainsFunc(w.agentDirs, func(dir string) bool { return w.within(w.Resolve(dir), file) }):
		place |= action.InAgentDir
	case slices.ContainsFunc(w.Caches(), func(dir string) bool { return w.within(dir, file) }):
		place |= action.InCache
	}
	return place
}

var systemTemp = []string{"/tmp", "/var/tmp", "/dev/shm", "/private/tmp", "/private/var/tmp", "/var/folders", "/private/var/folders"}

func (w *Workspace) inTemp(file string) bool {
	if w.within(file, w.home) || w.within(file, w.root) {
		return false
	}
	return slices.ContainsFunc(w.TempDirs(), func(dir string) bool {
		return w.within(dir, file) && (!w.within(w.home, file) || w.within(w.home, dir))
	})
}

// TempDirs lists the folders for temporary files, the agent's own first.
func (w *Workspace) TempDirs() []string {
	if !isAbs(w.tempDir) {
		return systemTemp
	}
	// A repository can set TMPDIR, so it must not turn the person's folders into scratch space.
	dir := w.Resolve(w.tempDir)
	looksTemporary := slices.ContainsFunc(strings.Split(strings.ToLower(dir), "/"), func(name string) bool {
		return slices.Contains([]string{"tmp", ".tmp", "temp", "tmpdir", "scratch", "folders", "run"}, name)
	})
	inHome := w.within(w.home, dir) && !slices.Contains([]string{"tmp", ".tmp", "temp"}, strings.ToLower(path.Base(dir)))
	if !looksTemporary || inHome || w.within(dir, w.home) || w.within(dir, w.root) {
		return systemTemp
	}
	return append([]string{dir}, systemTemp...)
}

// Roots lists the folders in which the agent may work freely.
func (w *Workspace) Roots() []string {
	roots := slices.Concat([]string{w.root}, w.TempDirs(), w.agentDirs)
	return slices.DeleteFunc(roots, func(root string) bool { return root == "" })
}

var cachesInHome = []string{
	".cache", "Library/Caches", "Library/Developer/Xcode/DerivedData", "AppData/Local/go-build", "AppData/Local/npm-cache",
	".npm", ".pnpm-store", ".local/share/pnpm/store", "Library/pnpm/store", ".yarn/cache", ".yarn/berry/cache", ".bun/install/cache", ".node-gyp",
	"go/pkg", ".cargo/registry", ".cargo/git", ".gradle/caches", ".gradle/daemon", ".gradle/wrapper", ".m2/repository", ".ivy2/cache",
	".nuget/packages", ".pub-cache", ".composer/cache", ".ccache", ".cocoapods/repos", ".conda/pkgs", ".terraform.d/plugin-cache",
}

// Caches lists the folders outside the repository whose content a build makes again.
func (w *Workspace) Caches() []string {
	caches := []string{"/var/cache", "/var/lib/apt/lists"}
	for _, cache := range cachesInHome {
		caches = append(caches, w.home+"/"+cache)
	}
	return caches
}

// IsDependencyFolder reports whether a folder of this name holds installed packages or a tool's cache.
func IsDependencyFolder(name string) bool {
	switch name {
	case "node_modules", "bower_components", ".venv", "venv", "site-packages", "__pycache__", ".tox", ".nox",
		".mypy_cache", ".pytest_cache", ".ruff_cache", ".gradle", ".turbo", ".parcel-cache", ".pnpm-store", "Pods":
		return true
	default:
		return false
	}
}

// IsBuildFolder reports whether a folder of this name holds what a build makes again.
func IsBuildFolder(name string) bool {
	switch name {
	case "dist", "build", "out", "target", "_build", ".build", "obj", "coverage", "htmlcov", ".cache",
		".next", ".nuxt", ".svelte-kit", ".output", ".vite", ".angular", ".dart_tool", ".zig-cache", "zig-out", "DerivedData":
		return true
	default:
		return IsDependencyFolder(name)
	}
}
