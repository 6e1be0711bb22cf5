// Package undo is what a person does with snapshots: list them, look at them, restore, rewind and drop. The hook's part
// is in package keep, and the store in package snapshot.
package undo

import (
	"cmp"
	"errors"
	"slices"
	"strings"
	"time"

	"sayso/backend/action"
	"sayso/backend/protect/undo/snapshot"
	"sayso/backend/store"
	"sayso/backend/text/display"
)

// maxPaths is how many of its files a Snapshot names.
const maxPaths = 10

// Snapshot is a point to which undo can go back, with a summary of what changed after it.
type Snapshot struct {
	ID      string        `json:"id"`
	Kind    snapshot.Kind `json:"kind"`
	Time    time.Time     `json:"time"`
	Expires time.Time     `json:"expires"`
	// Agent and Session are empty for the person's own changes.
	Agent   string `json:"agent"`
	Session string `json:"session"`
	// Turn is the ID of a call's turn, if its agent tells when turns start.
	Turn string `json:"turn"`
	// Repository is the worktree. It is empty for an agent that was started in home.
	Repository string `json:"repository"`
	Branch     string `json:"branch"`
	// Command is the start of the command, or for a turn of the prompt. A file tool has none.
	Command string `json:"command"`
	// Title is what a list shows: the command, or else the files.
	Title string `json:"title"`
	// Paths are the first few files that changed.
	Paths []string `json:"paths"`
	Files int      `json:"files"`
	// Bytes is the size of what was replaced or removed.
	Bytes int64 `json:"bytes"`
	// Others counts the staged files, branches and stashes that were dropped.
	Others int `json:"others"`
	// Incomplete is set where some of what was destroyed could not be kept.
	Incomplete bool `json:"incomplete"`
	Restored   bool `json:"restored"`
	// Pending is set for a call that is known to destroy something, and has not been seen to yet.
	Pending bool `json:"pending"`

	// origin is the agent's own worktree, where the call reached into others.
	origin string
}

// Contents says how much changed, as in "3 files, not all kept".
func (s *Snapshot) Contents() string {
	contents := display.Count(s.Files, "file")
	switch {
	case s.Pending:
		contents = "nothing yet"
	case s.Files == 0 && s.Others > 0:
		contents = "git's data"
	case s.Files == 0:
		contents = "folders"
	}
	if s.Incomplete {
		contents += ", not all kept"
	}
	if s.Restored {
		contents += ", restored"
	}
	return contents
}

// open returns a home's store. With a damaged configuration it can still be read, but not trimmed to its cap.
func open(home store.Home) (s *snapshot.Store, configErr error) {
	config, err := home.Config()
	return snapshot.Open(home, config.Undo), err
}

// List returns a home's snapshots, the newest first. With a folder it returns those of the worktree that holds it,
// and of what its agents did in other worktrees.
// With an error it returns those that it could read.
func List(home store.Home, dir string) ([]Snapshot, error) {
	s, configErr := open(home)
	if s.TidyOverdue() && configErr == nil {
		_ = s.TidyUnlessBusy() // The list is right either way.
	}
	snapshots, err := listVersion1(s)
	trees := s.Trees()
	for _, tree := range trees {
		steps, treeErr := currentSteps(tree)
		snapshots, err = append(snapshots, summarize(tree, steps)...), errors.Join(err, treeErr)
	}
	if dir != "" {
		root := worktreeAt(home, dir, trees)
		snapshots = slices.DeleteFunc(snapshots, func(s Snapshot) bool { return s.Repository != root && (s.origin != root || root == "") })
	}
	slices.Reverse(snapshots)
	slices.SortStableFunc(snapshots, func(a, b Snapshot) int { return b.Time.Compare(a.Time) })
	return snapshots, err
}

func currentSteps(tree *snapshot.Tree) ([]snapshot.Step, error) {
	var scanErr error
	if tree.HasNews() {
		_, scanErr = tree.Scan(snapshot.Final)
	}
	steps, err := tree.Steps()
	return steps, cmp.Or(err, scanErr)
}

// turnsOf returns the ID of each call's turn.
func turnsOf(steps []snapshot.Step) map[string]string {
	turns, current := map[string]string{}, map[[2]string]string{}
	for i := range steps {
		step := &steps[i]
		session := [2]string{step.Agent, step.Session}
		if _, known := turns[step.ID]; step.Kind == snapshot.Call && !known {
			turns[step.ID] = current[session]
		} else if step.Kind == snapshot.Turn {
			current[session] = step.ID
		}
	}
	return turns
}

// summarize returns a worktree's snapshots, the oldest first.
func summarize(tree *snapshot.Tree, steps []snapshot.Step) (snapshots []Snapshot) {
	turns, parts := turnsOf(steps), map[string][]*snapshot.Step{}
	var order []*snapshot.Step
	for i := range steps {
		step := &steps[i]
		if step.Dropped {
			continue
		}
		if parts[step.ID] == nil {
			order = append(order, step)
		}
		parts[step.ID] = append(parts[step.ID], step)
		if turn := turns[step.ID]; parts[turn] != nil {
			parts[turn] = append(parts[turn], step)
		}
	}
	for i, first := range order {
		summary, changed := describe(tree, parts[first.ID])
		summary.Turn = turns[first.ID]
		summary.Pending = !changed && i == len(order)-1 && first.Destroys && parts[first.ID][len(parts[first.ID])-1].Ended == 0
		// A session's latest turn is listed from its start, since it says what the session is working on.
		isLatest := first.Kind == snapshot.Turn && !slices.ContainsFunc(order[i+1:], func(later *snapshot.Step) bool {
			return later.Kind == snapshot.Turn && later.Session == first.Session
		})
		if summary.Pending = summary.Pending || isLatest && !changed && len(parts[first.ID]) == 1; changed || summary.Pending || hasChangingCall(parts[first.ID]) {
			snapshots = append(snapshots, summary)
		}
	}
	return snapshots
}

// hasChangingCall reports whether steps are a turn whose calls are listed, even though together they changed nothing.
func hasChangingCall(steps []*snapshot.Step) bool {
	return len(steps) > 1 && steps[0].Kind == snapshot.Turn
}

// describe sums up the steps of a call or a turn, and reports whether they changed anything.
func describe(tree *snapshot.Tree, steps []*snapshot.Step) (s Snapshot, changed bool) {
	first := steps[0]
	s = Snapshot{
		ID: first.ID, Kind: first.Kind, Time: time.Unix(0, first.Time), Agent: first.Agent, Session: first.Session,
		Repository: tree.Root, Branch: first.Branch, Command: first.Text, Restored: first.Restored, Paths: []string{},
		origin: string(first.Origin),
	}
	s.Expires = s.Time.Add(snapshot.Life)
	changes := netChanges(tree, steps)
	for _, change := range changes {
		if change.Before.HasContent() || change.After.HasContent() {
			if s.Files++; len(s.Paths) < maxPaths {
				s.Paths = append(s.Paths, change.path)
			}
		}
		s.Bytes += change.Before.Size
		s.Incomplete = s.Incomplete || !change.Before.IsKept()
	}
	for _, item := range firstItems(steps) {
		if item.Object != "" {
			s.Others++
		}
	}
	s.Incomplete = s.Incomplete || slices.ContainsFunc(steps, func(step *snapshot.Step) bool { return step.Missed != "" })
	if len(s.Paths) == 0 {
		for _, name := range first.Paths[:min(len(first.Paths), maxPaths)] {
			s.Paths = append(s.Paths, string(name))
		}
	}
	s.Title = titleOf(&s)
	return s, len(changes)+s.Others > 0
}

// titleOf says what a snapshot comes before: a command, a prompt, or the files that changed.
func titleOf(s *Snapshot) string {
	files := make([]string, len(s.Paths))
	for i, file := range s.Paths {
		files[i] = s.Shown(file)
	}
	switch {
	case s.Kind == snapshot.Undo:
		return "sayso undo: " + s.Command
	case s.Kind == snapshot.Outside:
		return cmp.Or(strings.Join(files, ", "), "folders or git's data")
	case s.Kind == snapshot.Call && s.Command == "":
		return "edit " + strings.Join(files, ", ")
	default:
		return s.Command
	}
}

// Shown returns a path as it is named within a snapshot's worktree.
func (s *Snapshot) Shown(file string) string { return shownIn(s.Repository, file) }

func shownIn(root, file string) string {
	if below, inside := action.Below(root, file); inside && below != "" {
		return below
	}
	return file
}
