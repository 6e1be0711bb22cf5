package workspace

import (
	"path"
	"slices"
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

// Resolve returns the commits of those revisions that exist, each once.
func (r *Repo) Resolve(revisions []string) []string {
	var commits []string
	for _, revision := range revisions {
		if revision == "" {
			continue
		}
		if commit := r.Commit(revision); commit != "" && !slices.Contains(commits, commit) {
			commits = append(commits, commit)
		}
	}
	return commits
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

// HeadName is a revision for this worktree's HEAD that means the same in every worktree.
func (r *Repo) HeadName() string {
	if r.GitDir == r.CommonDir {
		return "main-worktree/HEAD"
	}
	return "worktrees/" + path.Base(r.GitDir) + "/HEAD"
}

// LogEntry describes a commit.
type LogEntry struct{ ID, Author, Email, Subject string }

// Log describes the commits that git log picks with these arguments.
func (r *Repo) Log(args ...string) ([]LogEntry, error) {
	records, err := r.list(slices.Concat([]string{"log", "-z", "--no-color", "--format=%H%n%an%n%ae%n%s"}, args, []string{"--"})...)
	var entries []LogEntry
	for _, record := range records {
		if fields := strings.SplitN(record, "\n", 4); len(fields) == 4 {
			entries = append(entries, LogEntry{fields[0], fields[1], fields[2], fields[3]})
		}
	}
	return entries, err
}

// Stashes lists the commits of the stash, the newest first.
func (r *Repo) Stashes() ([]string, error) {
	if r.Commit("refs/stash") == "" {
		_, err := r.Git("rev-parse", "--git-dir")
		return nil, err
	}
	return r.Commits("--walk-reflogs", "refs/stash")
}

// IsReadable reports whether git answers about the repository, so that a missing ref is really missing.
func (r *Repo) IsReadable() bool {
	_, err := r.Git("rev-parse", "--git-dir")
	return err == nil && !r.workspace.GitHangs()
}
