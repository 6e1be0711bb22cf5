package catalog

import (
	"io/fs"

	"sayso/backend/store"
)

// organization returns the documents that the organization pins, and those that it only publishes.
func organization(store.Home, string) (pinned, published fs.FS, err error) { return nil, nil, nil }
