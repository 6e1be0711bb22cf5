package team

import (
	"errors"
	"io/fs"
	"slices"

	"sayso/backend/policy"
	"sayso/backend/store"
	"sayso/backend/store/jsonedit"
)

// Document opens one of the worktree's JSON files for an edit that keeps its layout. A missing file gives an empty one.
func (t *Worktree) Document(name string) (path string, document *jsonedit.Document, err error) {
	if path, err = t.Path(name); err != nil {
		return "", nil, err
	}
	text, err := store.ReadText(path)
	if errors.Is(err, fs.ErrNotExist) {
		text = []byte("{\n  \"version\": 1\n}\n")
	} else if err != nil {
		return "", nil, err
	}
	document, err = jsonedit.ParseStrict(path, text)
	return path, document, err
}

// ownFiles reads the worktree's files as they are now. Its workspace remembers them as they were.
func (t *Worktree) ownFiles(home store.Home) (*Repository, error) {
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
	own, err := t.ownFiles(home)
	wanted = Additions{slices.Clone(wanted.Rules), slices.Clone(wanted.Checks)}
	for _, file := range own.Files {
		wanted.Checks = slices.DeleteFunc(wanted.Checks, func(check string) bool { return slices.Contains(file.Checks, check) })
		wanted.Rules = slices.DeleteFunc(wanted.Rules, func(rule policy.Rule) bool {
			return slices.ContainsFunc(file.Rules, func(old Rule) bool { return old.Subject() == rule.Subject() })
		})
	}
	return wanted, err
}

// Add appends to the worktree's files. The person wrote the additions, so a file is
// trusted afterwards unless something in it was waiting for trust before.
func (t *Worktree) Add(home store.Home, added Additions) error {
	lock, err := home.Lock("repository")
	if err != nil {
		return err
	}
	defer lock.Close()
	// A rule's id follows from what it says, so the file does without.
	type written struct {
		ID string `json:"id,omitempty"`
		policy.Rule
	}
	var rules, checks []any
	for _, rule := range added.Rules {
		rule.Source, rule.Repository = "", ""
		rules = append(rules, written{Rule: rule})
	}
	for _, check := range added.Checks {
		checks = append(checks, check)
	}
	if err := t.appendTo(home, PermissionsPath, "rules", rules); err != nil {
		return err
	}
	return t.appendTo(home, ConfigPath, "checks", checks)
}

func (t *Worktree) appendTo(home store.Home, name, key string, values []any) error {
	if len(values) == 0 {
		return nil
	}
	path, document, err := t.Document(name)
	if err != nil {
		return err
	}
	own, err := t.ownFiles(home)
	if err != nil {
		return err
	}
	before := digest(document.Bytes())
	waited := slices.ContainsFunc(own.Files, func(file File) bool {
		return file.Path == path && (file.Loosens() && !file.Trusted || file.Digest != before)
	})
	for _, value := range values {
		if err := document.Append(value, key); err != nil {
			return err
		}
	}
	if err := store.WriteFile(path, document.Bytes(), 0o644); err != nil || waited {
		return err
	}
	if own, err = t.ownFiles(home); err != nil {
		return err
	}
	own.Files = slices.DeleteFunc(own.Files, func(file File) bool { return file.Digest != digest(document.Bytes()) })
	return own.accept(home)
}
