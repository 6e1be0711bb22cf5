package undo

import (
	"fmt"
	"strings"

	"sayso/backend/protect/undo/snapshot"
	"sayso/backend/store"
	"sayso/backend/text/display"
)

// Tidy removes what has expired or is over the cap.
func Tidy(home store.Home) error {
	s, err := open(home)
	// A damaged file gives the default cap, which may be smaller than the person's.
	if err != nil {
		return err
	}
	return s.TidyUnlessBusy()
}

// Unprotected is a worktree with files that are too large for snapshots.
type Unprotected struct {
	Worktree string             `json:"worktree"`
	Files    []snapshot.LeftOut `json:"files"`
}

// Line names the worktree and its largest files, as in "~/shop: data/ (5120 files, 4.8 GB), demo.mp4 (90.0 MB)".
func (u *Unprotected) Line(home store.Home) string {
	const named = 5
	var parts []string
	for _, file := range u.Files[:min(len(u.Files), named)] {
		amount := display.Bytes(file.Bytes)
		if file.Files == 0 {
			amount = "too many files"
		} else if file.Files > 1 {
			amount = display.Count(file.Files, "file") + ", " + amount
		}
		parts = append(parts, file.Path+" ("+amount+")")
	}
	if len(u.Files) > named {
		parts = append(parts, fmt.Sprintf("and %d more", len(u.Files)-named))
	}
	return home.Abbreviate(u.Worktree) + ": " + strings.Join(parts, ", ")
}

// TooLarge lists the files of which snapshots keep no copy, as the last scans found them.
func TooLarge(home store.Home) (worktrees []Unprotected) {
	s, _ := open(home)
	for _, tree := range s.Trees() {
		if state, err := tree.State(); err == nil && snapshot.Describe(tree.Root).Exists {
			if files := state.LeftOut(); len(files) > 0 {
				worktrees = append(worktrees, Unprotected{tree.Root, files})
			}
		}
	}
	return worktrees
}

// Activity returns a number that changes when a list would. It is cheap to ask for.
func Activity(home store.Home) (sum int64) {
	s, _ := open(home)
	for _, tree := range s.Trees() {
		sum += tree.Activity()
	}
	return sum
}
