package analysis

import (
	"cmp"
	"slices"
	"strconv"
	"strings"

	"sayso/backend/action"
	"sayso/backend/analysis/workspace"
	"sayso/backend/text/display"
)

// push says what a push brings to its branch, and what it drops there.
func push(a *action.Action, w *workspace.Workspace) Consequence {
	ref := a.Ref
	destination := action.Show(ref.Branch + " on " + ref.Remote)
	consequence := Consequence{Text: cmp.Or(a.Effect, "pushes to "+destination)}
	if ref.Source == "" || a.Owner.Harms.Has(action.PushDelete) {
		consequence.Text = "deletes " + destination
		return consequence
	}
	repo, commits := pushedCommits(a, w)
	if repo == nil {
		return consequence
	}
	consequence.Stakes = strings.Join(sourcesOf(ref, repo), " ")
	total := len(commits) + ref.NewCommits
	if total == 0 {
		return consequence
	}
	consequence.Text = "pushes " + display.Count(total, "commit") + " to " + destination
	if ref.NewCommits == total {
		consequence.Text += ", which it makes first"
	} else if ref.NewCommits > 0 {
		consequence.Text += ", " + strconv.Itoa(ref.NewCommits) + " of which it makes first"
	}
	if theirs := remoteTip(ref, repo); theirs != "" && a.Owner.Harms.Has(action.ForcePush|action.ForceWithLease|action.MirrorPush) {
		if dropped, _ := repo.Commits(append([]string{theirs, "--not"}, sourcesOf(ref, repo)...)...); len(dropped) > 0 {
			consequence.Text += ", and drops " + display.Count(len(dropped), "commit") + " there"
		}
	}
	return consequence
}

// pushedCommits lists the existing commits that a push would send, the newest first. The repository is nil where they are not known.
func pushedCommits(a *action.Action, w *workspace.Workspace) (*workspace.Repo, []string) {
	ref := a.Ref
	if a.Effect != "" || !action.Known(a.Dir+ref.Branch+ref.Remote) {
		return nil, nil
	}
	repo := w.RepoAt(a.Dir)
	if repo == nil || len(sourcesOf(ref, repo)) == 0 {
		return nil, nil
	}
	commits, err := repo.Commits(append(sourcesOf(ref, repo), "--not", cmp.Or(remoteTip(ref, repo), "--remotes="+ref.Remote))...)
	if err != nil {
		return nil, nil
	}
	return repo, commits
}

func sourcesOf(ref *action.Ref, repo *workspace.Repo) []string {
	return repo.Resolve(append([]string{cmp.Or(ref.Base, ref.Source)}, strings.Fields(ref.Merged)...))
}

func remoteTip(ref *action.Ref, repo *workspace.Repo) string {
	return repo.Commit("refs/remotes/" + ref.Remote + "/" + ref.Branch)
}

// isLesserPush reports whether another action is the same push with more in it, as when this one follows a commit that failed.
func isLesserPush(a *action.Action, all []*action.Action) bool {
	size := func(ref *action.Ref) int { return ref.NewCommits + len(strings.Fields(ref.Merged)) }
	return slices.ContainsFunc(all, func(other *action.Action) bool {
		return other.Kind == action.Push && other.Span == a.Span && other.Dir == a.Dir && other.Ref.Source == a.Ref.Source &&
			other.String() == a.String() && size(other.Ref) > size(a.Ref)
	})
}
