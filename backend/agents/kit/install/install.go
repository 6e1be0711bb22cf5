// Package install is what an agent describes its installation with: the files
// that name the hook, and how Sayso's entries get into and out of each.
package install

import (
	"errors"
	"io/fs"
	"path/filepath"
	"slices"
	"time"

	"sayso/backend/internal/fsys"
	"sayso/backend/policy"
	"sayso/backend/store"
)

// Installer says how the hook gets into an agent's settings.
type Installer struct {
	// Parts lists the files to change. The first one holds the hook's command.
	Parts func(*Job) []Part
	// Offer describes the setting that ends the agent's double prompts. It is "" for an agent that needs none.
	Offer string
	// AnswersPrompts is set where the offer leaves the agent's prompts on, and has them answered after an allow.
	AnswersPrompts bool
	// ManagedFiles are globs of further files in which an administrator may have put the hook by hand.
	ManagedFiles []string
}

// Part is one file of an installation. Its functions take and return the
// file's content, which is nil for a file that does not exist.
type Part struct {
	Path string
	// Add puts in Sayso's entries, or brings them up to date.
	Add func(content []byte) ([]byte, error)
	// Strip takes them out. It leaves the job's record as it is.
	Strip func(content []byte) ([]byte, error)
	// Command returns the installed hook's words, in the part that holds them.
	Command func(content []byte) ([]string, error)
	// Line, which may be nil, returns the Line of that Hook.
	Line func(content []byte) string
	// Mirrors is set for the part that copies Sayso's rules, which is redone after each change of them.
	Mirrors bool
}

// OwnFile is a file that is Sayso's alone. With nil content it must not exist.
func OwnFile(path string, content []byte) Part {
	return Part{
		Path:  path,
		Add:   func([]byte) ([]byte, error) { return content, nil },
		Strip: func([]byte) ([]byte, error) { return nil, nil },
	}
}

// Job is the installation of the hook for one agent, while it is planned.
type Job struct {
	Installer *Installer
	Home      store.Home
	// Hook is the path of the hook's program.
	Hook string
	// HoldLimit is how long the agent may wait for the hook.
	HoldLimit time.Duration
	// Managed is set in the administrator's locations, which hold for all users.
	Managed bool
	Getenv  func(name string) string
	// Rules returns the rules that are in force outside any repository.
	Rules func() []*policy.Rule

	// Record is the agent's record as it will be.
	Record *Record
	// Planned holds the new content of the files that earlier parts change, by path.
	Planned map[string][]byte
	// Notes are for the person.
	Notes []string
}

// Path names a file in the agent's folder.
func (j *Job) Path(names ...string) string {
	return filepath.Join(j.Record.Dir, filepath.Join(names...))
}

// Note tells the person something, once.
func (j *Job) Note(text string) {
	if !slices.Contains(j.Notes, text) {
		j.Notes = append(j.Notes, text)
	}
}

// Content returns a file as the job will leave it.
func (j *Job) Content(path string) ([]byte, error) {
	if content, planned := j.Planned[path]; planned {
		return content, nil
	}
	return Read(path)
}

// Read returns a file's content, or nil for a missing one.
func Read(path string) ([]byte, error) {
	content, err := fsys.ReadFile(path, store.MaxFileSize)
	if errors.Is(err, fs.ErrNotExist) {
		return nil, nil
	}
	return content, err
}
