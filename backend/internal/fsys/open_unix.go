//go:build unix

package fsys

import (
	"os"
	"syscall"
)

// open spares the hook the poller, which os.Open sets up even for a file that never waits.
func open(path string) (*os.File, error) {
	fd, err := syscall.Open(path, syscall.O_RDONLY|syscall.O_CLOEXEC, 0)
	if err != nil {
		return nil, &os.PathError{Op: "open", Path: path, Err: err}
	}
	return os.NewFile(uintptr(fd), path), nil
}
