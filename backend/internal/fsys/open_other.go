//go:build !unix

package fsys

import "os"

func open(path string) (*os.File, error) { return os.Open(path) }
