package setup

import (
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"github.com/gofrs/flock"

	"sayso/backend/agents/kit/install"
	"sayso/backend/store"
)

// Apply makes the changes, agent by agent. An agent gets all of its changes or none, and one that fails stops no other.
func (p *Plan) Apply() error {
	if len(p.jobs) == 0 {
		return nil
	}
	err := p.applyLocked()
	if p.machine.Managed && errors.Is(err, fs.ErrPermission) {
		return fmt.Errorf("%w: run this as the administrator", err)
	}
	return err
}

func (p *Plan) applyLocked() error {
	m := p.machine
	// Every user's doctor reads the administrator's record.
	folderMode, fileMode := fs.FileMode(0o700), fs.FileMode(0o600)
	if m.Managed {
		folderMode, fileMode = 0o755, 0o644
	}
	if err := os.MkdirAll(filepath.Join(m.stateDir(), "locks"), folderMode); err != nil {
		return err
	}
	lock := flock.New(filepath.Join(m.stateDir(), "locks", stateName))
	if err := lock.Lock(); err != nil {
		return err
	}
	defer lock.Close()
	var failures []error
	for _, j := range p.jobs {
		if err := p.applyJob(j, fileMode); err != nil {
			failures = append(failures, fmt.Errorf("%s is left as it is: %w", j.agent.Name, err))
		}
	}
	if 0 < len(failures) && len(failures) < len(p.jobs) {
		failures = append(failures, errors.New("the other changes were made"))
	}
	return errors.Join(failures...)
}

func (p *Plan) applyJob(j *job, mode fs.FileMode) error {
	saved, err := p.machine.readState()
	if err != nil {
		return err
	}
	if saved.forget(j.Record); !p.uninstalls {
		saved.Records = append(saved.Records, *j.Record)
	}
	// A second run writes the same record.
	slices.SortStableFunc(saved.Records, func(a, b install.Record) int { return strings.Compare(a.Agent+a.Dir, b.Agent+b.Dir) })
	if err := applyChanges(j.changes, mode, func() error { return store.WriteJSON(p.machine.statePath(), saved, mode) }); err != nil {
		return err
	}
	if p.uninstalls {
		for _, folder := range j.Record.Folders {
			_ = os.Remove(folder) // it stays if anything else is in it
		}
	}
	return nil
}

// applyChanges makes the changes and then commits. If any of that fails, it takes them back.
func applyChanges(changes []Change, mode fs.FileMode, commit func() error) error {
	if len(changes) == 0 {
		return commit()
	}
	c := changes[0]
	if now, err := install.Read(c.Path); err != nil || !same(now, c.before) {
		return errors.Join(err, fmt.Errorf("%s changed in the meantime: try again", c.Path))
	}
	if c.Backup != "" {
		if err := store.WriteFile(c.Backup, c.before, 0o600); err != nil {
			return err
		}
	}
	if err := write(c.Path, c.after, mode); err != nil {
		return err
	}
	if err := applyChanges(changes[1:], mode, commit); err != nil {
		return errors.Join(err, write(c.Path, c.before, mode))
	}
	return nil
}

func write(path string, content []byte, mode fs.FileMode) error {
	if content == nil {
		return os.Remove(path)
	}
	return store.WriteFile(path, content, mode)
}
