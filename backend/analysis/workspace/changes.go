package workspace

import (
	"cmp"
	"path"
	"slices"
	"strings"

	"sayso/backend/action"
)

// Ignores reports whether git ignores a file.
func (r *Repo) Ignores(file string) bool {
	_, err := r.Git("check-ignore", "--quiet", "--", file)
	return err == nil
}

// fewQuestions is how often git is asked about single paths before one answer about the whole worktree is cheaper.
const fewQuestions = 3

// pathspec picks a path, or more.
func (r *Repo) pathspec(file string) string {
	below, _ := action.Below(r.Worktree, file)
	if len(r.outputs) > fewQuestions {
		below = ""
	}
	return ":(literal)" + cmp.Or(below, ".")
}

// TrackedFiles lists the tracked files at or below a path, sorted.
func (r *Repo) TrackedFiles(file string) ([]string, error) {
	names, err := r.list("ls-files", "-z", "--", r.pathspec(file))
	below, _ := action.Below(r.Worktree, file)
	first, _ := slices.BinarySearch(names, below)
	var files []string
	for _, name := range names[first:] {
		if !strings.HasPrefix(name, below) {
			break
		}
		if below == "" || action.Within(below, name) {
			files = append(files, path.Join(r.Worktree, name))
		}
	}
	return files, err
}

// Modified is a tracked file with changes that no commit holds.
type Modified struct {
	Path string
	// Unstaged is set where the index does not hold them either.
	Unstaged bool
}

// Changes lists the files with uncommitted changes at or below a path, in submodules too.
func (r *Repo) Changes(file string) ([]Modified, error) {
	// Git would look into a submodule with that one's own filters.
	entries, err := r.list("status", "--porcelain", "-z", "--untracked-files=no", "--no-renames", "--ignore-submodules=all", "--", r.pathspec(file))
	if err != nil {
		return nil, err
	}
	var changes []Modified
	for _, entry := range entries {
		staged, unstaged := holdsWork(entry[0]), holdsWork(entry[1])
		if changed := path.Join(r.Worktree, entry[3:]); (staged || unstaged) && action.Within(file, changed) {
			changes = append(changes, Modified{changed, unstaged})
		}
	}
	for _, submodule := range r.Submodules(file) {
		inner, err := submodule.Changes(submodule.Worktree)
		if err != nil {
			return nil, err
		}
		changes = append(changes, inner...)
	}
	return changes, nil
}

// holdsWork reads one of git's status letters. A file that is only deleted has nothing to lose.
func holdsWork(status byte) bool { return status != ' ' && status != 'D' }

// Submodules lists those at or below a path that are checked out.
func (r *Repo) Submodules(below string) []*Repo {
	if !r.workspace.Exists(r.Worktree + "/.gitmodules") {
		return nil
	}
	entries, _ := r.list("config", "-z", "--file", ".gitmodules", "--get-regexp", `^submodule\..*\.path$`)
	var submodules []*Repo
	for _, entry := range entries {
		_, name, _ := strings.Cut(entry, "\n")
		dir := path.Join(r.Worktree, name)
		if inner := r.workspace.openRepo(dir); inner != nil && dir != r.Worktree && action.Within(below, dir) {
			submodules = append(submodules, inner)
		}
	}
	return submodules
}

// RepoOf returns the repository that holds a resolved file or folder, or nil.
func (w *Workspace) RepoOf(file string) *Repo {
	if !w.IsDir(file) {
		file = path.Dir(file)
	}
	return w.RepoAt(file)
}

// LostChanges lists the files whose uncommitted changes an action would destroy.
func (w *Workspace) LostChanges(a *action.Action) ([]string, error) {
	repo := w.RepoOf(a.Path)
	if repo == nil || !w.Exists(a.Path) || action.Within(repo.CommonDir, a.Path) {
		return nil, nil
	}
	changes, err := repo.Changes(a.Path)
	var lost []string
	for _, change := range changes {
		keptInIndex := a.KeepsIndex && !change.Unstaged
		if !keptInIndex && reaches(a, change.Path) {
			lost = append(lost, change.Path)
		}
	}
	return lost, err
}

func reaches(a *action.Action, file string) bool {
	if a.Tree == nil {
		return file == a.Path
	}
	walk := walker{tree: a.Tree, root: a.Path}
	return walk.reaches(file) && walk.included(file)
}

// HasChanges reports whether the action reaches uncommitted changes to tracked files, other than the session's own.
func (w *Workspace) HasChanges(a *action.Action) action.Answer {
	lost, err := w.LostChanges(a)
	if err != nil {
		return action.Maybe
	}
	return w.isOthersWork(lost, a)
}

// Tracked reports whether git tracks all that the action reads.
func (w *Workspace) Tracked(a *action.Action) action.Answer {
	repo := w.RepoOf(a.Path)
	if repo == nil {
		return action.No
	}
	tracked, err := repo.TrackedFiles(a.Path)
	if err != nil {
		return action.Maybe
	}
	if a.Tree == nil || a.NamesOnly {
		return action.Is(len(tracked) > 0 || a.Path == repo.Worktree)
	}
	files, complete := w.Files(a, a.Path)
	return action.Is(complete && !slices.ContainsFunc(files, func(file string) bool {
		_, isTracked := slices.BinarySearch(tracked, file)
		return !isTracked && w.Exposes(a, file)
	}))
}

// Patch shows the uncommitted changes in some of the worktree's files. With keepsIndex it leaves out those that are staged.
func (r *Repo) Patch(files []string, keepsIndex bool) (string, error) {
	args := append([]string{"diff", "--no-prefix", "--ignore-submodules=all"}, plainPatch()...)
	if !keepsIndex {
		args = append(args, "HEAD")
	}
	return r.Git(slices.Concat(args, []string{"--"}, literally(files))...)
}
