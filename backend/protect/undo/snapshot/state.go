package snapshot

import (
	"fmt"
	"os"
	"slices"

	"sayso/backend/internal/fsys"
	"sayso/backend/store"
)

const (
	// smallTree is the number of entries up to which a hook looks at all of them itself, in about a millisecond.
	smallTree = 1000
	// smallState bounds the state of a small tree, so that a large one is not read in order to tell.
	smallState = 256 << 10
	maxState   = 1 << 30
)

// State is a worktree as the last scan saw it.
type State struct {
	// Scanned is when that was, in nanoseconds since 1970. It is zero before the first scan.
	Scanned int64
	// Files have paths relative to the root, which is ".".
	Files []File
	// Rebuilt are the folders that were left out since a tool makes them again. Vendored look so, but git tracks them.
	Rebuilt, Vendored []string
	// Crowded are the folders that were left out since they hold too many files.
	Crowded []string
	Git     GitState
	// cap is the store's at the time. Under a larger one, the files that were left out get another chance.
	cap int64
	// read is how far the events have been turned into steps.
	read position
}

// State returns the last scan's state. One that is missing or damaged is empty, so that the next scan starts anew.
func (t *Tree) State() (*State, error) { return t.readState(maxState) }

func (t *Tree) readState(limit int64) (*State, error) {
	data, err := fsys.ReadFile(t.file("state"), limit)
	if fsys.IsMissing(err) {
		return &State{}, nil
	}
	if err != nil {
		return nil, err
	}
	d := newDecoder(data)
	if err := store.CheckVersion(int(d.number()), formatVersion); err != nil {
		return nil, fmt.Errorf("%s: %w", t.file("state"), err)
	}
	s := &State{read: d.position(), Scanned: d.number(), cap: d.number(), Rebuilt: d.texts(), Vendored: d.texts(), Crowded: d.texts()}
	s.Git = GitState{Head: d.text(), Branch: d.text(), Objects: d.texts(), watched: d.texts(), stamp: uint64(d.number())}
	for range d.count() {
		s.Git.Items = append(s.Git.Items, GitItem{Kind: GitKind(d.text()), Name: Name(d.text()), Object: d.text(), Detail: d.text()})
	}
	if s.Files = d.files(); d.damaged {
		return &State{}, nil
	}
	return s, nil
}

func (t *Tree) writeState(s *State) error {
	e := make(encoder, 0, bytesPerFile*len(s.Files))
	e.number(formatVersion)
	e.position(s.read)
	e.number(s.Scanned)
	e.number(s.cap)
	e.texts(s.Rebuilt)
	e.texts(s.Vendored)
	e.texts(s.Crowded)
	e.text(s.Git.Head)
	e.text(s.Git.Branch)
	e.texts(s.Git.Objects)
	e.texts(s.Git.watched)
	e.number(int64(s.Git.stamp))
	e.count(len(s.Git.Items))
	for _, item := range s.Git.Items {
		for _, text := range [...]string{string(item.Kind), string(item.Name), item.Object, item.Detail} {
			e.text(text)
		}
	}
	e.files(s.Files)
	return replaceFile(t.file("state"), e)
}

// readPosition returns how far the events have been read, without reading the whole state.
func (t *Tree) readPosition() position {
	file, err := os.Open(t.file("state"))
	if err != nil {
		return nil
	}
	defer file.Close()
	start := make([]byte, 4<<10)
	n, _ := file.Read(start)
	d := newDecoder(start[:n])
	d.number()
	return d.position()
}

// Freshness says what a hook can tell about a worktree at little cost.
type Freshness int

// The answers of Check.
const (
	// Current means that nothing has changed since the last scan.
	Current Freshness = iota
	// Stale means that something has, or that there was no scan yet.
	Stale
	// Large means that the worktree has too many files to tell.
	Large
)

// Check compares a small worktree with its state, and returns that too. It starts no program and takes no lock.
func (t *Tree) Check() (Freshness, *State) {
	if t.Root == "" {
		return Current, &State{}
	}
	s, large := t.smallState()
	if large {
		return Large, nil
	}
	if s.Scanned == 0 || s.cap < t.Cap {
		return Stale, nil
	}
	root, err := fsys.OpenFolder(t.Root)
	if err != nil {
		return Stale, nil
	}
	defer root.Close()
	// A folder's stamp changes when a name is added to it.
	differs := func(f File) bool {
		now, err := lstatIn(root, f.Path)
		return f.Stamp == 0 || f.Stamp != described(f.Path, now, err).Stamp
	}
	if slices.ContainsFunc(s.Files, differs) || s.Git.stamp != stampOf(s.Git.watched) {
		return Stale, nil
	}
	return Current, s
}

func (t *Tree) smallState() (s *State, large bool) {
	s, err := t.readState(smallState)
	if err != nil {
		return &State{}, Describe(t.file("state")).Size > smallState
	}
	return s, s.IsLarge()
}

// IsLarge reports whether the worktree had too many files at its last scan for a hook to look at them all.
func (t *Tree) IsLarge() bool {
	_, large := t.smallState()
	return large
}

// IsLarge reports whether there are too many files for a hook to look at them all.
func (s *State) IsLarge() bool { return len(s.Files) > smallTree }

// ByPath indexes the files.
func (s *State) ByPath() Index {
	files := make(Index, len(s.Files))
	for i := range s.Files {
		files[s.Files[i].Path] = &s.Files[i]
	}
	return files
}

// Index has files by their paths.
type Index map[string]*File

// Get returns the zero File for a path that is not there.
func (index Index) Get(path string) File {
	if file := index[path]; file != nil {
		return *file
	}
	return File{}
}
