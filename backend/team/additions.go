package team

import (
	"slices"

	"sayso/backend/policy"
	"sayso/backend/store"
)

// OwnFiles reads the worktree's files as they are now. Its workspace remembers them as they were.
func (t *Worktree) OwnFiles(home store.Home) (*Repository, error) {
	w, err := WorkspaceAt(home, t.Root)
	if err != nil {
		return &Repository{}, err
	}
	return load(home, w, []string{t.Root})
}

// Additions are rules and checks for a worktree's files.
type Additions struct {
	Rules  []policy.Rule
	Checks []string
}

// Missing returns those of the additions that the worktree's files lack. A rule with the same match counts as there, whatever it decides.
func (t *Worktree) Missing(home store.Home, wanted Additions) (Additions, error) {
	own, err := t.OwnFiles(home)
	wanted = Additions{slices.Clone(wanted.Rules), slices.Clone(wanted.Checks)}
	for _, file := range own.Files {
		wanted.Checks = slices.DeleteFunc(wanted.Checks, func(check string) bool { return slices.Contains(file.Checks, check) })
		wanted.Rules = slices.DeleteFunc(wanted.Rules, func(rule policy.Rule) bool {
			return slices.ContainsFunc(file.Rules, func(old Rule) bool { return old.Subject() == rule.Subject() })
		})
	}
	return wanted, err
}
