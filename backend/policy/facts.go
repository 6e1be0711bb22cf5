package policy

import "sayso/backend/action"

// Facts is what Decide may ask about the machine. Each is fetched only when a
// rule needs it. Paths are absolute and slash-separated.
type Facts interface {
	Home() string
	// Worktree is the root of the worktree in which the agent was started, or the folder itself outside git.
	Worktree() string
	// WorktreeOf returns the repository's worktree that holds path, or "".
	WorktreeOf(path string) string
	// Repository names the repository in which the agent was started, and RepositoryAt the one that holds path, or "".
	Repository() string
	RepositoryAt(path string) string
	// GitDir is the repository's shared git data, or "".
	GitDir() string
	Place(path string) action.Place
	Resolve(path string) string
	Exists(path string) bool
	// IsDir reports whether a folder lies at a path.
	IsDir(path string) bool
	// LinksIn lists by name the symlinks and the folders that lie directly in a folder, and reports whether that is all.
	LinksIn(folder string) (links, folders []string, complete bool)
	// FoldsCase reports whether the file system ignores letter case.
	FoldsCase() bool

	// Files lists what the tree of an action reaches in folder, and whether that is all.
	Files(a *action.Action, folder string) (files []string, complete bool)
	// Glance is the same, but gives up early in a large folder.
	Glance(a *action.Action, folder string) (files []string, complete bool)
	// Exposes reports whether the action would show or change a file that its tree reaches.
	Exposes(a *action.Action, file string) bool
	// Tracked reports whether git tracks all that the action reads.
	Tracked(a *action.Action) action.Answer
	// HasChanges reports whether the action reaches uncommitted changes to tracked files, other than the session's own.
	HasChanges(a *action.Action) action.Answer
	// HasWorkElsewhere is the same for another worktree of the repository, where untracked files count too.
	HasWorkElsewhere(a *action.Action) action.Answer
}
