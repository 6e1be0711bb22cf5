package store

import (
	"slices"
	"time"

	"sayso/backend/policy"
)

const (
	savedName    = "saved.json"
	savedVersion = 1
)

type savedFile struct {
	Version int            `json:"version"`
	Actions []policy.Saved `json:"actions"`
}

// Saved reads the saved actions, expired ones included.
func (h Home) Saved() ([]policy.Saved, error) {
	var file savedFile
	if err := ReadJSON(h.Path(savedName), savedVersion, &file); err != nil {
		return nil, err
	}
	return file.Actions, nil
}

// UpdateSaved changes the saved actions under their lock.
func (h Home) UpdateSaved(change func([]policy.Saved) ([]policy.Saved, error)) error {
	var file savedFile
	return h.UpdateJSON(savedName, savedVersion, &file, func() error {
		actions, err := change(file.Actions)
		// Expired actions linger, so that a clock that is wrong for a while destroys none.
		stale := time.Now().AddDate(0, 0, -30)
		actions = slices.DeleteFunc(actions, func(saved policy.Saved) bool { return saved.Expired(stale) })
		file = savedFile{savedVersion, append([]policy.Saved{}, actions...)}
		return err
	})
}
