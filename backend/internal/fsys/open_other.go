//go:build !unix

package fsys

import "os"

func open(path string) (*os.File, error) { return os.Open(path) }

// OpenFolder opens a folder, to list it or to look into it.
func OpenFolder(path string) (*os.File, error) { return os.Open(path) }
