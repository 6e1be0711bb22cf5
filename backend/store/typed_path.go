package store

import (
	"fmt"
	"os"
	"path/filepath"
	"strings"

	"sayso/backend/action"
	"sayso/backend/internal/fsys"
)

// Expand replaces a leading ~ in a path that a person typed. No shell has done so
// in the window, after --flag=, between quotes, or on Windows.
func (h Home) Expand(path string) string {
	if below, found := action.Below("~", filepath.ToSlash(path)); found {
		return filepath.Join(string(h), below)
	}
	return path
}

// Abbreviate spells a path for a person, with ~ for the home.
func (h Home) Abbreviate(path string) string {
	below, inHome := action.Below(filepath.ToSlash(string(h)), filepath.ToSlash(path))
	switch {
	case !inHome:
		return path
	case below == "":
		return "~"
	default:
		return "~/" + below
	}
}

// Locate makes a path that a person typed or pasted absolute. A relative one starts at dir.
func (h Home) Locate(dir, path string) string {
	path = strings.TrimSpace(path)
	// File managers copy a path between quotes.
	if last := len(path) - 1; last > 0 && path[0] == path[last] && (path[0] == '"' || path[0] == '\'') {
		path = path[1:last]
	}
	if path = h.Expand(path); filepath.IsAbs(path) {
		return filepath.Clean(path)
	}
	return filepath.Join(dir, path)
}

// Folder is Locate for a folder that must exist.
func (h Home) Folder(dir, path string) (string, error) {
	folder := h.Locate(dir, path)
	switch info, err := os.Stat(folder); {
	case fsys.IsMissing(err):
		return "", fmt.Errorf("there is no folder %s", folder)
	case err != nil:
		return "", err
	case !info.IsDir():
		return "", fmt.Errorf("%s is a file, where a folder is needed", folder)
	default:
		return folder, nil
	}
}
