package snapshot

import (
	"bytes"
	"encoding/json"
	"errors"
	"fmt"
	"os"

	"sayso/backend/store"
)

// Step is an event with what it changed. A call that scans caught halfway has several steps with one ID.
type Step struct {
	Event
	// Head and Branch are what was checked out before the step.
	Head   string `json:"head,omitempty"`
	Branch string `json:"branch,omitempty"`
	// Changes have paths relative to the worktree.
	Changes []Change `json:"changes,omitempty"`
	// Kept are the files that the call was about to destroy where scans do not look. Their paths are absolute,
	// and what became of them is not known.
	Kept []Change `json:"kept,omitempty"`
	// Git has the staged content, branches and stashes as they were before the step changed or dropped them.
	Git []GitItem `json:"git,omitempty"`
	// Pack is a git pack of their objects, which the repository may since have pruned.
	Pack Version `json:"pack,omitzero"`
	// Rebuilt are the folders that the step removed, of which nothing is kept since a tool makes them again.
	Rebuilt []Name `json:"rebuilt,omitempty"`

	// Restored and Dropped are filled in from the log's notes.
	Restored bool `json:"restored,omitempty"`
	Dropped  bool `json:"dropped,omitempty"`
}

// Change is what happened at one path.
type Change struct {
	Path   Name    `json:"path"`
	Before Version `json:"before,omitzero"`
	After  Version `json:"after,omitzero"`
}

// IsEmpty reports whether the step neither changed nor kept anything.
func (s *Step) IsEmpty() bool { return len(s.Changes)+len(s.Kept)+len(s.Git)+len(s.Rebuilt) == 0 }

// batch is one line of the log: what one scan found, or a note about earlier steps.
type batch struct {
	Version int `json:"version"`
	// Base is the Scanned of the state from which the scan started. Should the scan be killed before it writes its
	// own state, the next one has the same base, and replaces this one.
	Base   int64    `json:"base,omitempty"`
	Steps  []Step   `json:"steps,omitempty"`
	Spools []string `json:"spools,omitempty"`

	Restored []string `json:"restored,omitempty"`
	Dropped  []string `json:"dropped,omitempty"`
}

func (b batch) line() ([]byte, error) {
	b.Version = formatVersion
	line, err := json.Marshal(b)
	// The first line break ends a line that a kill cut short.
	return append(append([]byte{'\n'}, line...), '\n'), err
}

func (t *Tree) appendBatch(b batch) error {
	line, err := b.line()
	if err != nil {
		return err
	}
	file, err := openToAppend(t.file("log"))
	if err != nil {
		return err
	}
	_, err = file.Write(line)
	return errors.Join(err, file.Close())
}

// readLog returns the batches that count, the oldest first.
func (t *Tree) readLog() ([]batch, error) {
	data, err := os.ReadFile(t.file("log"))
	if err != nil && !os.IsNotExist(err) {
		return nil, err
	}
	var batches []batch
	byBase := map[int64]int{}
	for line := range bytes.Lines(data) {
		var b batch
		damaged := json.Unmarshal(line, &b) != nil
		if err := store.CheckVersion(b.Version, formatVersion); err != nil {
			return nil, fmt.Errorf("%s: %w", t.file("log"), err)
		}
		if damaged {
			continue
		}
		if earlier, repeated := byBase[b.Base]; repeated && b.Base != 0 {
			batches[earlier] = batch{}
		}
		byBase[b.Base] = len(batches)
		batches = append(batches, b)
	}
	return batches, nil
}

// Steps returns the worktree's steps, the oldest first.
func (t *Tree) Steps() ([]Step, error) {
	batches, err := t.readLog()
	return stepsOf(batches), err
}

func stepsOf(batches []batch) (steps []Step) {
	restored, dropped := map[string]bool{}, map[string]bool{}
	for _, b := range batches {
		steps = append(steps, b.Steps...)
		for _, id := range b.Restored {
			restored[id] = true
		}
		for _, id := range b.Dropped {
			dropped[id] = true
		}
	}
	for i := range steps {
		step := &steps[i]
		step.Restored, step.Dropped = step.Restored || restored[step.ID], step.Dropped || dropped[step.ID]
	}
	return steps
}

// MarkRestored notes that steps were restored.
func (t *Tree) MarkRestored(ids []string) error { return t.note(batch{Restored: ids}) }

// MarkDropped notes that the copies of what steps destroyed are to go. Tidy removes them.
func (t *Tree) MarkDropped(ids []string) error { return t.note(batch{Dropped: ids}) }

func (t *Tree) note(b batch) error {
	held, err := t.lock(longPatience)
	if err != nil {
		return err
	}
	defer held.Close()
	return t.appendBatch(b)
}
