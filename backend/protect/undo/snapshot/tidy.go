package snapshot

import (
	"errors"
	"io"
	"maps"
	"os"
	"slices"
	"strconv"
	"strings"
	"time"
)

const tidiedName = "tidied"

func (s *Store) markTidied() { _ = os.WriteFile(s.path(tidiedName), []byte("\n"), 0o600) }

// TidyOverdue reports whether copies may have expired since the store was last tidied.
func (s *Store) TidyOverdue() bool {
	last := Describe(s.path(tidiedName))
	return last.Exists && time.Since(time.Unix(0, last.Modified)).Abs() > time.Hour
}

// SpoolsAreMany reports whether the worktree's spools are worth handing to git.
func (t *Tree) SpoolsAreMany() bool {
	const many, block = 128, 4 << 10
	names := ReadNames(t.file("spool"), many)
	var size int64
	for _, name := range names {
		_, digits, _ := strings.Cut(name, "-")
		bytes, _ := strconv.ParseInt(digits, 10, 64)
		size += bytes + block
	}
	return len(names) == many || size > t.spoolLimit()
}

// spoolLimit is the room that tidying leaves free below the cap, for the spools that gather until the next time.
func (s *Store) spoolLimit() int64 { return min(s.Cap/8, 16<<20) }

// Lock keeps others from tidying, so that what is being read stays.
func (s *Store) Lock() (io.Closer, error) { return lock(s.path("lock"), 10*longPatience) }

// TidyUnlessBusy tidies, unless another process that has yet to start on it is waiting to.
func (s *Store) TidyUnlessBusy() error {
	waiting, err := lock(s.path("next"), 0)
	if err != nil {
		return nil // The other process does the work, or there is no store.
	}
	held, err := s.Lock()
	if _ = waiting.Close(); err != nil {
		return err
	}
	defer held.Close()
	return s.Tidy(nil)
}

// Tidy hands the spools to git, and removes what has expired, was dropped or is over the cap. The caller holds the lock.
// Purged are blobs that go even though a step names them, unless a file in a worktree still has that content.
func (s *Store) Tidy(purged map[string]bool) error {
	s.markTidied()
	s.Version1()
	wanted, err := s.gather()
	if err != nil {
		return err
	}
	for blob := range purged {
		if !wanted[blob].isInWorktree() {
			delete(wanted, blob)
		}
	}
	return s.compact(wanted)
}

// worth says how reluctantly a blob is given up for room.
type worth int

const (
	inHistory worth = iota + 1
	// inUse is the content of a file that is still in a worktree, so that the next call could destroy it.
	inUse
	// atStake is such content in the worktree of the newest call, which may still be running and counts on its copies.
	atStake
	// inLastStep is what the newest call destroyed, which ran only because that could be kept.
	inLastStep
)

func (w worth) isInWorktree() bool { return w == inUse || w == atStake }

// lastCall is when the worktree's newest call started.
func (t *Tree) lastCall() (started int64) {
	events, _ := t.readEvents(t.recentPosition())
	for _, event := range events {
		if event.Kind == Call {
			started = max(started, event.Time)
		}
	}
	return started
}

// gather expires and imports each worktree, and returns the blobs that they all need.
func (s *Store) gather() (map[string]worth, error) {
	wanted := map[string]worth{}
	var newest Step
	var lastCall int64
	var neededByLastCall map[string]worth
	for _, t := range s.Trees() {
		if t.HasNews() {
			_, _ = t.Scan(Final) // The spools of events that it cannot take in stay.
		}
		steps, err := t.expire()
		if err != nil {
			return nil, err
		}
		if !exists(t.file("root")) {
			continue
		}
		needed, err := t.importSpools()
		if err != nil {
			return nil, err
		}
		for blob, w := range needed {
			wanted[blob] = max(wanted[blob], w)
		}
		if started := t.lastCall(); started > lastCall {
			lastCall, neededByLastCall = started, needed
		}
		for _, step := range steps {
			if (step.Destroys || len(step.Kept) > 0) && step.Time > newest.Time && !step.Dropped {
				newest = step
			}
		}
	}
	promote(wanted, slices.Collect(maps.Keys(neededByLastCall)), inUse, atStake)
	promote(wanted, newest.Destroyed(), inHistory, inLastStep)
	return wanted, nil
}

// promote raises those of some blobs that have one worth to another.
func promote(wanted map[string]worth, blobs []string, from, to worth) {
	for _, blob := range blobs {
		if wanted[blob] == from {
			wanted[blob] = to
		}
	}
}

// Destroyed lists the copies of what a step replaced or removed.
func (s *Step) Destroyed() (blobs []string) {
	for _, change := range slices.Concat(s.Changes, s.Kept, []Change{{Before: s.Pack}}) {
		if change.Before.Blob != "" && !change.Before.InGit {
			blobs = append(blobs, change.Before.Blob)
		}
	}
	return blobs
}

func neededBy(state *State, steps []Step) map[string]worth {
	needed := map[string]worth{}
	for i := range steps {
		step := &steps[i]
		for _, change := range step.Changes {
			if change.After.Blob != "" && !change.After.InGit {
				needed[change.After.Blob] = inHistory
			}
		}
		for _, blob := range step.Destroyed() {
			if needed[blob] = inHistory; step.Dropped {
				delete(needed, blob)
			}
		}
	}
	for i := range state.Files {
		if file := &state.Files[i]; file.Blob != "" && !file.InGit {
			needed[file.Blob] = inUse
		}
	}
	return needed
}

// importSpools hands git the blobs that the worktree needs from the spools of finished scans, and removes those
// spools. It returns all that the worktree needs. The caller holds the store's lock.
func (t *Tree) importSpools() (map[string]worth, error) {
	state, batches, err := t.readCommitted()
	if err != nil {
		return nil, err
	}
	needed, taken := neededBy(state, stepsOf(batches)), map[string]bool{}
	present := map[string]bool{}
	for _, name := range ReadNames(t.file("spool"), maxFolder) {
		present[name] = true
	}
	var blobs []spooled
	var spools []string
	for _, b := range batches {
		for _, name := range b.Spools {
			if !present[name] {
				continue
			}
			spools, present[name] = append(spools, t.spoolFile(name)), false
			t.readSpool(name).each(func(file *File, offset int64) {
				if needed[file.Blob] != 0 && !taken[file.Blob] {
					blobs, taken[file.Blob] = append(blobs, spooled{t.spoolFile(name), offset, file.Size}), true
				}
			})
		}
	}
	if len(blobs) > 0 {
		if err := errors.Join(t.createObjects(), t.importBlobs(blobs)); err != nil {
			return nil, err
		}
	}
	for _, spool := range spools {
		err = errors.Join(err, os.Remove(spool))
	}
	return needed, err
}

// readCommitted returns a state and the log that belongs to it.
func (t *Tree) readCommitted() (*State, []batch, error) {
	held, err := t.lock(longPatience)
	if err != nil {
		return nil, nil, err
	}
	defer held.Close()
	state, err := t.State()
	if err != nil {
		return nil, nil, err
	}
	batches, err := t.readLog()
	// A scan that was killed after it wrote to the log will be done again, and needs its hooks' spools for that.
	return state, slices.DeleteFunc(batches, func(b batch) bool { return b.Base != 0 && b.Base == state.Scanned }), err
}
