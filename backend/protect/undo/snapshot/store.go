// Package snapshot records how worktrees change, and keeps the content that git could not bring back.
//
// All of it lies in ~/.sayso/undo. Content is in objects.git, a bare repository that holds blobs and no
// refs. Each worktree has a folder in trees, with:
//
//	events-DAY  a line for each turn and each call that may write, appended by hooks without a lock
//	state       every file as the last scan saw it
//	log         the steps: the events, each with the changes that scans found for it
//	spool/      fresh copies, until Tidy hands them to git
//	watcher     the socket of the process that follows a large worktree
//
// A scan commits by renaming the state into place, so one that is killed leaves no trace.
package snapshot

import (
	"context"
	"crypto/sha256"
	"encoding/hex"
	"fmt"
	"io"
	"math/rand/v2"
	"os"
	"path/filepath"
	"strconv"
	"time"

	"github.com/gofrs/flock"

	"sayso/backend/store"
)

const (
	// Folder is where snapshots lie, in Sayso's folder.
	Folder = "undo"
	// Life is how long a step is kept.
	Life = 7 * 24 * time.Hour

	formatVersion = 2
)

// Store holds one user's snapshots.
type Store struct {
	Home store.Home
	// Cap is the disk space that the whole store may take, in bytes.
	Cap int64
}

// Open returns the store of a home. It touches no file.
func Open(home store.Home, config store.UndoConfig) *Store {
	return &Store{Home: home, Cap: int64(config.MaxMegabytes) << 20}
}

// FileLimit is the size of the largest file that a scan copies.
func (s *Store) FileLimit() int64 { return s.Cap / 32 }

// TreeLimit is how much scans copy of one worktree. Past it, each may still add FileLimit.
func (s *Store) TreeLimit() int64 { return s.Cap / 4 }

// CallLimit is how much is kept of what one call is known to destroy.
func (s *Store) CallLimit() int64 { return s.Cap - s.TreeLimit() }

func (s *Store) path(names ...string) string { return s.Home.Path(Folder, filepath.Join(names...)) }

// Tree is the record of one worktree, or of a folder outside git.
type Tree struct {
	*Store
	// Root is the worktree. It is empty for the record of calls that have none, which is never walked.
	Root string
	dir  string
	// entering is told of each folder before a scan lists it. It may be nil.
	entering func(dir string)
}

// Tree returns the record of a worktree. It touches no file.
func (s *Store) Tree(root string) *Tree {
	sum := sha256.Sum256([]byte(root))
	return &Tree{Store: s, Root: root, dir: s.path("trees", hex.EncodeToString(sum[:8]))}
}

// Trees lists the worktrees that have a record.
func (s *Store) Trees() []*Tree {
	folders, _ := os.ReadDir(s.path("trees"))
	var trees []*Tree
	for _, folder := range folders {
		if root, err := os.ReadFile(s.path("trees", folder.Name(), "root")); err == nil {
			trees = append(trees, s.Tree(string(root)))
		}
	}
	return trees
}

func (t *Tree) file(name string) string { return t.dir + string(filepath.Separator) + name }

// Create makes the record's folder. Nothing else does, so a worker never brings back a home that was removed.
func (t *Tree) Create() error {
	if exists(t.file("root")) {
		return nil
	}
	if err := os.MkdirAll(t.file("spool"), 0o700); err != nil {
		return err
	}
	if !exists(t.path(tidiedName)) {
		t.markTidied()
	}
	return replaceFile(t.file("root"), []byte(t.Root))
}

// WatcherSocket is where the process that follows the worktree answers.
func (t *Tree) WatcherSocket() string { return t.file("watcher") }

// LockWatcher fails if a process follows the worktree already.
func (t *Tree) LockWatcher() (io.Closer, error) { return lock(t.file("watcher.lock"), 0) }

func exists(file string) bool {
	_, err := os.Lstat(file)
	return err == nil
}

// replaceFile writes a file under another name and renames it. It does not wait for the disk.
func replaceFile(file string, content []byte) error {
	draft := file + "." + NewID() + draftSuffix
	err := os.WriteFile(draft, content, 0o600)
	if err == nil {
		err = os.Rename(draft, file)
	}
	if err != nil {
		_ = os.Remove(draft)
	}
	return err
}

const draftSuffix = ".draft"

// NewID returns eight random hexadecimal digits.
func NewID() string { return strconv.FormatUint(1<<32|uint64(rand.Uint32()), 16)[1:] }

// lock waits for a file lock, which the system releases if its holder is killed.
func lock(file string, patience time.Duration) (io.Closer, error) {
	ctx, cancel := context.WithTimeout(context.Background(), patience)
	defer cancel()
	held := flock.New(file)
	if locked, err := held.TryLock(); locked || err != nil {
		return held, err
	}
	if locked, _ := held.TryLockContext(ctx, 2*time.Millisecond); !locked {
		return nil, fmt.Errorf("another snapshot is still being taken: %w", ErrSlow)
	}
	return held, nil
}
