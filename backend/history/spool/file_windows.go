package spool

import (
	"errors"
	"io"
	"os"
	"time"

	"golang.org/x/sys/windows"
)

// write appends a line, and returns the size of the file. Windows renames no
// file that is open, so a sealed file has no writers.
func write(path string, line []byte) (int64, error) {
	var file *os.File
	err := whenFree(func() (err error) {
		file, err = os.OpenFile(path, os.O_WRONLY|os.O_APPEND|os.O_CREATE, 0o600)
		return err
	})
	if err != nil {
		return 0, err
	}
	defer file.Close()
	if _, err := file.Write(line); err != nil {
		return 0, err
	}
	return file.Seek(0, io.SeekEnd)
}

func rename(from, to string) error { return whenFree(func() error { return os.Rename(from, to) }) }

// whenFree repeats an operation for a moment while another process has the file open.
func whenFree(operation func() error) error {
	for tries := 0; ; tries++ {
		if err := operation(); !errors.Is(err, windows.ERROR_SHARING_VIOLATION) || tries == 100 {
			return err
		}
		time.Sleep(time.Millisecond)
	}
}

// Consume has fold read a sealed file, and removes the file if that succeeds.
func Consume(path string, fold func(io.Reader) error) error {
	file, err := os.Open(path)
	if err != nil {
		return err
	}
	if err := errors.Join(fold(file), file.Close()); err != nil {
		return err
	}
	return os.Remove(path)
}
