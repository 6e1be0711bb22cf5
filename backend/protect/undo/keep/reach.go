package keep

import (
	"path"
	"slices"

	"sayso/backend/action"
	"sayso/backend/analysis/workspace"
	"sayso/backend/protect/undo/snapshot"
)

// maxNamed is how many of its files a call's event names.
const maxNamed = 32

// reach is what a call can change.
type reach struct {
	// roots are the worktrees in which it may write.
	roots []string
	// targets are the writes that are known to change or destroy files.
	targets []*action.Action
	named   []snapshot.Name
	// bounded is set for a file tool, which changes nothing but the files that are named.
	bounded bool
	// gitChangesFiles is set where git may replace files, the index or a ref.
	gitChangesFiles bool
}

// reachOf touches no file for a call that only reads.
func reachOf(call *action.Call, actions []*action.Action, w *workspace.Workspace) (r reach) {
	writes := false
	for _, a := range actions {
		switch {
		case a.Kind == action.Write && a.Provenance.Has(action.Remote):
			// A container may have the worktree mounted.
			r.addRoot(w.Worktree(), w)
		case a.Kind == action.Write:
			writes = true
			r.addWrite(a, w)
		case isOpaque(a):
			r.addRoot(w.Worktree(), w)
			r.addRoot(w.WorktreeOf(a.Dir), w)
			r.addRoot(w.WorktreeOf(a.WorkDir), w)
			r.gitChangesFiles = r.gitChangesFiles || runs(a, "git") && slices.ContainsFunc(a.Argv, replacesWork)
		}
	}
	if !writes {
		return r
	}
	r.targets = append(threats(actions), r.targets...)
	r.bounded = len(r.named) < maxNamed && isFileTool(call)
	if r.bounded {
		r.nameMissingFolders(w)
	}
	return r
}

func isFileTool(call *action.Call) bool {
	return !slices.ContainsFunc(call.Requests, func(request action.Request) bool {
		return request.Op != action.OpWrite && request.Op != action.OpEdit && request.Op != action.OpDelete
	})
}

// isOpaque reports whether an action may write to files that it does not name.
func isOpaque(a *action.Action) bool {
	switch a.Kind {
	case action.Run:
		return a.Altered || !a.Traits.Has(action.ReadOnly|action.Plain|action.Wrapper) || runs(a, "git") && !a.Traits.Has(action.ReadOnly)
	case action.MCP, action.Other, action.Unknown:
		return !a.Traits.Has(action.Bookkeeping | action.AgentTool)
	default:
		return false
	}
}

// replacesWork reports whether a word is one of git's commands that replace files or drop refs.
func replacesWork(word string) bool {
	switch word {
	case "checkout", "switch", "restore", "reset", "clean", "stash", "rebase", "merge", "cherry-pick", "revert", "am", "apply", "pull", "rm", "mv",
		"worktree", "read-tree", "checkout-index", "branch", "update-ref", "submodule", "sparse-checkout", "bisect", "filter-branch", "filter-repo":
		return true
	default:
		return false
	}
}

func (r *reach) addWrite(a *action.Action, w *workspace.Workspace) {
	if !action.Known(a.Path) {
		r.addRoot(w.Worktree(), w)
		return
	}
	if action.Within("/dev", a.Path) && !action.Within("/dev/shm", a.Path) {
		return
	}
	r.addRoot(w.WorktreeOf(a.Path), w)
	if a.Tree != nil && action.Within(a.Path, w.Worktree()) {
		r.addRoot(w.Worktree(), w)
	}
	if name := snapshot.Name(a.Path); len(r.named) < maxNamed && !slices.Contains(r.named, name) {
		r.named = append(r.named, name)
	}
	if a.Change == action.Edit && a.Tree == nil && !a.NamesOnly {
		r.targets = append(r.targets, a)
	}
}

func (r *reach) addRoot(root string, w *workspace.Workspace) {
	if slices.Contains(r.roots, root) || !isScanned(root, w) {
		return
	}
	// The agent's own worktree comes first, and its record leads to the others once the call has run.
	if root != w.Worktree() {
		r.addRoot(w.Worktree(), w)
	}
	r.roots = append(r.roots, root)
}

// isScanned reports whether a root is a place of work, unlike all of temp or Sayso's own folder.
func isScanned(root string, w *workspace.Workspace) bool {
	return root != "" && !action.Within(w.Home()+"/.sayso", root) && !slices.Contains(w.TempDirs(), root)
}

// nameMissingFolders adds the folders that a file tool will make on its way.
func (r *reach) nameMissingFolders(w *workspace.Workspace) {
	for _, file := range r.named {
		for dir := path.Dir(string(file)); len(dir) > 1 && !w.Exists(dir) && !slices.Contains(r.named, snapshot.Name(dir)); dir = path.Dir(dir) {
			r.named = append(r.named, snapshot.Name(dir))
		}
	}
}
