// Package edit changes a worktree's rules and checks, and keeps their files' layout. The hook does not link it.
package edit

import (
	"errors"
	"io/fs"
	"slices"

	"sayso/backend/policy"
	"sayso/backend/store"
	"sayso/backend/store/jsonedit"
	"sayso/backend/team"
)

// Document opens one of the worktree's JSON files for an edit that keeps its layout. A missing file gives an empty one.
func Document(t *team.Worktree, name string) (path string, document *jsonedit.Document, err error) {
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

// Add appends to the worktree's files. The person wrote the additions, so a file is
// trusted afterwards unless something in it was waiting for trust before.
func Add(t *team.Worktree, home store.Home, added team.Additions) error {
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
	if err := appendTo(t, home, team.PermissionsPath, "rules", rules); err != nil {
		return err
	}
	return appendTo(t, home, team.ConfigPath, "checks", checks)
}

func appendTo(t *team.Worktree, home store.Home, name, key string, values []any) error {
	if len(values) == 0 {
		return nil
	}
	path, document, err := Document(t, name)
	if err != nil {
		return err
	}
	own, err := t.OwnFiles(home)
	if err != nil {
		return err
	}
	before := team.Digest(document.Bytes())
	waited := slices.ContainsFunc(own.Files, func(file team.File) bool {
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
	if own, err = t.OwnFiles(home); err != nil {
		return err
	}
	own.Files = slices.DeleteFunc(own.Files, func(file team.File) bool { return file.Digest != team.Digest(document.Bytes()) })
	return own.Accept(home)
}
