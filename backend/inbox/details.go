package inbox

import (
	"path/filepath"
	"slices"
	"strings"

	"sayso/backend/analysis"
	"sayso/backend/analysis/workspace"
	"sayso/backend/inbox/checker/task"
	"sayso/backend/inbox/ipc"
	"sayso/backend/text/display"
)

// Details is the part of a card that takes time to gather, which is done only once a person is to see it.
type Details struct {
	// Task is what the person asked of the session, on one line and with tokens masked.
	Task string `json:"task,omitempty"`
	// Pushed and Dropped are the commits that the call sends and that it loses, the newest first.
	Pushed  []Commit `json:"pushed,omitempty"`
	Dropped []Commit `json:"dropped,omitempty"`
	// Discarded is a unified diff of the uncommitted changes that the call loses.
	Discarded string `json:"discarded,omitempty"`
}

// Commit is a commit as a card lists it.
type Commit struct {
	ID      string `json:"id"`
	Author  string `json:"author"`
	Subject string `json:"subject"`
}

func (c Commit) String() string { return c.ID + " " + c.Subject }

// maxCommitLines is how many commits of each kind CommitLines names.
const maxCommitLines = 8

// CommitLines lists the commits for a terminal. Those that are pushed start with a plus, and those that are lost with a minus.
func (d *Details) CommitLines() []string {
	return slices.Concat(commitLines("+ ", d.Pushed), commitLines("- ", d.Dropped))
}

func commitLines(sign string, commits []Commit) []string {
	var lines []string
	for _, commit := range commits[:min(len(commits), maxCommitLines)] {
		lines = append(lines, sign+commit.String()+" ("+commit.Author+")")
	}
	if len(commits) > maxCommitLines {
		lines = append(lines, sign+"and older ones")
	}
	return lines
}

const (
	maxTask = 200
	shortID = 7
)

func (all engines) details(ask *ipc.Ask) Details {
	current, _ := task.Of(ask.Env.Home, &ask.Call) // A card does without.
	details := Details{Task: display.Line(display.Cut(strings.Join(strings.Fields(current.Topic), " "), maxTask))}
	if len(ask.Consequences) == 0 {
		return details
	}
	j := all.of(ask).Judge(&ask.Call)
	found := analysis.DetailsOf(j.Actions, j.Workspace)
	details.Pushed, details.Dropped = showCommits(found.Pushed), showCommits(found.Dropped)
	if len(found.Discarded) > maxDiff {
		found.Discarded = found.Discarded[:maxDiff] + "\n‹the rest is too long to show›"
	}
	details.Discarded = ShowDiff(withoutGitHeaders(found.Discarded))
	return details
}

func showCommits(entries []workspace.LogEntry) []Commit {
	var commits []Commit
	for _, entry := range entries {
		commits = append(commits, Commit{entry.ID[:min(len(entry.ID), shortID)], line(entry.Author), maskedLine(entry.Subject)})
	}
	return commits
}

// withoutGitHeaders drops the lines that only repeat a file's name and hashes.
func withoutGitHeaders(patch string) string {
	lines := slices.Collect(strings.Lines(patch))
	return strings.Join(slices.DeleteFunc(lines, func(line string) bool {
		return strings.HasPrefix(line, "diff --git ") || strings.HasPrefix(line, "index ")
	}), "")
}

// placeOf says where some asks of one repository come from, as in "app/fix-login on fix/login".
func placeOf(cards ...Card) string {
	var worktrees, branches []string
	for i := range cards {
		worktrees, branches = append(worktrees, cards[i].Worktree), append(branches, cards[i].Branch)
	}
	worktrees, branches = slices.Compact(slices.Sorted(slices.Values(worktrees))), slices.Compact(slices.Sorted(slices.Values(branches)))
	place := filepath.Base(cards[0].Repository)
	switch {
	case len(worktrees) > 1:
		return place + ", " + display.Count(len(worktrees), "worktree")
	case worktrees[0] != "":
		place += "/" + filepath.Base(worktrees[0])
	}
	if len(branches) == 1 && branches[0] != "" {
		place += " on " + branches[0]
	}
	return place
}
