//go:build !windows

package login

import (
	"errors"
	"io/fs"
	"os"
	"path/filepath"

	"sayso/backend/store"
)

// Enabled reports whether the app starts at login.
func Enabled(home store.Home) bool {
	_, err := os.Stat(entryPath(home))
	return err == nil
}

// Enable has program started at login.
func Enable(home store.Home, program string) error {
	path := entryPath(home)
	if err := os.MkdirAll(filepath.Dir(path), 0o700); err != nil {
		return err
	}
	return store.WriteFile(path, []byte(entry(program)), 0o644)
}

// Disable undoes Enable.
func Disable(home store.Home) error {
	if err := os.Remove(entryPath(home)); !errors.Is(err, fs.ErrNotExist) {
		return err
	}
	return nil
}
