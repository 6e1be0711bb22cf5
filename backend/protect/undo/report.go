package undo

import (
	"fmt"
	"strings"

	"sayso/backend/text/display"
)

// Report says what a restore or a rewind did.
type Report struct {
	ID       string `json:"id"`
	Worktree string `json:"worktree"`
	// Restored counts the files that were put back, Removed those that a rewind took away, and Unchanged those that were still there.
	Restored  int `json:"restored"`
	Removed   int `json:"removed"`
	Unchanged int `json:"unchanged"`
	// Beside lists what was put next to its old place, because newer work lies there.
	Beside []Beside `json:"beside"`
	// Git says what came back in git's own data, as in "the branch fix".
	Git []string `json:"git"`
	// LeftOut is what cannot come back, and Failed what may on another try.
	LeftOut []Omission `json:"left_out"`
	Failed  []Failure  `json:"failed"`
	// Undo is the ID under which a rewind can itself be taken back.
	Undo string `json:"undo,omitempty"`
}

func newReport(s *Snapshot) Report {
	return Report{ID: s.ID, Worktree: s.Repository, Beside: []Beside{}, Git: []string{}, LeftOut: []Omission{}, Failed: []Failure{}}
}

// Beside is a file or folder that came back under another name.
type Beside struct {
	Path string `json:"path"`
	As   string `json:"as"`
}

// Omission is something that stays as it is, and why. Its path is empty where the reason names it.
type Omission struct {
	Path   string `json:"path"`
	Reason string `json:"reason"`
}

// Failure is a file that did not come back. Its copy stays.
type Failure struct {
	Path  string `json:"path"`
	Error string `json:"error"`
}

// Summary says in one sentence what happened.
func (r *Report) Summary() string {
	parts := []string{"Restored " + display.Count(r.Restored, "file")}
	for _, part := range []struct {
		count int
		text  string
	}{
		{r.Removed, "%d removed"}, {len(r.Beside), "%d went beside newer work"}, {r.Unchanged, "%d needed no restoring"},
		{len(r.LeftOut), "%d left out"}, {len(r.Failed), "%d could not be restored"},
	} {
		if part.count > 0 {
			parts = append(parts, fmt.Sprintf(part.text, part.count))
		}
	}
	return strings.Join(parts, "; ") + "."
}

// Details has a line for each thing that the summary does not tell. Paths in the worktree are named within it.
func (r *Report) Details() []string {
	lines, worktree := []string{}, r.Worktree
	for _, beside := range r.Beside {
		lines = append(lines, fmt.Sprintf("%s has changed, so the older one is now %s", shownIn(worktree, beside.Path), shownIn(worktree, beside.As)))
	}
	for _, item := range r.Git {
		lines = append(lines, "Brought back "+item)
	}
	for _, omission := range r.LeftOut {
		lines = append(lines, omission.Line(worktree))
	}
	for _, failure := range r.Failed {
		lines = append(lines, shownIn(worktree, failure.Path)+": "+failure.Error)
	}
	return lines
}

// Line says what was left out, and why.
func (o Omission) Line(worktree string) string {
	if o.Path == "" {
		return o.Reason
	}
	return "Left out " + shownIn(worktree, o.Path) + ": " + o.Reason
}
