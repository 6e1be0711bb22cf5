//go:build unix

package socket

import (
	"errors"
	"os"
	"path/filepath"
	"syscall"
	"time"
)

// maxAddress is the longest socket path that every Unix takes.
const maxAddress = 103

// Reach calls use with an address for the socket at path. A path that is too
// long for an address is reached through a short-lived link to its folder.
func Reach(path string, use func(address string) error) error {
	if len(path) <= maxAddress {
		return use(path)
	}
	short, err := os.MkdirTemp("/tmp", "sayso")
	if err != nil {
		return err
	}
	defer os.RemoveAll(short)
	link := filepath.Join(short, "run")
	if err := os.Symlink(filepath.Dir(path), link); err != nil {
		return err
	}
	return use(filepath.Join(link, filepath.Base(path)))
}

// Dial connects, or fails with ErrAbsent.
func Dial(path string) (Stream, error) {
	syscall.ForkLock.RLock()
	fd, err := syscall.Socket(syscall.AF_UNIX, syscall.SOCK_STREAM, 0)
	if err == nil {
		syscall.CloseOnExec(fd)
	}
	syscall.ForkLock.RUnlock()
	if err != nil {
		return nil, os.NewSyscallError("socket", err)
	}
	// Only a descriptor that does not block can be closed during a read.
	if err = syscall.SetNonblock(fd, true); err == nil {
		err = Reach(path, func(address string) error { return connect(fd, address) })
	}
	if err == nil {
		return os.NewFile(uintptr(fd), path), nil
	}
	syscall.Close(fd)
	for _, absent := range []error{syscall.ENOENT, syscall.ECONNREFUSED, syscall.ENOTDIR, syscall.ENOTSOCK} {
		if errors.Is(err, absent) {
			return nil, ErrAbsent
		}
	}
	return nil, &os.PathError{Op: "connect", Path: path, Err: err}
}

// connect waits a moment for a listener whose queue of connections is full.
func connect(fd int, address string) error {
	for tries := 0; ; tries++ {
		err := syscall.Connect(fd, &syscall.SockaddrUnix{Name: address})
		if !errors.Is(err, syscall.EAGAIN) || tries == 50 {
			return err
		}
		time.Sleep(10 * time.Millisecond)
	}
}
