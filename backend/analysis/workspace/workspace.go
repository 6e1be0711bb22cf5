// Package workspace answers questions about paths and git. It only reads, and
// it remembers its answers, so a Workspace serves one moment and one goroutine.
// Its paths are absolute and slash-separated on every system.
package workspace

import (
	"strings"

	"sayso/backend/action"
)

// Options say where an agent works.
type Options struct {
	Platform Platform
	Home     string
	StartDir string
	// TempDir is the agent's TMPDIR, which is not trusted.
	TempDir   string
	AgentDirs []string
	// Relocate, where it is set, says where a path is really kept. With it a test stands a folder in for the machine.
	Relocate func(file string) string
}

// Workspace is the machine as seen from where an agent was started.
type Workspace struct {
	Platform
	// SessionWrote, where it is set, reports whether the calling session made every uncommitted change in some files.
	SessionWrote func(files []string, keepsIndex bool) bool
	// Getenv returns a variable of the agent's environment, or "". Credentials in it are masked.
	Getenv func(name string) string
	// Credentials lists the variables there that hold one, each as NAME=value.
	Credentials func() []string

	home, startDir, tempDir string
	agentDirs               []string
	relocate                func(file string) string
	// root is the agent's worktree, or "" where that would be home or above.
	root string
	repo *Repo

	entries      map[string]entry
	settings     map[string]string
	repos        map[string]*Repo
	spellings    map[string][]string
	listings     map[string]listing
	listed       int
	linkListings map[string]linkListing
	// windowsVariables is nil until it is first needed.
	windowsVariables map[string]string
	// placed is the path that was last asked about, as many rules in a row do.
	placed  string
	placeOf action.Place
	dugDeep bool
	// gitHung is the error of a git that did not end, after which no other is started.
	gitHung error
}

// New returns the workspace of an agent.
func New(options Options) *Workspace {
	w := &Workspace{Platform: options.Platform, entries: map[string]entry{}, repos: map[string]*Repo{}, relocate: options.Relocate}
	w.Getenv = func(string) string { return "" }
	w.Credentials = func() []string { return nil }
	w.home = w.Resolve(w.System.Slashed(options.Home))
	w.startDir = w.Resolve(w.System.Slashed(options.StartDir))
	w.root = w.startDir
	if repo := w.RepoAt(w.startDir); repo != nil && !action.Within(repo.Worktree, w.home) {
		w.repo, w.root = repo, repo.Worktree
	}
	if action.Within(w.root, w.home) {
		w.root = ""
	}
	for _, dir := range options.AgentDirs {
		w.agentDirs = append(w.agentDirs, w.System.Slashed(dir))
	}
	w.tempDir = w.System.Slashed(options.TempDir)
	return w
}

// OnDisk returns the name under which to open a resolved path.
func (w *Workspace) OnDisk(file string) string {
	if w.relocate == nil {
		return file
	}
	return w.relocate(file)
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

// GitHangs reports whether git has failed to answer in time.
func (w *Workspace) GitHangs() bool { return w.gitHung != nil }

// FoldsCase reports whether the file system ignores letter case.
func (w *Workspace) FoldsCase() bool { return w.System.FoldsCase() }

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
