//go:build unix

package spool

import (
	"errors"
	"io"
	"os"
	"syscall"
)

// write appends a line, and returns the size that the file had. Its shared lock
// keeps Consume from missing the line, and never waits.
func write(path string, line []byte) (int64, error) {
	fd, err := syscall.Open(path, syscall.O_WRONLY|syscall.O_APPEND|syscall.O_CREAT|syscall.O_CLOEXEC|syscall.O_NONBLOCK, 0o600)
	if err != nil {
		return 0, &os.PathError{Op: "open", Path: path, Err: err}
	}
	defer syscall.Close(fd)
	var info syscall.Stat_t
	if errors.Is(syscall.Flock(fd, syscall.LOCK_SH|syscall.LOCK_NB), syscall.EWOULDBLOCK) || syscall.Fstat(fd, &info) == nil && info.Nlink == 0 {
		return 0, errSealed
	}
	if _, err := syscall.Write(fd, line); err != nil {
		return 0, &os.PathError{Op: "write", Path: path, Err: err}
	}
	return info.Size, nil
}

func rename(from, to string) error { return os.Rename(from, to) }

// Consume has fold read a sealed file, and removes the file if that succeeds.
func Consume(path string, fold func(io.Reader) error) error {
	file, err := os.OpenFile(path, os.O_RDWR, 0)
	if err != nil {
		return err
	}
	defer file.Close()
	// A hook that opened the file before it was sealed may still be writing.
	for errors.Is(syscall.Flock(int(file.Fd()), syscall.LOCK_EX), syscall.EINTR) {
		continue
	}
	if err := fold(file); err != nil {
		return err
	}
	return os.Remove(path)
}
