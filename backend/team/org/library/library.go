// Package library serves the profiles and rule packs that organizations publish.
package library

import (
	"errors"
	"io/fs"
	"slices"
	"testing/fstest"

	"sayso/backend/store"
	"sayso/backend/team/org"
)

// Library is what organizations publish and pin.
type Library struct {
	// Files has agents/NAME.md and rules/NAME.md, as a .sayso folder does.
	Files fs.FS
	// A pinned name is looked up in Files and the built-ins alone. Pinned packs apply to every profile and gate.
	PinnedProfiles, PinnedPacks []string
}

// Load returns the library of the system-wide file and the joined organization.
// A repository's policy has no part in it, since its files would outrank a pin.
func Load(home store.Home) (Library, error) {
	binding, err := org.Load(home).WithFiles(home)
	var policies []*org.Policy
	for i := range binding {
		policies = append(policies, &binding[i].Policy)
	}
	return Of(policies...), errors.Join(err, binding.Unreadable())
}

// Of returns the library of some policies. Where two publish the same name, the earlier one counts.
func Of(policies ...*org.Policy) Library {
	files := fstest.MapFS{}
	library := Library{Files: files}
	for _, p := range slices.Backward(policies) {
		for folder, texts := range map[string]map[string]string{"agents/": p.Profiles, "rules/": p.Packs} {
			for name, text := range texts {
				files[folder+name+".md"] = &fstest.MapFile{Data: []byte(text)}
			}
		}
		library.PinnedProfiles = union(library.PinnedProfiles, p.PinnedProfiles)
		library.PinnedPacks = union(library.PinnedPacks, p.PinnedPacks)
	}
	return library
}

func union(a, b []string) []string {
	return slices.Compact(slices.Sorted(slices.Values(slices.Concat(a, b))))
}
