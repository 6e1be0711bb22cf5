package setup

import (
	"bytes"
	"path/filepath"
	"slices"

	"github.com/aymanbagabas/go-udiff"

	"sayso/backend/agents/kit"
	"sayso/backend/agents/kit/install"
	"sayso/backend/store"
)

// job is the work on one agent.
type job struct {
	install.Job
	machine Machine
	agent   *kit.Descriptor
	changes []Change
}

// newJob works in the folder that the agent uses in this environment. The app
// lacks the variables of a shell, so a folder that was set up stands in for a missing one.
func (m Machine) newJob(d *kit.Descriptor, saved state) *job {
	record := install.Record{Agent: d.ID, Dir: m.Dir(d)}
	for _, earlier := range saved.of(d.ID) {
		if earlier.Dir == record.Dir || !exists(record.Dir) && m.Getenv(d.Folder.Variable) == "" {
			record = earlier
		}
	}
	return m.jobFor(d, record)
}

func (m Machine) jobFor(d *kit.Descriptor, record install.Record) *job {
	return &job{machine: m, agent: d, Job: install.Job{
		Installer: &d.Install, Home: m.Home, Hook: m.Hook, HoldLimit: d.Adapter.Traits().HoldLimit,
		Managed: m.Managed, Getenv: m.Getenv, Rules: m.rulesInForce, Record: &record,
	}}
}

func (j *job) parts() []install.Part { return j.agent.Install.Parts(&j.Job) }

func (j *job) install(parts []install.Part) error {
	for _, p := range parts {
		before, err := install.Read(p.Path)
		if err != nil {
			return err
		}
		after, err := p.Add(before)
		if err != nil {
			return err
		}
		if !j.change(p.Path, before, after) {
			continue
		}
		if _, known := j.Record.Originals[p.Path]; !known {
			install.Put(&j.Record.Originals, p.Path, j.originalOf(p, before, after))
		}
		for dir := filepath.Dir(p.Path); !exists(dir) && dir != filepath.Dir(dir); dir = filepath.Dir(dir) {
			j.Record.Folders = append(j.Record.Folders, dir)
		}
	}
	slices.Sort(j.Record.Folders)
	slices.Reverse(j.Record.Folders)
	j.Record.Folders = slices.Compact(j.Record.Folders)
	return nil
}

func (j *job) originalOf(p install.Part, before, after []byte) install.Original {
	// A file that already named the hook is not one to go back to.
	if stripped, err := p.Strip(before); err != nil || !bytes.Equal(stripped, before) {
		return install.Original{}
	}
	rest, _ := p.Strip(after)
	return install.Original{Backup: j.backupName(p.Path, before), Rest: install.Digest(rest)}
}

func (j *job) uninstall() error {
	for _, p := range j.parts() {
		before, err := install.Read(p.Path)
		if err != nil {
			return err
		}
		if before == nil {
			continue
		}
		after, err := p.Strip(before)
		if err != nil {
			return err
		}
		if was := j.Record.Originals[p.Path]; was.Rest == install.Digest(after) && was.Backup == "" {
			after = nil
		} else if backup, _ := install.Read(j.machine.backupPath(was.Backup)); was.Rest == install.Digest(after) && backup != nil {
			after = backup
		}
		j.change(p.Path, before, after)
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
	c := Change{Path: path, Agent: j.agent.ID, Action: Edit, Diff: udiff.Unified(path, path, string(was), string(will)), before: before, after: after}
	if before == nil {
		c.Action = Create
	} else {
		c.Backup = j.machine.backupPath(j.backupName(path, before))
	}
	if after == nil {
		c.Action = Delete
	}
	j.changes = append(j.changes, c)
	install.Put(&j.Planned, path, after)
	return true
}

// backupName depends on the content, so that no backup replaces another.
func (j *job) backupName(path string, content []byte) string {
	if content == nil {
		return ""
	}
	return j.agent.ID + "-" + install.Digest(content)[:12] + "-" + filepath.Base(path)
}

func same(a, b []byte) bool { return bytes.Equal(a, b) && (a == nil) == (b == nil) }
