package team

import (
	"encoding/json"
	"errors"
	"slices"

	"sayso/backend/policy"
	"sayso/backend/store"
)

// Review is the files of one worktree, laid out for a person who decides whether to trust them.
type Review struct {
	Worktree string  `json:"id"`
	Entries  []Entry `json:"entries"`
	// Untrusted holds the digests of the files whose allows and checks wait.
	Untrusted []string `json:"untrusted"`
	// Trusted is set where an allow or a check counts because the person accepted it.
	Trusted bool `json:"trusted"`
}

// Entry is a rule or a check.
type Entry struct {
	Rule  *Rule  `json:"rule"`
	Check string `json:"check"`
	// Waits is set for an allow or a check that does not count yet.
	Waits bool `json:"waits"`
	// New is set for one that waits and was not in what the person trusted before, if they trusted anything.
	New bool `json:"new"`
}

// OpenAll reads the repository that holds a folder, with the files of all its worktrees.
// Beside an error it returns what could be read.
func OpenAll(home store.Home, dir string) (*Repository, error) {
	w, err := WorkspaceAt(home, dir)
	if err != nil {
		return &Repository{}, err
	}
	if w.Repo() == nil {
		return Load(home, w)
	}
	return load(home, w, w.Repo().Worktrees())
}

// Reviews lays out the files by worktree. A file that is the same as the main worktree's is shown only there.
func (r *Repository) Reviews(home store.Home) ([]Review, error) {
	known, err := r.trustedBefore(home)
	var reviews []Review
	for _, file := range r.Files {
		if len(reviews) == 0 || reviews[len(reviews)-1].Worktree != file.worktree {
			reviews = append(reviews, Review{Worktree: file.worktree})
		}
		review := &reviews[len(reviews)-1]
		for _, entry := range file.entries() {
			entry.Waits = entry.loosens() && !file.Trusted
			entry.New = entry.Waits && len(known) > 0 && !slices.Contains(known, entry.fingerprint())
			review.Entries = append(review.Entries, entry)
		}
		if file.Loosens() && file.Trusted {
			review.Trusted = true
		} else if file.Loosens() {
			review.Untrusted = append(review.Untrusted, file.Digest)
		}
	}
	return reviews, err
}

// trustedBefore returns the fingerprints of the allows and checks that the person last accepted.
func (r *Repository) trustedBefore(home store.Home) ([]string, error) {
	acceptances, err := home.Acceptances()
	var known []string
	for _, acceptance := range acceptances {
		if acceptance.Repository == r.Name {
			known = append(known, acceptance.Entries...)
		}
	}
	return known, err
}

// TrustReview accepts the files that wait in one review, if they are still as it showed them.
func TrustReview(home store.Home, dir string, digests []string) error {
	// A damaged file in another worktree is no reason to refuse.
	r, err := OpenAll(home, dir)
	r.Files = slices.DeleteFunc(r.Files, func(file File) bool { return file.damaged || !slices.Contains(digests, file.Digest) })
	if len(r.Files) < len(digests) {
		return errors.Join(ErrChanged, err)
	}
	return r.Accept(home)
}

func (f File) entries() []Entry {
	var entries []Entry
	for i := range f.Rules {
		entries = append(entries, Entry{Rule: &f.Rules[i]})
	}
	for _, check := range f.Checks {
		entries = append(entries, Entry{Check: check})
	}
	return entries
}

func (f File) fingerprints() []string {
	var prints []string
	for _, entry := range f.entries() {
		if entry.loosens() {
			prints = append(prints, entry.fingerprint())
		}
	}
	return prints
}

func (e Entry) loosens() bool { return e.Rule == nil || e.Rule.Decision == policy.Allow }

func (e Entry) fingerprint() string {
	text, _ := json.Marshal(Entry{Rule: e.Rule, Check: e.Check}) // A rule that was decoded can be encoded.
	return Digest(text)[:16]
}
