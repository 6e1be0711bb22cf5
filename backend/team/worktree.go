package team

import (
	"errors"
	"fmt"
	"io/fs"

	"sayso/backend/action"
	"sayso/backend/analysis/workspace"
	"sayso/backend/store"
)

// Worktree is the checkout whose files verify, export and import work on.
type Worktree struct {
	Root      string
	Workspace *workspace.Workspace
}

// OpenWorktree returns the worktree that holds dir.
func OpenWorktree(home store.Home, dir string) (*Worktree, error) {
	w, err := WorkspaceAt(home, dir)
	if err != nil {
		return nil, err
	}
	if w.Worktree() == "" {
		return nil, errors.New("this folder belongs to no project: change into a repository first")
	}
	return &Worktree{w.Worktree(), w}, nil
}

// Path returns where a file of the worktree is to be written. A repository
// could link that name to one of the person's files, which is refused.
func (t *Worktree) Path(name string) (string, error) {
	path := t.Root + "/" + name
	if target := t.Workspace.Resolve(path); !action.Within(t.Root, target) || t.Workspace.Place(target).Has(action.InGitDir) {
		return "", fmt.Errorf("%s links to %s, which is none of the worktree's files: replace the link", path, target)
	}
	return path, nil
}

// Rules reads the worktree's own permissions.json.
func (t *Worktree) Rules() ([]Rule, error) {
	path := t.Root + "/" + PermissionsPath
	text, err := store.ReadText(path)
	if errors.Is(err, fs.ErrNotExist) {
		return nil, fmt.Errorf("%s is missing: write the team's rules there first", path)
	}
	if err != nil {
		return nil, err
	}
	return DecodeRules(path, text)
}
