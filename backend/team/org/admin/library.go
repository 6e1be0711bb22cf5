package admin

import (
	"errors"
	"fmt"
	"path/filepath"

	"sayso/backend/store"
	"sayso/backend/team/catalog"
	"sayso/backend/team/org"
	"sayso/backend/team/org/library"
	"sayso/backend/team/profile"
)

// SetLibrary replaces the published profiles and rule packs, in memory, with those
// in a folder that has agents/ and rules/.
func (d *Draft) SetLibrary(dir string) error {
	source := catalog.Catalog{catalog.Folder(catalog.Published, dir)}
	profiles, profilesErr := readDocuments(source, catalog.Profiles)
	packs, packsErr := readDocuments(source, catalog.Packs)
	if err := errors.Join(profilesErr, packsErr); err != nil {
		return err
	}
	if len(profiles)+len(packs) == 0 {
		return fmt.Errorf("%s has nothing to publish: put profiles in %s and rule packs in %s", dir, filepath.Join(dir, "agents"), filepath.Join(dir, "rules"))
	}
	d.Policy.Profiles, d.Policy.Packs, d.Signed, d.Published = profiles, packs, false, false
	return d.Policy.Normalize()
}

func readDocuments(source catalog.Catalog, kind catalog.Kind) (map[string]string, error) {
	names, err := source.Names(kind)
	if err != nil {
		return nil, err
	}
	texts := map[string]string{}
	for _, name := range names {
		document, err := source.Find(kind, name)
		if err != nil {
			return nil, err
		}
		text, err := store.ReadText(document.Path)
		if err != nil {
			return nil, err
		}
		texts[name] = string(text)
	}
	return texts, nil
}

// lintLibrary refuses what would stop every member's launches and gates.
func lintLibrary(p *org.Policy) error {
	published, err := catalog.Organized(library.Of(p))
	if err != nil {
		return err
	}
	var problems []error
	for _, problem := range profile.Lint(published) {
		problems = append(problems, errors.New(problem.ID))
	}
	return errors.Join(problems...)
}
