package store

import (
	"errors"
	"fmt"

	"github.com/tidwall/gjson"

	"sayso/backend/internal/fsys"
	"sayso/backend/policy"
)

const (
	permissionsName    = "permissions.json"
	permissionsVersion = 1
)

type permissionsFile struct {
	Version int `json:"version"`
	policy.Permissions
}

// Permissions reads the person's preset and rules. A missing file means the default preset.
func (h Home) Permissions() (policy.Permissions, error) {
	path := h.Path(permissionsName)
	text, err := ReadText(path)
	if fsys.IsMissing(err) {
		return policy.Permissions{Preset: policy.DefaultPreset}, nil
	}
	var permissions policy.Permissions
	if err == nil {
		permissions, err = decodePermissions(path, text)
	}
	if err != nil {
		return policy.Permissions{Preset: policy.DefaultPreset}, err
	}
	return permissions, nil
}

// UpdatePermissions changes the permissions file under its lock.
func (h Home) UpdatePermissions(change func(*policy.Permissions) error) error {
	lock, err := h.Lock(permissionsName)
	if err != nil {
		return err
	}
	defer lock.Close()
	permissions, err := h.Permissions()
	if err != nil {
		return fmt.Errorf("%w\nNothing was changed. Mend the file, or move it away to start from the default preset", err)
	}
	if err := change(&permissions); err != nil {
		return err
	}
	if err := permissions.Normalize(); err != nil {
		return err
	}
	return WriteJSON(h.Path(permissionsName), permissionsFile{permissionsVersion, permissions}, 0o600)
}

// LocateField gives a policy.FieldError its file and line. Nil stays nil.
func LocateField(path string, text []byte, err error) error {
	if field, ok := errors.AsType[*policy.FieldError](err); ok {
		return &FileError{path, LineAt(text, gjson.GetBytes(text, field.Field).Index), field.Err}
	}
	return err
}
