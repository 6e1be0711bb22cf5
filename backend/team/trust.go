package team

import (
	"errors"
	"slices"
	"time"

	"sayso/backend/store"
)

// ErrChanged says that the files are no longer those that the person was shown.
var ErrChanged = errors.New("the repository's files changed after they were shown, so nothing was trusted: look at them again")

func (r *Repository) markTrusted(home store.Home) error {
	digests, err := home.Trusted(r.Name)
	for i, file := range r.Files {
		r.Files[i].Trusted = slices.Contains(digests, file.Digest)
	}
	return err
}

// Untrusted lists the digests of the files whose allows or checks wait for the person.
func (r *Repository) Untrusted() []string {
	digests := []string{}
	for _, file := range r.Files {
		if file.Loosens() && !file.Trusted {
			digests = append(digests, file.Digest)
		}
	}
	return digests
}

// Trust accepts the allows and checks of the repository that holds dir. Shown
// holds the digests of the files as the person saw them.
func Trust(home store.Home, dir string, shown []string) error {
	r, err := Open(home, dir)
	if err != nil {
		return err
	}
	if slices.ContainsFunc(r.Untrusted(), func(digest string) bool { return !slices.Contains(shown, digest) }) {
		return ErrChanged
	}
	return r.Accept(home)
}

// Accept records that the person trusts the files as they were read.
func (r *Repository) Accept(home store.Home) error {
	return home.UpdateTrust(func(list []store.Acceptance) []store.Acceptance {
		// Earlier content loses its trust, so that checking it out again brings no allow back.
		list = slices.DeleteFunc(list, func(a store.Acceptance) bool {
			return a.Repository == r.Name && (isStale(a) || slices.ContainsFunc(r.Files, func(file File) bool { return file.Path == a.Path }))
		})
		for _, file := range r.Files {
			list = append(list, store.Acceptance{
				Repository: r.Name, Path: file.Path, Digest: file.Digest, Entries: file.fingerprints(),
				Accepted: time.Now().UTC().Truncate(time.Second),
			})
		}
		return list
	})
}

func isStale(a store.Acceptance) bool {
	text, err := store.ReadText(a.Path)
	return err != nil || Digest(text) != a.Digest
}

// Revoke withdraws all trust from the repository that holds dir.
func Revoke(home store.Home, dir string) error {
	w, err := WorkspaceAt(home, dir)
	if err != nil {
		return err
	}
	return home.UpdateTrust(func(list []store.Acceptance) []store.Acceptance {
		return slices.DeleteFunc(list, func(a store.Acceptance) bool { return a.Repository == w.Repository() })
	})
}
