//go:build unix

package fsys

import (
	"os"
	"syscall"
)

func open(path string) (*os.File, error) { return openWith(path, 0) }

// OpenFolder opens a folder, to list it or to look into it.
func OpenFolder(path string) (*os.File, error) { return openWith(path, syscall.O_DIRECTORY) }

// openWith spares the hook the poller, which os.Open sets up even for a file that never waits.
func openWith(path string, flags int) (*os.File, error) {
	fd, err := syscall.Open(path, flags|syscall.O_RDONLY|syscall.O_CLOEXEC, 0)
	for err == syscall.EINTR {
		fd, err = syscall.Open(path, flags|syscall.O_RDONLY|syscall.O_CLOEXEC, 0)
	}
	if err != nil {
		return nil, &os.PathError{Op: "open", Path: path, Err: err}
	}
	return os.NewFile(uintptr(fd), path), nil
}
