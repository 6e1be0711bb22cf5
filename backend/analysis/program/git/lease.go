package git

import (
	"cmp"
	"slices"
	"strings"

	"sayso/backend/action"
	"sayso/backend/analysis/command"
	"sayso/backend/analysis/program"
	"sayso/backend/analysis/workspace"
	"sayso/backend/text/display"
)

// judgeLease notes what a push with a lease would drop on the remote. A person may replace their own commits.
func judgeLease(c *program.Call, ref *action.Ref, tip command.Tip) {
	repo := history(c)
	tracking := remotePrefix + ref.Remote + "/" + ref.Branch
	expected := leaseValue(c, ref.Branch)
	if repo == nil || !action.Known(tracking+expected) || !repo.IsReadable() {
		c.MayHarm(action.LosesCommits)
		return
	}
	theirs := repo.Commit(cmp.Or(expected, tracking))
	place := ref.Branch + " on " + ref.Remote
	switch {
	case theirs == "" && expected != "":
		c.MayHarm(action.LosesCommits)
	case theirs == "": // Git then pushes only where the branch is new.
	case expected == "" && fetchesFirst(c, ref) && !checksIncludes(c):
		c.HarmBy(action.LosesCommits, "fetches first, so without --force-if-includes the lease lets it drop whatever others have pushed to "+place)
	default:
		dropOnRemote(c, repo, place, theirs, tip)
	}
}

// leaseValue is the commit that "--force-with-lease=BRANCH:COMMIT" expects on the remote, or "".
func leaseValue(c *program.Call, branch string) string {
	for _, value := range c.Values("force-with-lease") {
		name, expected, _ := strings.Cut(value.Text(), ":")
		if !action.Known(name) {
			return action.Hole
		}
		if strings.TrimPrefix(name, branchPrefix) == branch {
			return expected
		}
	}
	return ""
}

// fetchesFirst reports whether the call renews the lease without taking in what it fetched.
func fetchesFirst(c *program.Call, ref *action.Ref) bool {
	if c.Plan().Git().Fetched(refNamed(c, pulled)) {
		return setting(c, "branch."+ref.Source+".merge") != branchPrefix+ref.Branch
	}
	return c.Plan().Git().Fetched(refNamed(c, remotePrefix+ref.Remote+"/"+ref.Branch))
}

func checksIncludes(c *program.Call) bool {
	return (c.Has("force-if-includes") || setting(c, "push.useForceIfIncludes") == "true") && !c.Has("no-force-if-includes")
}

func dropOnRemote(c *program.Call, repo *workspace.Repo, place, theirs string, tip command.Tip) {
	ours := repo.Resolve(append([]string{tip.Base}, tip.Merged...))
	// What the default branch has is safe there.
	safe := repo.Resolve([]string{remotePrefix + "origin/" + DefaultBranches(c, "origin")[0]})
	dropped, err := repo.Log(slices.Concat([]string{theirs, "--not"}, ours, safe)...)
	if err != nil {
		c.MayHarm(action.LosesCommits)
		return
	}
	if len(dropped) == 0 {
		return
	}
	// Where nothing takes their place, the person's own commits are lost too.
	replaces := len(tip.New) > 0 || !tip.IsKnown()
	if !replaces && len(ours) > 0 {
		brought, _ := repo.Commits(slices.Concat([]string{"--max-count=1"}, ours, []string{"--not", theirs}, safe)...)
		replaces = len(brought) > 0
	}
	var lost, authors []string
	for _, entry := range dropped {
		if !replaces || !strings.EqualFold(entry.Email, setting(c, "user.email")) {
			lost = append(lost, entry.ID)
		}
	}
	if len(lost) > 0 {
		lost = withoutEquivalents(repo, lost, theirs, slices.Concat(ours, safe))
	}
	for _, entry := range dropped {
		if slices.Contains(lost, entry.ID) && !slices.Contains(authors, entry.Author) {
			authors = append(authors, entry.Author)
		}
	}
	if len(lost) > 0 {
		c.HarmBy(action.LosesCommits, "drops "+display.Count(len(lost), "commit")+" by "+strings.Join(authors, " and ")+" from "+place)
		c.SetStakes(lost)
	}
}
