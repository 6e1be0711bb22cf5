package setup

import (
	"bytes"
	"errors"
	"fmt"
	"io/fs"
	"path/filepath"
	"slices"

	"github.com/aymanbagabas/go-udiff"

	"sayso/backend/internal/fsys"
	"sayso/backend/store"
)

// part is one file of an installation. Both functions take and return the
// file's content, which is nil for a file that does not exist.
type part struct {
	path string
	// add puts in Sayso's entries, or brings them up to date.
	add func(content []byte) ([]byte, error)
	// strip takes them out. It leaves the job's record as it is.
	strip func(content []byte) ([]byte, error)
	// command returns the installed hook's words, in the part that holds them.
	command func(content []byte) ([]string, error)
}

// ownFile is a file that is Sayso's alone. With nil content it must not exist.
func ownFile(path string, content []byte) part {
	return part{
		path:  path,
		add:   func([]byte) ([]byte, error) { return content, nil },
		strip: func([]byte) ([]byte, error) { return nil, nil },
	}
}

// job is the work on one agent.
type job struct {
	Machine
	target *target
	// record is the agent's record as it will be.
	record  *record
	changes []Change
	notes   []string
}

// newJob works in the folder that the agent uses in this environment. The app
// lacks the variables of a shell, so a folder that was set up stands in for a missing one.
func (m Machine) newJob(t *target, saved state) *job {
	r := record{Agent: t.id, Dir: m.Dir(t.id)}
	for _, earlier := range saved.of(t.id) {
		if earlier.Dir == r.Dir || !exists(r.Dir) && m.Getenv(t.variable) == "" {
			r = earlier
		}
	}
	return &job{Machine: m, target: t, record: &r}
}

func (j *job) path(names ...string) string {
	return filepath.Join(j.record.Dir, filepath.Join(names...))
}

func (j *job) note(format string, args ...any) {
	if note := j.target.name + ": " + fmt.Sprintf(format, args...); !slices.Contains(j.notes, note) {
		j.notes = append(j.notes, note)
	}
}

func (j *job) install(parts []part) error {
	for _, p := range parts {
		before, err := read(p.path)
		if err != nil {
			return err
		}
		after, err := p.add(before)
		if err != nil {
			return err
		}
		if !j.change(p.path, before, after) {
			continue
		}
		if _, known := j.record.Originals[p.path]; !known {
			put(&j.record.Originals, p.path, j.originalOf(p, before, after))
		}
		for dir := filepath.Dir(p.path); !exists(dir) && dir != filepath.Dir(dir); dir = filepath.Dir(dir) {
			j.record.Folders = append(j.record.Folders, dir)
		}
	}
	slices.Sort(j.record.Folders)
	slices.Reverse(j.record.Folders)
	j.record.Folders = slices.Compact(j.record.Folders)
	return nil
}

func (j *job) originalOf(p part, before, after []byte) original {
	// A file that already named the hook is not one to go back to.
	if stripped, err := p.strip(before); err != nil || !bytes.Equal(stripped, before) {
		return original{}
	}
	rest, _ := p.strip(after)
	return original{Backup: j.backupName(p.path, before), Rest: digest(rest)}
}

func (j *job) uninstall() error {
	for _, p := range j.target.parts(j) {
		before, err := read(p.path)
		if err != nil {
			return err
		}
		if before == nil {
			continue
		}
		after, err := p.strip(before)
		if err != nil {
			return err
		}
		if was := j.record.Originals[p.path]; was.Rest == digest(after) && was.Backup == "" {
			after = nil
		} else if backup, _ := read(j.backupPath(was.Backup)); was.Rest == digest(after) && backup != nil {
			after = backup
		}
		j.change(p.path, before, after)
	}
	return nil
}

// change adds a change to the job, and reports whether it is one.
func (j *job) change(path string, before, after []byte) bool {
	if same(before, after) {
		return false
	}
	was, _ := store.Text(before)
	will, _ := store.Text(after)
	c := Change{Path: path, Agent: j.target.id, Action: Edit, Diff: udiff.Unified(path, path, string(was), string(will)), before: before, after: after}
	if before == nil {
		c.Action = Create
	} else {
		c.Backup = j.backupPath(j.backupName(path, before))
	}
	if after == nil {
		c.Action = Delete
	}
	j.changes = append(j.changes, c)
	return true
}

// backupName depends on the content, so that no backup replaces another.
func (j *job) backupName(path string, content []byte) string {
	if content == nil {
		return ""
	}
	return j.target.id + "-" + digest(content)[:12] + "-" + filepath.Base(path)
}

func same(a, b []byte) bool { return bytes.Equal(a, b) && (a == nil) == (b == nil) }

// read returns nil for a missing file.
func read(path string) ([]byte, error) {
	content, err := fsys.ReadFile(path, store.MaxFileSize)
	if errors.Is(err, fs.ErrNotExist) {
		return nil, nil
	}
	return content, err
}
