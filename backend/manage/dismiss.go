package manage

import (
	"slices"

	"sayso/backend/store"
)

const (
	dismissedName    = "dismissed.json"
	dismissedVersion = 1
)

// dismissedFile holds the ids of the suggestions that the person has turned down.
type dismissedFile struct {
	Version     int      `json:"version"`
	Suggestions []string `json:"suggestions"`
}

func (m Manager) dismissed() ([]string, error) {
	var file dismissedFile
	err := store.ReadJSON(m.Home.Path(dismissedName), dismissedVersion, &file)
	return file.Suggestions, err
}

// Dismiss turns a suggestion down for good, and returns it. Its calls go on asking.
func (m Manager) Dismiss(id string) (Suggestion, error) {
	suggestion, err := m.Suggestion(id)
	if err != nil {
		return Suggestion{}, err
	}
	var file dismissedFile
	return suggestion, m.Home.UpdateJSON(dismissedName, dismissedVersion, &file, func() error {
		if file.Version = dismissedVersion; !slices.Contains(file.Suggestions, id) {
			file.Suggestions = append(file.Suggestions, id)
		}
		return nil
	})
}
