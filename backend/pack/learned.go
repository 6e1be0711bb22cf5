package pack

import (
	"errors"

	"sayso/backend/catalog"
)

// learnedName is the pack that holds the rules that a repository accepted from its reviews.
const learnedName = "learned"

// Standing returns the packs that hold for every profile: those that the
// organization pins, and the repository's learned rules.
func Standing(c catalog.Catalog) ([]*Pack, error) {
	packs, err := LoadAll(c.Only(catalog.Pinned))
	if err != nil {
		return nil, err
	}
	learned, err := Load(c.Only(catalog.Repository), learnedName)
	if errors.Is(err, catalog.ErrNotFound) {
		return packs, nil
	}
	return append(packs, learned), err
}
