package team

import (
	"errors"
	"io/fs"
	"os"
	"slices"
	"time"

	"sayso/backend/store"
)

const (
	trustName    = "trust.json"
	trustVersion = 1
)

type trustFile struct {
	Version int          `json:"version"`
	Files   []acceptance `json:"files"`
}

// acceptance is the content that the person last accepted at one path. It counts in each of the repository's worktrees.
type acceptance struct {
	Repository string    `json:"repository"`
	Path       string    `json:"path"`
	Digest     string    `json:"digest"`
	Accepted   time.Time `json:"accepted"`
}

// ErrChanged says that the files are no longer those that the person was shown.
var ErrChanged = errors.New("the repository's files changed after they were shown, so nothing was trusted: look at them again")

func (r *Repository) markTrusted(home store.Home) error {
	var trust trustFile
	if err := store.ReadJSON(home.Path(trustName), trustVersion, &trust); err != nil {
		return err
	}
	for i, file := range r.Files {
		r.Files[i].Trusted = slices.ContainsFunc(trust.Files, func(a acceptance) bool { return a.Repository == r.Name && a.Digest == file.Digest })
	}
	return nil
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
	return updateTrust(home, func(list []acceptance) []acceptance {
		// Earlier content loses its trust, so that checking it out again brings no allow back.
		list = slices.DeleteFunc(list, func(a acceptance) bool {
			return a.Repository == r.Name && (isGone(a.Path) || slices.ContainsFunc(r.Files, func(file File) bool { return file.Path == a.Path }))
		})
		for _, file := range r.Files {
			list = append(list, acceptance{r.Name, file.Path, file.Digest, time.Now().UTC().Truncate(time.Second)})
		}
		return list
	})
}

func isGone(path string) bool {
	_, err := os.Lstat(path)
	return errors.Is(err, fs.ErrNotExist)
}

// Revoke withdraws all trust from the repository that holds dir.
func Revoke(home store.Home, dir string) error {
	w, err := WorkspaceAt(home, dir)
	if err != nil {
		return err
	}
	return updateTrust(home, func(list []acceptance) []acceptance {
		return slices.DeleteFunc(list, func(a acceptance) bool { return a.Repository == w.Repository() })
	})
}

func updateTrust(home store.Home, change func([]acceptance) []acceptance) error {
	var trust trustFile
	return home.UpdateJSON(trustName, trustVersion, &trust, func() error {
		trust = trustFile{trustVersion, append([]acceptance{}, change(trust.Files)...)}
		return nil
	})
}
