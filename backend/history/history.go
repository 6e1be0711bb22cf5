// Package history keeps the record of every decision. Hooks append to a spool,
// and whoever reads the history first folds the spool into a bbolt database.
// The database is open only during a call, so any process can use it, with or
// without a daemon.
package history

import (
	"errors"
	"fmt"
	"io/fs"
	"os"
	"runtime/debug"
	"strings"
	"syscall"
	"time"

	bolt "go.etcd.io/bbolt"
	bolterrors "go.etcd.io/bbolt/errors"

	"sayso/backend/history/spool"
	"sayso/backend/store"
)

// Record is how one call ended.
type Record = spool.Record

const (
	fileName      = "history.db"
	damagedPrefix = fileName + ".damaged-"
	version       = 1
	lockTimeout   = time.Minute
)

// errDamaged marks the errors after which the database is set aside.
var errDamaged = errors.New("the database is damaged")

// History is the history of one home. Its methods can be called concurrently.
type History struct {
	home store.Home
	// The oldest records go when either limit is passed.
	maxRecords, maxBytes uint64
}

// New returns the history of a home. It touches no file.
func New(home store.Home) *History {
	return &History{home: home, maxRecords: 1_000_000, maxBytes: 1 << 30}
}

// Notices folds the spool, and says what the person should know about the history.
func (h *History) Notices() []string {
	notices := []string{}
	if err := h.Fold(); err != nil {
		notices = append(notices, fmt.Sprintf("The latest decisions wait in %s, and are not in the history yet: %v", spool.Dir(h.home), err))
	}
	entries, _ := os.ReadDir(h.home.Dir())
	for _, entry := range entries {
		if strings.HasPrefix(entry.Name(), damagedPrefix) {
			notices = append(notices, "The history was damaged, so a new one was started. The old one is kept as "+h.home.Path(entry.Name())+": delete it to end this notice.")
		}
	}
	return notices
}

// view reads the database, if there is one. It folds the spool first where it
// can: what is already there stays readable on a full disk, and Notices says why.
func (h *History) view(read func(*tables) error) error {
	_ = h.Fold()
	stale := false
	err := h.read(func(t *tables) error {
		if stale = t.isStale(); stale {
			return nil
		}
		return read(t)
	})
	if stale {
		_ = h.reindex() // The older rows serve where the database cannot be written.
		err = h.read(read)
	}
	if !errors.Is(err, errDamaged) {
		return err
	}
	lock, err := h.home.Lock(fileName)
	if err != nil {
		return err
	}
	defer lock.Close()
	// Another process may have put a sound database in its place meanwhile.
	if err := h.read(read); !errors.Is(err, errDamaged) {
		return err
	}
	return h.setAside()
}

func (h *History) read(read func(*tables) error) error {
	if info, err := os.Stat(h.path()); errors.Is(err, fs.ErrNotExist) || err == nil && info.Size() == 0 {
		return nil
	}
	return h.use(true, func(db *bolt.DB) error {
		return db.View(func(tx *bolt.Tx) error {
			t, err := h.openTables(tx)
			if t == nil {
				return err
			}
			return read(t)
		})
	})
}

// use opens the database for the length of a call.
func (h *History) use(readOnly bool, work func(*bolt.DB) error) (err error) {
	var file *os.File
	// bbolt meets a damaged page with a panic, or with a fault in its memory map.
	defer debug.SetPanicOnFault(debug.SetPanicOnFault(true))
	defer func() {
		if cause := recover(); cause != nil {
			file.Close()
			err = fmt.Errorf("%w: %v", errDamaged, cause)
		}
	}()
	db, err := bolt.Open(h.path(), 0o600, &bolt.Options{
		ReadOnly: readOnly, Timeout: lockTimeout,
		OpenFile: func(name string, flag int, mode os.FileMode) (_ *os.File, err error) {
			file, err = os.OpenFile(name, flag, mode)
			return file, err
		},
	})
	if _, fromSystem := errors.AsType[syscall.Errno](err); fromSystem || errors.Is(err, bolterrors.ErrTimeout) {
		return fmt.Errorf("could not open %s: %w", h.path(), err)
	}
	if err != nil {
		return fmt.Errorf("%w: %w", errDamaged, err)
	}
	defer db.Close()
	return work(db)
}

// setAside needs the history's lock.
func (h *History) setAside() error {
	return os.Rename(h.path(), h.home.Path(damagedPrefix+time.Now().Format("20060102-150405.000")))
}

func (h *History) path() string { return h.home.Path(fileName) }
