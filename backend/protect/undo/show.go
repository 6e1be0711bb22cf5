package undo

import (
	"bytes"
	"cmp"
	"fmt"
	"io"
	"strings"
	"unicode/utf8"

	"github.com/aymanbagabas/go-udiff"

	"sayso/backend/action"
	"sayso/backend/protect/undo/snapshot"
	"sayso/backend/store"
	"sayso/backend/text/display"
)

// Status says what happens to a file.
type Status string

// The statuses.
const (
	Added   Status = "added"
	Changed Status = "changed"
	Removed Status = "removed"
)

// FileChange is a file or folder that changes.
type FileChange struct {
	// Path lies within the worktree unless it is absolute. That of a folder ends in a slash.
	Path   string `json:"path"`
	Status Status `json:"status"`
	// Diff is a unified diff, and Note what there is to say beside or in place of one.
	Diff string `json:"diff,omitempty"`
	Note string `json:"note,omitempty"`
}

// Changes is what a call or a turn changed.
type Changes struct {
	Snapshot Snapshot     `json:"snapshot"`
	Files    []FileChange `json:"files"`
	// More counts the files that are not listed.
	More int `json:"more"`
	// Git lists what it dropped from git's own data.
	Git     []string   `json:"git"`
	LeftOut []Omission `json:"left_out"`
}

// maxCompared is the size of the largest file that gets a diff.
const maxCompared = 1 << 20

// Show returns the diffs of up to limit files.
func Show(home store.Home, target Target, limit int) (*Changes, error) {
	s, err := choose(home, target, false)
	if err != nil {
		return nil, err
	}
	defer s.Close()
	shown := &Changes{Snapshot: s.Snapshot, Files: []FileChange{}, Git: []string{}, LeftOut: append([]Omission{}, neverKept(s.tree, s.steps)...)}
	changes := netChanges(s.tree, s.steps)
	for i, c := range changes {
		switch {
		case isImplied(changes, i):
		case len(shown.Files) == limit:
			shown.More++
		default:
			shown.Files = append(shown.Files, s.compare(c))
		}
	}
	for _, item := range firstItems(s.steps) {
		if item.Object != "" {
			shown.Git = append(shown.Git, describeItem(item))
		}
	}
	return shown, nil
}

// isImplied reports whether a change is that of a folder which comes or goes with its files, and so needs no line of its own.
func isImplied(changes []change, i int) bool {
	c := &changes[i]
	return !c.Before.HasContent() && !c.After.HasContent() && c.Before.Exists != c.After.Exists &&
		i+1 < len(changes) && action.Within(c.path, changes[i+1].path)
}

func (s *selection) fileChange(file string, from, to snapshot.Version) FileChange {
	change := FileChange{Path: s.Shown(file), Status: Changed}
	switch {
	case !from.Exists:
		change.Status = Added
	case !to.Exists:
		change.Status = Removed
	case from.Mode != to.Mode:
		change.Note = fmt.Sprintf("%v became %v", from.Mode, to.Mode)
	}
	if !from.HasContent() && !to.HasContent() {
		change.Path += "/"
	}
	return change
}

func (s *selection) compare(c change) FileChange {
	readAfter := func() ([]byte, error) { return s.read(c.After) }
	if c.unscanned {
		now := snapshot.Describe(c.path)
		c.After, readAfter = now.Version, func() ([]byte, error) { return readFile(now) }
	}
	change := s.fileChange(c.path, c.Before, c.After)
	if max(c.Before.Size, c.After.Size) > maxCompared {
		change.Note = fmt.Sprintf("too large to compare: %s, then %s", display.Bytes(c.Before.Size), display.Bytes(c.After.Size))
		return change
	}
	before, err := s.read(c.Before)
	after, afterErr := readAfter()
	switch err = cmp.Or(err, afterErr); {
	case err != nil:
		change.Note = err.Error()
	case bytes.Equal(before, after) && c.unscanned && change.Status == Changed:
		change.Note = cmp.Or(change.Note, "it is as it was")
	case isBinary(before) || isBinary(after):
		change.Note = fmt.Sprintf("not text: %s, then %s", display.Bytes(c.Before.Size), display.Bytes(c.After.Size))
	default:
		change.Diff = udiff.Unified(label("a/", change.Path, c.Before), label("b/", change.Path, c.After), string(before), string(after))
	}
	return change
}

func label(side, file string, version snapshot.Version) string {
	if !version.Exists {
		return "/dev/null"
	}
	return side + display.Line(strings.TrimPrefix(file, "/"))
}

func (s *selection) read(version snapshot.Version) ([]byte, error) {
	if !version.HasContent() {
		return nil, nil
	}
	if !version.IsKept() {
		return nil, errNeverKept
	}
	var data bytes.Buffer
	err := s.content.Copy(&data, version.Blob)
	return data.Bytes(), err
}

func readFile(file snapshot.File) ([]byte, error) {
	if !file.HasContent() {
		return nil, nil
	}
	content, err := file.Open()
	if err != nil {
		return nil, err
	}
	defer content.Close()
	return io.ReadAll(io.LimitReader(content, maxCompared))
}

func isBinary(data []byte) bool { return bytes.IndexByte(data, 0) >= 0 || !utf8.Valid(data) }
