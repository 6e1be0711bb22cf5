package spool

import (
	"errors"
	"io/fs"
	"os"
	"path/filepath"
	"strings"
	"time"

	"sayso/backend/store"
)

// Hooks append to one open file. A file that is full, or about to be folded, is
// sealed: it gets a name of its own, and the next hook starts a new one.
const (
	openName     = "open.jsonl"
	sealedPrefix = "sealed-"
	maxFileSize  = 16 << 20
	// maxSealed bounds the spool where nothing ever folds it.
	maxSealed = 7
)

// errSealed means that the file was sealed and taken for folding after it was opened.
var errSealed = errors.New("the spool was folded meanwhile")

// Dir is the spool's folder.
func Dir(home store.Home) string { return home.Path("spool") }

// Append gives a record its time and ID, and adds it to the spool.
func Append(home store.Home, record *Record) error {
	record.Time = time.Now()
	record.ID = NewID(record.Time)
	return appendLine(home, record.Line())
}

// AppendRan notes that the call with a CallKey ran.
func AppendRan(home store.Home, key string) error {
	return appendLine(home, newLine(64).field("ran", key).end())
}

// AppendRejected notes that the person said no to the call with a CallKey, in the agent's own prompt.
func AppendRejected(home store.Home, key string) error {
	return appendLine(home, newLine(64).field("rejected", key).end())
}

func appendLine(home store.Home, line []byte) error {
	path := home.Path("spool", openName)
	for tries := 0; ; tries++ {
		size, err := write(path, line)
		switch {
		case err == nil && size > maxFileSize:
			return sealFull(home)
		case err == nil || tries == 10:
			return err
		case errors.Is(err, fs.ErrNotExist):
			if err := os.MkdirAll(Dir(home), 0o700); err != nil {
				return err
			}
		case !errors.Is(err, errSealed):
			return err
		}
	}
}

func sealFull(home store.Home) error {
	err := Seal(home)
	for sealed := Sealed(home); len(sealed) > maxSealed; sealed = sealed[1:] {
		err = errors.Join(err, os.Remove(sealed[0]))
	}
	return err
}

// Seal closes the open file, if there is one, to further lines.
func Seal(home store.Home) error {
	err := rename(home.Path("spool", openName), home.Path("spool", sealedPrefix+NewID(time.Now())+".jsonl"))
	if errors.Is(err, fs.ErrNotExist) {
		return nil
	}
	return err
}

// Sealed lists the sealed files, the oldest first.
func Sealed(home store.Home) []string {
	entries, _ := os.ReadDir(Dir(home))
	var paths []string
	for _, entry := range entries {
		if strings.HasPrefix(entry.Name(), sealedPrefix) {
			paths = append(paths, filepath.Join(Dir(home), entry.Name()))
		}
	}
	return paths
}

// IsEmpty reports whether there is nothing to fold.
func IsEmpty(home store.Home) bool {
	entries, _ := os.ReadDir(Dir(home))
	return len(entries) == 0
}
