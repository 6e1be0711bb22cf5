package analysis

import (
	"slices"
	"strings"

	"sayso/backend/action"
	"sayso/backend/analysis/workspace"
)

// Details are the commits and changes that a call's consequences only count.
type Details struct {
	Pushed, Dropped []workspace.LogEntry
	// Discarded is a patch of the uncommitted changes that would be lost.
	Discarded string
}

// maxListed bounds the commits of one action, and the files of one patch.
const maxListed = 200

// DetailsOf gathers the details of some actions. It starts git several times, so it is only for a card that someone will read.
func DetailsOf(actions []*action.Action, w *workspace.Workspace) Details {
	var details Details
	var patched []string
	for _, a := range actions {
		switch {
		case a.Kind == action.Push:
			if repo, commits := pushedCommits(a, w); len(commits) > 0 {
				details.Pushed = addCommits(details.Pushed, repo, commits)
			}
		case a.Kind == action.Run && a.Harms.Has(action.LosesCommits|action.LosesStash) && a.Stakes != "" && action.Known(a.WorkDir):
			if repo := w.RepoAt(w.Resolve(a.WorkDir)); repo != nil {
				details.Dropped = addCommits(details.Dropped, repo, strings.Fields(a.Stakes))
			}
		case (a.Change == action.Discard || a.Change == action.Delete) && action.Known(a.Path) && !a.Provenance.Has(action.Remote):
			lost, _ := w.LostChanges(a)
			lost = slices.DeleteFunc(lost, func(file string) bool { return slices.Contains(patched, file) })
			if lost = lost[:min(len(lost), maxListed)]; len(lost) > 0 {
				// Without a patch the card still counts the files.
				patch, _ := w.RepoOf(a.Path).Patch(lost, a.KeepsIndex)
				details.Discarded, patched = details.Discarded+patch, append(patched, lost...)
			}
		}
	}
	return details
}

func addCommits(listed []workspace.LogEntry, repo *workspace.Repo, ids []string) []workspace.LogEntry {
	entries, _ := repo.Log(append([]string{"--no-walk=unsorted"}, ids[:min(len(ids), maxListed)]...)...)
	return append(listed, slices.DeleteFunc(entries, func(entry workspace.LogEntry) bool { return slices.Contains(listed, entry) })...)
}
