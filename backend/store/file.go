package store

import (
	"fmt"
	"io"
	"os"
	"path/filepath"
	"unicode/utf8"

	"github.com/gofrs/flock"
	"github.com/moby/sys/atomicwriter"
	"golang.org/x/text/encoding/unicode"
	"golang.org/x/text/transform"

	"sayso/backend/internal/fsys"
)

// MaxFileSize is the limit on a file that people write.
const MaxFileSize = 16 << 20

// ReadText returns a file as UTF-8, whatever byte order mark it was saved with.
func ReadText(path string) ([]byte, error) {
	data, err := fsys.ReadFile(path, MaxFileSize)
	if err != nil {
		return nil, err
	}
	return Text(data)
}

// Text returns data as UTF-8, whatever byte order mark it starts with.
func Text(data []byte) ([]byte, error) {
	if len(data) == 0 || data[0] < utf8.RuneSelf {
		return data, nil // No mark starts so, and the hook is spared a copy.
	}
	text, _, err := transform.Bytes(unicode.BOMOverride(transform.Nop), data)
	return text, err
}

// WriteFile replaces a file atomically and creates its folder. A symlink stays,
// and so does the mode of an existing file.
func WriteFile(path string, data []byte, mode os.FileMode) error {
	if info, err := fsys.Stat(path); err == nil {
		mode = info.Mode().Perm()
	} else if !fsys.IsMissing(err) {
		return err
	}
	if target, err := filepath.EvalSymlinks(path); err == nil {
		path = target
	}
	// The folder is open to exactly those who may read the file.
	folderMode := mode | 0o700 | (mode&0o044)>>2
	if err := os.MkdirAll(filepath.Dir(path), folderMode); err != nil {
		return err
	}
	if err := atomicwriter.WriteFile(path, data, mode); err != nil {
		return fmt.Errorf("could not write %s, which is unchanged: %w", path, err)
	}
	return nil
}

// Lock waits until this process alone may change the named file in Sayso's folder.
func (h Home) Lock(name string) (io.Closer, error) {
	if err := os.MkdirAll(h.Path("locks"), 0o700); err != nil {
		return nil, err
	}
	lock := flock.New(h.Path("locks", filepath.Base(name)))
	if err := lock.Lock(); err != nil {
		return nil, fmt.Errorf("could not lock %s: %w", h.Path(name), err)
	}
	return lock, nil
}
