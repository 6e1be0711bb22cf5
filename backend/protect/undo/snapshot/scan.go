package snapshot

import (
	"cmp"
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
	if err := s.walkAll(); err != nil {
		return err
	}
	s.now.Git, s.now.cap, s.differs = git, s.Cap, s.Cap != s.old.cap
	events := s.takeEvents()
	if err := s.compare(); err != nil {
		return err
	}
	if err := s.compareGit(); err != nil {
		return err
	}
	return s.commit(events)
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

// takeEvents puts the new events on the timeline, with the changes that their hooks saw. They are read after the
// walk, so that no change is found before its call is.
func (s *scan) takeEvents() []Event {
	var events []Event
	events, s.now.read = s.readEvents(s.old.read)
	seen := map[string]bool{}
	for _, e := range events {
		copies := s.readSpool(e.Spool)
		see := func() {
			for _, file := range copies.Seen {
				file.Path = s.relative(file.Path)
				seen[file.Path] = true
				s.see(file)
			}
		}
		if e.Ended == 0 {
			see()
		}
		step := s.timeline.add(e)
		if e.Ended != 0 {
			see()
		}
		for _, file := range copies.Kept {
			step.Kept = append(step.Kept, Change{Path: Name(file.Path), Before: file.Version})
		}
		if e.Spool != "" {
			s.spools = append(s.spools, e.Spool)
		}
	}
	s.describeAgain(seen)
	return events
}

// describeAgain replaces what the walk found at some paths, since a hook may have seen them later.
func (s *scan) describeAgain(paths map[string]bool) {
	if len(paths) == 0 {
		return
	}
	s.now.Files = slices.DeleteFunc(s.now.Files, func(file File) bool { return paths[file.Path] })
	for path := range paths {
		if file := Describe(s.Absolute(path)); file.Exists {
			file.Path = path
			s.now.Files = append(s.now.Files, file)
		}
	}
}

// see takes in a version that a hook or the scan has found.
func (s *scan) see(file File) {
	before, known := s.known.Get(file.Path), s.known[file.Path] != nil
	if before.Blob == file.Blob && before.InGit {
		file.InGit = true
	}
	// Of a part that no scan has looked at, nobody can say that it has changed.
	wasLookedAt := known || s.old.Scanned != 0 && !withinAny(s.old.Crowded, file.Path)
	if wasLookedAt && !before.Same(file.Version) && file.Path != "." {
		s.timeline.change(before.Version, file)
	}
	// Only a scan's own look proves that nothing was written since the copy.
	file.Stamp = 0
	s.known[file.Path], s.differs = &file, true
}

// compare copies the files that are not as they are known, and notes the changes.
func (s *scan) compare() error {
	var changed []*File
	for i := range s.now.Files {
		file := &s.now.Files[i]
		if known := s.known[file.Path]; known != nil && known.Stamp == file.Stamp && (known.IsKept() || s.Cap <= s.old.cap) {
			*file = *known
			delete(s.known, file.Path)
		} else {
			changed = append(changed, file)
		}
	}
	if err := s.keep(changed); err != nil {
		return err
	}
	moved := s.blobsThatLeft(changed)
	for _, file := range changed {
		found := *file
		if moved[file.Blob] {
			found.changed = 0
		}
		s.see(found)
		file.InGit = s.known[file.Path].InGit
		delete(s.known, file.Path)
		if s.isRacy(file) {
			file.Stamp = 0
		}
	}
	for path := range s.known {
		if !withinAny(s.now.Crowded, path) {
			s.see(File{Path: path})
		}
	}
	for _, dir := range s.old.Rebuilt {
		if _, stays := slices.BinarySearch(s.now.Rebuilt, dir); !stays && !exists(s.Absolute(dir)) {
			step := s.timeline.owner(dir, 0)
			step.Rebuilt = append(step.Rebuilt, Name(dir))
		}
	}
	return nil
}

// blobsThatLeft returns the content of the files that are gone. Where it turns up again it may have moved with its
// folder, and then the file's time does not tell when.
func (s *scan) blobsThatLeft(changed []*File) map[string]bool {
	present, left := make(map[string]bool, len(changed)), map[string]bool{}
	for _, file := range changed {
		present[file.Path] = true
	}
	for path, file := range s.known {
		if !present[path] && file.Blob != "" {
			left[file.Blob] = true
		}
	}
	return left
}

// isRacy reports whether a file changed so shortly before the scan that a further write could get the same stamp.
func (s *scan) isRacy(file *File) bool {
	when, tick := cmp.Or(file.changed, file.Modified), clockSlack
	if when%int64(time.Millisecond) == 0 {
		tick = int64(2 * time.Second)
	}
	return when > s.started-tick && when < time.Now().UnixNano()+tick
}

// commit appends to the log, and then writes the state, which makes the scan count.
func (s *scan) commit(events []Event) error {
	if !s.differs && s.old.Scanned != 0 && s.effort != Final {
		return s.settle(events)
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
func (s *scan) settle(events []Event) (err error) {
	s.now = s.old
	if len(events) > 0 && events[len(events)-1].Kind != scanned {
		_, err = s.Append(&Event{Kind: scanned, Time: s.started})
	}
	return err
}
