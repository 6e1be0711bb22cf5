package workspace

import (
	"os"
	"path"
	"strings"

	"sayso/backend/action"
	"sayso/backend/internal/fsys"
)

// Repo is one worktree of a git repository. What git's own files tell is read
// from them, and git is started only for the rest.
type Repo struct {
	Worktree string
	// GitDir is this worktree's git data, and CommonDir what all the worktrees share.
	GitDir, CommonDir string

	workspace *Workspace
	worktrees []string
	outputs   map[string]gitOutput
}

// RepoAt returns the repository that holds a resolved folder, or nil.
func (w *Workspace) RepoAt(dir string) *Repo {
	if repo, known := w.repos[dir]; known {
		return repo
	}
	repo := w.openRepo(dir)
	if parent := path.Dir(dir); repo == nil && len(parent) < len(dir) && strings.Contains(parent, "/") {
		repo = w.RepoAt(parent)
	}
	w.repos[dir] = repo
	return repo
}

// RepositoryAt names the repository that holds a resolved path, or returns "". One that holds home does not count.
func (w *Workspace) RepositoryAt(file string) string {
	if repo := w.RepoAt(file); repo != nil && !action.Within(repo.Worktree, w.home) {
		return repo.Main()
	}
	return ""
}

func (w *Workspace) openRepo(dir string) *Repo {
	gitDir := path.Join(dir, ".git")
	found := w.entry(gitDir)
	if !found.exists {
		return nil
	}
	repo := &Repo{Worktree: dir, GitDir: gitDir, CommonDir: gitDir, workspace: w}
	if found.mode.IsDir() && w.Exists(gitDir+"/HEAD") {
		return repo
	}
	if linked, ok := strings.CutPrefix(readLine(gitDir), "gitdir: "); ok {
		gitDir = w.System.Join(dir, linked)
	}
	repo.GitDir = w.Resolve(gitDir)
	repo.CommonDir = w.Resolve(w.System.Join(repo.GitDir, readLine(repo.GitDir+"/commondir")))
	if !w.Exists(repo.CommonDir + "/objects") {
		return nil
	}
	return repo
}

func readLine(file string) string {
	content, _ := fsys.ReadFile(file, 4<<10)
	return strings.TrimSpace(string(content))
}

// Main is the repository's main worktree. A bare repository goes by its git data.
func (r *Repo) Main() string {
	switch {
	case r.GitDir == r.CommonDir:
		return r.Worktree
	case path.Base(r.CommonDir) == ".git":
		return path.Dir(r.CommonDir)
	default:
		return r.CommonDir
	}
}

// Worktrees lists the repository's worktrees.
func (r *Repo) Worktrees() []string {
	if r.worktrees != nil {
		return r.worktrees
	}
	r.worktrees = []string{r.Main()}
	linked, _ := os.ReadDir(r.CommonDir + "/worktrees")
	for _, entry := range linked {
		data := r.CommonDir + "/worktrees/" + entry.Name()
		worktree := path.Dir(r.workspace.Resolve(r.workspace.System.Join(data, readLine(data+"/gitdir"))))
		// An agent can write git's data, so the folder has to point back.
		if other := r.workspace.openRepo(worktree); other != nil && other.GitDir == data {
			r.worktrees = append(r.worktrees, worktree)
		}
	}
	return r.worktrees
}

// Branch is the branch that is checked out, or "" for a detached head.
func (r *Repo) Branch() string { return r.symbolicRef(r.GitDir, "HEAD", "refs/heads/") }

// DefaultBranch is the branch that a remote's HEAD names, or "" where git has not recorded it.
func (r *Repo) DefaultBranch(remote string) string {
	prefix := "refs/remotes/" + remote + "/"
	return r.symbolicRef(r.CommonDir, prefix+"HEAD", prefix)
}

func (r *Repo) symbolicRef(dir, name, prefix string) string {
	target := strings.TrimPrefix(readLine(dir+"/"+name), "ref: ")
	if r.workspace.Exists(r.CommonDir + "/reftable") {
		target, _ = r.line("symbolic-ref", "--quiet", name)
	}
	branch, found := strings.CutPrefix(target, prefix)
	if !found {
		return ""
	}
	return branch
}
