package view

import (
	"context"
	"slices"

	"sayso/backend/protect/undo"
)

// How much of a large change the window is sent.
const (
	shownFiles   = 200
	shownDetails = 50
)

// Sessions is who has changed what, and where.
type Sessions struct {
	Sessions []undo.Session `json:"sessions"`
	// Problem says why the list may not be whole.
	Problem string `json:"problem"`
}

// Sessions lists the sessions that undo knows, the latest first.
func (a *API) Sessions() Sessions {
	snapshots, err := undo.List(a.home, "")
	list := Sessions{Sessions: undo.Sessions(snapshots)}
	if err != nil {
		list.Problem = err.Error()
	}
	return shown(list)
}

// SessionActivity returns a number that changes when the sessions do.
func (a *API) SessionActivity() int64 { return undo.Activity(a.home) }

// TooLarge has a line for each worktree with files of which snapshots keep no copy.
func (a *API) TooLarge() (lines []string) {
	for _, worktree := range undo.TooLarge(a.home) {
		lines = append(lines, worktree.Line(a.home))
	}
	return shown(lines)
}

// Changes returns what a call or a turn changed, with diffs.
func (a *API) Changes(id string) (*undo.Changes, error) {
	changes, err := undo.Show(a.home, undo.Target{ID: id}, shownFiles)
	if err == nil {
		changes.LeftOut = first(changes.LeftOut, shownDetails)
	}
	return show(changes, err)
}

func first[T any](list []T, n int) []T { return slices.Clip(list[:min(len(list), n)]) }

// RewindPreview is what a rewind would do.
type RewindPreview struct {
	undo.Preview
	// More counts the files that are not listed, and MoreLeftOut the omissions.
	More        int `json:"more"`
	MoreLeftOut int `json:"more_left_out"`
}

// PlanRewind says what a rewind to before a call or a turn would do.
func (a *API) PlanRewind(id string) (RewindPreview, error) {
	planned, err := undo.PlanRewind(a.home, undo.Target{ID: id})
	if err != nil {
		return RewindPreview{}, err
	}
	preview := RewindPreview{*planned, max(0, len(planned.Files)-shownFiles), max(0, len(planned.LeftOut)-shownDetails)}
	preview.Files, preview.LeftOut = first(preview.Files, shownFiles), first(preview.LeftOut, shownDetails)
	return shown(preview), nil
}

// Restored is what a restore or a rewind did.
type Restored struct {
	Summary string   `json:"summary"`
	Details []string `json:"details"`
	// Failed is set where some files may come back on another try.
	Failed bool `json:"failed"`
	// Undo is the ID under which a rewind can be taken back.
	Undo string `json:"undo"`
}

// Restore brings back what a call or a turn replaced or removed.
func (a *API) Restore(id string) (Restored, error) {
	return restored(undo.Restore(context.Background(), a.home, undo.Target{ID: id}, a.progress()))
}

// Rewind does what the preview with a fingerprint said, or nothing.
func (a *API) Rewind(id, fingerprint string) (Restored, error) {
	return restored(undo.Rewind(context.Background(), a.home, undo.Target{ID: id}, fingerprint, a.progress()))
}

func restored(report *undo.Report, err error) (Restored, error) {
	if report == nil {
		return Restored{}, err
	}
	details := first(report.Details(), shownDetails)
	// What was done is worth telling even after an error.
	failed := len(report.Failed) > 0
	if err != nil {
		details, failed = append(details, err.Error()), true
	}
	return shown(Restored{report.Summary(), details, failed, report.Undo}), nil
}
