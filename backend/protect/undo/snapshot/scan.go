package snapshot

import (
	"errors"
	"io"
	"math"
	"os"
	"slices"
	"time"
)

// ErrSlow means that a scan gave up, since it would take longer than it was allowed.
var ErrSlow = errors.New("it takes too long")

// Effort says how much a scan may do.
type Effort int

// The efforts.
const (
	// Quick gives up with ErrSlow rather than keep an agent or a person waiting.
	Quick Effort = iota
	// Full takes as long as it needs.
	Full
	// Final also brings the log up to date with the events where no file has changed.
	Final
)

const (
	// QuickBytes is how much can be copied in a few milliseconds.
	QuickBytes    = 8 << 20
	quickPatience = time.Second
	// longPatience is how long another scan is waited for.
	longPatience = 2 * time.Minute
)

func (t *Tree) lock(patience time.Duration) (io.Closer, error) { return lock(t.file("lock"), patience) }

// Result is the outcome of a scan.
type Result struct {
	*State
	// TidyDue is set once enough copies have gathered for the store to be tidied.
	TidyDue bool
}

// Scan copies what has changed in the worktree, and notes in the log which call changed it.
func (t *Tree) Scan(effort Effort) (Result, error) {
	return t.scanUnless(effort, func() bool { return false })
}

// Catch waits for the scan that is due, and does it itself if no other process does. Its result then has no state.
func (t *Tree) Catch() (Result, error) { return t.scanUnless(Full, func() bool { return !t.IsDue() }) }

func (t *Tree) scanUnless(effort Effort, needless func() bool) (Result, error) {
	patience := longPatience
	if effort == Quick {
		patience = quickPatience
	}
	held, err := t.lock(patience)
	if err != nil {
		return Result{}, err
	}
	defer held.Close()
	if needless() {
		return Result{}, nil
	}
	_ = os.Rename(t.file(dueName), t.file(doingName)) // None may be due.
	s := scan{Tree: t, effort: effort, started: time.Now().UnixNano(), repo: t.Repository()}
	if s.repo != nil && effort == Quick {
		s.repo.Patience = quickPatience
	}
	if err := s.run(); err != nil {
		return Result{}, err
	}
	_ = os.Remove(t.file(doingName))
	return Result{State: s.now, TidyDue: len(s.spools) > 0 && t.SpoolsAreMany()}, nil
}

// scan is one look at a worktree.
type scan struct {
	*Tree
	effort  Effort
	started int64
	repo    *Repository

	old, now *State
	// known has the latest version of each path: that of the old state, or what a hook has seen since.
	known    Index
	timeline *timeline
	spools   []string
	// read is how far the events have been taken in, and lastKind is that of the latest, if there was one.
	read     position
	lastKind Kind
	// differs is set once the new state is worth writing.
	differs bool
}

func (s *scan) run() (err error) {
	if s.old, err = s.State(); err != nil {
		return err
	}
	s.known, s.timeline = s.old.ByPath(), newTimeline(s.Tree, s.old.Scanned)
	// Git is asked first, since that finds out soonest if it hangs.
	git := s.old.Git
	if s.repo != nil {
		if git, err = s.repo.readState(git); s.effort == Quick && errors.Is(err, ErrSlow) {
			return err
		}
	}
	s.read, s.differs = s.old.read, s.Cap != s.old.cap
	s.takeEvents()
	if err := s.walkAll(); err != nil {
		return err
	}
	s.now.Git, s.now.cap = git, s.Cap
	if err := s.compare(); err != nil {
		return err
	}
	if err := s.compareGit(); err != nil {
		return err
	}
	return s.commit()
}

// walkAll walks the worktree, and again if git tracks a folder that looked rebuilt.
func (s *scan) walkAll() (err error) {
	budget := int64(math.MaxInt64)
	if s.effort == Quick {
		budget = smallTree
	}
	if s.now, err = s.walk(s.old, s.old.Vendored, budget); err != nil {
		return err
	}
	fresh := slices.DeleteFunc(slices.Clone(s.now.Rebuilt), func(dir string) bool {
		_, seen := slices.BinarySearch(s.old.Rebuilt, dir)
		return seen
	})
	if len(fresh) == 0 || s.repo == nil {
		return nil
	}
	committed := s.repo.Committed("HEAD", fresh)
	if tracked := slices.DeleteFunc(fresh, func(dir string) bool { return committed[dir].Object == "" }); len(tracked) > 0 {
		s.now, err = s.walk(s.old, slices.Concat(s.old.Vendored, tracked), budget)
	}
	return err
}

// commit appends to the log, and then writes the state, which makes the scan count.
func (s *scan) commit() error {
	s.now.read = s.read
	if !s.differs && s.old.Scanned != 0 && s.effort != Final {
		return s.settle()
	}
	if call := s.timeline.awaited(); call != nil {
		s.now.read[s.now.read.index(call.at.file)] = call.at
	}
	if !s.differs && s.old.Scanned != 0 && slices.Equal(s.old.read, s.now.read) && !s.awaitsUnlogged() {
		s.now = s.old
		return nil
	}
	if b := (batch{Base: s.old.Scanned, Steps: s.timeline.finished(s.old.Git, s.now.Git), Spools: s.spools}); len(b.Steps)+len(b.Spools) > 0 {
		if err := s.appendBatch(b); err != nil {
			return err
		}
	}
	s.now.Scanned = max(s.started, s.old.Scanned+1)
	return s.writeState(s.now)
}

// awaitsUnlogged reports whether the call that is awaited was noted after the last commit.
func (s *scan) awaitsUnlogged() bool {
	call := s.timeline.awaited()
	return call != nil && call.Time > s.old.Scanned
}

// settle notes that the calls which have ended changed nothing.
func (s *scan) settle() (err error) {
	s.now = s.old
	if s.lastKind != "" && s.lastKind != scanned {
		_, err = s.Append(&Event{Kind: scanned, Time: s.started})
	}
	return err
}
