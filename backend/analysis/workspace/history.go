package workspace

import (
	"strings"
)

// Commit returns the commit that a revision names, or "".
func (r *Repo) Commit(revision string) string {
	if strings.ContainsRune(revision, 0) {
		return ""
	}
	commit, _ := r.line("rev-parse", "--verify", "--quiet", "--end-of-options", revision+"^{commit}")
	return commit
}

// Branches lists the local branches.
func (r *Repo) Branches() ([]string, error) {
	text, err := r.Git("for-each-ref", "--format=%(refname:lstrip=2)", "refs/heads")
	return strings.Fields(text), err
}

// Commits lists the commits that git rev-list picks with these arguments.
func (r *Repo) Commits(args ...string) ([]string, error) {
	text, err := r.Git(append(append([]string{"rev-list"}, args...), "--")...)
	return strings.Fields(text), err
}

// Stashes lists the commits of the stash, the newest first.
func (r *Repo) Stashes() ([]string, error) {
	if r.Commit("refs/stash") == "" {
		_, err := r.Git("rev-parse", "--git-dir")
		return nil, err
	}
	return r.Commits("--walk-reflogs", "refs/stash")
}
