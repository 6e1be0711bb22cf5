package profile

import (
	"errors"
	"fmt"
	"slices"

	"sayso/backend/store"
	"sayso/backend/team/catalog"
	"sayso/backend/team/pack"
)

// Problem is one fault in a profile or a pack.
type Problem struct {
	// ID is the whole fault in one line.
	ID      string `json:"id"`
	File    string `json:"file"`
	Line    int    `json:"line,omitempty"`
	Message string `json:"message"`
}

// Lint finds the faults of every profile and pack, those that another source hides included.
func Lint(c catalog.Catalog) []Problem {
	var faults []error
	for _, source := range c {
		own := catalog.Catalog{source}
		_, err := pack.LoadAll(own)
		names, namesErr := own.Names(catalog.Profiles)
		faults = append(faults, err, namesErr)
		for _, name := range names {
			document, err := own.Find(catalog.Profiles, name)
			if err == nil {
				_, err = resolve(c, document, nil)
			}
			faults = append(faults, err)
		}
	}
	return Problems(errors.Join(faults...))
}

// Problems takes a joined error apart, and keeps each fault once.
func Problems(err error) []Problem {
	problems := []Problem{}
	for _, fault := range leaves(err) {
		problem := Problem{ID: fault.Error(), Message: fault.Error()}
		if located, ok := errors.AsType[*store.FileError](fault); ok {
			problem.File, problem.Line, problem.Message = located.Path, located.Line, located.Err.Error()
		}
		if !slices.Contains(problems, problem) {
			problems = append(problems, problem)
		}
	}
	return problems
}

func leaves(err error) []error {
	if err == nil {
		return nil
	}
	joined, ok := err.(interface{ Unwrap() []error })
	if !ok {
		return []error{err}
	}
	var all []error
	for _, part := range joined.Unwrap() {
		all = append(all, leaves(part)...)
	}
	return all
}

// Entry is a profile in a list. One that does not load has only its name and its problem.
type Entry struct {
	*Profile
	Problem string `json:"problem,omitempty"`
}

// List resolves every profile.
func List(c catalog.Catalog) ([]Entry, error) {
	names, err := c.Names(catalog.Profiles)
	entries := make([]Entry, len(names))
	for i, name := range names {
		p, err := Resolve(c, name)
		if err != nil {
			p = &Profile{Name: name, Extends: []string{}, Packs: pack.Join(), Denies: JoinDenies()}
			entries[i].Problem = err.Error()
		}
		entries[i].Profile = p
	}
	return entries, err
}

// Create writes a new profile that loads into a source on disk, and returns its path.
func Create(c catalog.Catalog, into catalog.Origin, f File) (string, error) {
	f.Name = catalog.Name(f.Name)
	path, err := c.NewPath(into, catalog.Profiles, f.Name)
	if err != nil {
		return "", err
	}
	text, err := f.Document().Bytes()
	if err != nil {
		return "", err
	}
	document, err := catalog.Parse(path, text)
	if err == nil {
		document.Name = f.Name
		_, err = resolve(c, document, nil)
	}
	if err != nil {
		return "", fmt.Errorf("the profile was not written: %s", Problems(err)[0].Message)
	}
	return path, store.WriteFile(path, text, 0o644)
}
