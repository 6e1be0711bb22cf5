package snapshot

import (
	"os"
	"path/filepath"
	"slices"
	"strings"
	"time"
)

// abandonedAfter is the age at which a file that nothing names is no longer a hook's work in progress.
const abandonedAfter = 2 * time.Minute

// expire removes the steps that are older than Life, the files that nothing names, and all of a worktree that nobody uses.
func (t *Tree) expire() ([]Step, error) {
	held, err := t.lock(longPatience)
	if err != nil {
		return nil, err
	}
	defer held.Close()
	state, err := t.State()
	if err != nil {
		return nil, err
	}
	batches, err := t.readLog()
	if err != nil {
		return nil, err
	}
	limit := time.Now().Add(-Life)
	if batches, err = t.dropOlder(batches, limit.UnixNano()); err != nil {
		return nil, err
	}
	steps := stepsOf(batches)
	active := t.removeLeftovers(batches, state, limit)
	if !active && len(steps) == 0 && max(state.Scanned, Describe(t.file("root")).Modified) < limit.UnixNano() {
		_ = os.RemoveAll(t.dir) // Windows keeps the lock, and so the folder.
	}
	return steps, nil
}

func (t *Tree) dropOlder(batches []batch, limit int64) ([]batch, error) {
	// Only the log's start goes, so that no rewind passes over a gap.
	first := slices.IndexFunc(batches, func(b batch) bool {
		return slices.ContainsFunc(b.Steps, func(step Step) bool { return max(step.Time, step.Ended) >= limit }) ||
			slices.ContainsFunc(b.Spools, func(name string) bool { return exists(t.spoolFile(name)) })
	})
	if first < 0 {
		first = len(batches)
	}
	if !slices.ContainsFunc(batches[:first], func(b batch) bool { return len(b.Steps) > 0 }) {
		return batches, nil
	}
	var log []byte
	for _, b := range batches[first:] {
		line, err := b.line()
		if err != nil {
			return nil, err
		}
		log = append(log, line...)
	}
	return batches[first:], replaceFile(t.file("log"), log)
}

// removeLeftovers removes old events, and what killed hooks left. It reports whether there are recent events.
func (t *Tree) removeLeftovers(batches []batch, state *State, limit time.Time) (active bool) {
	named := map[string]bool{}
	for _, b := range batches {
		for _, name := range b.Spools {
			named[name] = true
		}
	}
	unread, _ := t.readEvents(state.read)
	for _, e := range unread {
		named[e.Spool] = true
	}
	removeIfOlder := func(file string, moment time.Time) bool {
		return Describe(file).Modified < moment.UnixNano() && os.Remove(file) == nil
	}
	abandoned := time.Now().Add(-abandonedAfter)
	for _, name := range ReadNames(t.file("spool"), maxFolder) {
		if !named[name] {
			removeIfOlder(t.spoolFile(name), abandoned)
		}
	}
	for _, name := range ReadNames(t.dir, maxFolder) {
		if filepath.Ext(name) == draftSuffix {
			removeIfOlder(t.file(name), abandoned)
		} else if strings.HasPrefix(name, eventsPrefix) && !removeIfOlder(t.file(name), limit) {
			active = true
		}
	}
	return active
}
