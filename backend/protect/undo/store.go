// Package undo keeps what a call is about to destroy and git could not bring
// back, and restores it. A snapshot is one folder in ~/.sayso/undo, with a
// summary, a list of entries, and one numbered file for each entry with content.
package undo

import (
	"cmp"
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
	"slices"
	"strconv"
	"time"

	"sayso/backend/store"
	"sayso/backend/text/display"
)

const (
	// Folder is where snapshots lie, in Sayso's folder.
	Folder = "undo"
	// Life is how long a snapshot is kept.
	Life = 7 * 24 * time.Hour

	version     = 1
	summaryName = "summary.json"
	entriesName = "entries.json"
)

// Snapshot describes what was kept for one call.
type Snapshot struct {
	Version    int       `json:"version"`
	ID         string    `json:"id"`
	Time       time.Time `json:"time"`
	Expires    time.Time `json:"expires"`
	Agent      string    `json:"agent"`
	Repository string    `json:"repository"`
	Command    string    `json:"command"`
	// Paths are the first few that the call named.
	Paths []string `json:"paths"`
	Files int      `json:"files"`
	Bytes int64    `json:"bytes"`
	// Incomplete is set where the call ran although some of its files could not be kept.
	Incomplete bool      `json:"incomplete,omitempty"`
	Restored   time.Time `json:"restored,omitzero"`
}

// Contents says how much was kept, as in "3 files, 1.5 MB".
func (s *Snapshot) Contents() string {
	contents := display.Count(s.Files, "file") + ", " + display.Bytes(s.Bytes)
	if s.Incomplete {
		contents += ", not all"
	}
	if !s.Restored.IsZero() {
		contents += ", restored"
	}
	return contents
}

type entryList struct {
	Version int     `json:"version"`
	Entries []entry `json:"entries"`
}

// entry is a file, folder or symlink as it was.
type entry struct {
	Path     rawText     `json:"path"`
	Mode     fs.FileMode `json:"mode"`
	Modified time.Time   `json:"modified"`
	User     int         `json:"user"`
	Group    int         `json:"group"`
	Size     int64       `json:"size,omitempty"`
	Link     rawText     `json:"link,omitempty"`
	// Content names the file in the snapshot that holds a regular file's bytes.
	Content string `json:"content,omitempty"`
	// Commit was checked out when the changes to this tracked file were kept.
	Commit string `json:"commit,omitempty"`

	// unlinked is set where the call does nothing to the file but remove its name.
	unlinked bool
}

// rawText survives JSON even where it is not UTF-8, as a file's name need not be.
type rawText string

func (t rawText) MarshalText() ([]byte, error) {
	quoted := strconv.Quote(string(t))
	return []byte(quoted[1 : len(quoted)-1]), nil
}

func (t *rawText) UnmarshalText(text []byte) error {
	plain, err := strconv.Unquote(`"` + string(text) + `"`)
	*t = rawText(plain)
	return err
}

// Store holds one user's snapshots.
type Store struct {
	home store.Home
	// limit is the cap on all snapshots together, in bytes.
	limit int64
}

// Open returns the store of a home. It touches no file.
func Open(home store.Home, config store.UndoConfig) *Store {
	return &Store{home: home, limit: int64(config.MaxMegabytes) << 20}
}

// slot is a snapshot's folder. Its name holds all that expiry and the cap need,
// so that a delete does not read every summary.
type slot struct {
	id           string
	nanos, bytes int64
}

const slotFormat = "%d-%d-%s"

func (s *Store) path(at slot, names ...string) string {
	return filepath.Join(s.home.Path(Folder, fmt.Sprintf(slotFormat, at.nanos, at.bytes, at.id)), filepath.Join(names...))
}

// slots removes the expired snapshots and returns the others, the newest first.
func (s *Store) slots() ([]slot, error) {
	folders, err := os.ReadDir(s.home.Path(Folder))
	if err != nil && !errors.Is(err, fs.ErrNotExist) {
		return nil, err
	}
	var slots []slot
	now := time.Now()
	for _, folder := range folders {
		var at slot
		if _, err := fmt.Sscanf(folder.Name(), slotFormat, &at.nanos, &at.bytes, &at.id); err != nil {
			continue
		}
		if now.Sub(time.Unix(0, at.nanos)) < Life {
			slots = append(slots, at)
		} else {
			s.remove(at)
		}
	}
	// After the clock was set back, a snapshot from the future must not push out the one just made.
	distance := func(at slot) time.Duration { return now.Sub(time.Unix(0, at.nanos)).Abs() }
	slices.SortFunc(slots, func(a, b slot) int { return cmp.Compare(distance(a), distance(b)) })
	return slots, nil
}

// remove deletes a snapshot. What it cannot delete now is tried again next time.
func (s *Store) remove(at slot) {
	_ = os.Remove(s.path(at, summaryName))
	_ = os.RemoveAll(s.path(at))
}

// Prune removes the snapshots that have expired, and the oldest of those that exceed the cap.
func (s *Store) Prune() error {
	slots, err := s.slots()
	var total int64
	for i, at := range slots {
		if total += at.bytes; total > s.limit && i > 0 {
			s.remove(at)
		}
	}
	return err
}

// List returns a home's snapshots, the newest first. With an error it returns those that it could read.
func List(home store.Home) ([]Snapshot, error) {
	s := &Store{home: home}
	slots, err := s.slots()
	snapshots, problems := []Snapshot{}, []error{err}
	for _, at := range slots {
		var snapshot Snapshot
		if err := store.ReadJSON(s.path(at, summaryName), version, &snapshot); err != nil {
			problems = append(problems, err)
		} else if snapshot.ID != "" {
			snapshots = append(snapshots, snapshot)
		}
	}
	return snapshots, errors.Join(problems...)
}

func (s *Store) find(id string) (slot, *Snapshot, error) {
	slots, err := s.slots()
	if err != nil {
		return slot{}, nil, err
	}
	var snapshot Snapshot
	if i := slices.IndexFunc(slots, func(at slot) bool { return at.id == id }); i >= 0 {
		if err := store.ReadJSON(s.path(slots[i], summaryName), version, &snapshot); err != nil || snapshot.ID != "" {
			return slots[i], &snapshot, err
		}
	}
	return slot{}, nil, fmt.Errorf(`nothing is kept under the ID %q. Copies go after 7 days, or sooner when they pass the size cap; "sayso undo list" shows what is left`, id)
}
