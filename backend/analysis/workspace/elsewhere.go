package workspace

import (
	"path"
	"slices"

	"sayso/backend/action"
)

// Untracked lists the untracked files that an action reaches. A nested repository is listed by its folder.
func (w *Workspace) Untracked(a *action.Action) ([]string, error) {
	repo := w.RepoOf(a.Path)
	if repo == nil {
		return nil, nil
	}
	return repo.untracked(a, a.Tree != nil && !a.Tree.SkipsIgnored)
}

func (r *Repo) untracked(a *action.Action, withIgnored bool) (files []string, err error) {
	command := []string{"ls-files", "-z", "--others"}
	if !withIgnored {
		command = append(command, "--exclude-standard")
	}
	names, err := r.list(append(command, "--", r.pathspec(a.Path))...)
	for _, name := range names {
		if file := path.Join(r.Worktree, name); action.Within(a.Path, file) && reaches(a, file) {
			files = append(files, file)
		}
	}
	return files, err
}

// HasWorkElsewhere reports whether the action reaches changed or untracked files in another of the repository's
// worktrees, other than the session's own. Someone else may be at work there.
func (w *Workspace) HasWorkElsewhere(a *action.Action) action.Answer {
	if w.repo == nil || a.Tree == nil && w.WorktreeOf(a.Path) == w.root || !w.Exists(a.Path) {
		return action.No
	}
	answer := action.No
	for _, worktree := range w.repo.Worktrees() {
		there := *a
		switch repo := w.RepoAt(worktree); {
		case worktree == w.root || repo == nil || repo.Worktree != worktree:
			continue
		case a.Change == action.Delete && a.Tree != nil && action.Within(a.Path, worktree):
			there.Path = worktree
			if walk := (walker{tree: a.Tree, root: a.Path}); !walk.reaches(worktree) {
				continue
			}
		case w.WorktreeOf(a.Path) != worktree:
			continue
		}
		answer = max(answer, w.hasWork(w.RepoAt(worktree), &there))
	}
	return answer
}

func (w *Workspace) hasWork(repo *Repo, a *action.Action) action.Answer {
	var changed, untracked []string
	var changedErr, untrackedErr error
	if !a.Cleans() {
		changed, changedErr = w.LostChanges(a)
	}
	if a.Change != action.Discard {
		untracked, untrackedErr = repo.untracked(a, false)
	}
	if changedErr != nil || untrackedErr != nil {
		return action.Maybe
	}
	return w.isOthersWork(slices.Concat(changed, untracked), a)
}

func (w *Workspace) isOthersWork(files []string, a *action.Action) action.Answer {
	return action.Is(len(files) > 0 && (w.SessionWrote == nil || !w.SessionWrote(files, a.KeepsIndex)))
}
