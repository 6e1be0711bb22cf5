package git

import (
	"slices"
	"strings"

	"sayso/backend/action"
	"sayso/backend/analysis/command"
	"sayso/backend/analysis/program"
	"sayso/backend/analysis/workspace"
	"sayso/backend/text/display"
)

// losses gathers the commits that one command leaves on no branch, tag or remote.
type losses struct {
	// commits exist before the call, and made counts those that it makes itself.
	commits []string
	made    int
	// holders name what holds them until then.
	holders []string
	unknown bool
}

// moveRef points a ref elsewhere, and notes the commits that this loses. The zero tip deletes the ref.
func moveRef(c *program.Call, ref string, to command.Tip) {
	var lost losses
	lost.move(c, ref, to)
	lost.report(c)
}

func (l *losses) move(c *program.Call, ref string, to command.Tip) {
	if !action.Known(ref) {
		l.unknown = l.unknown || !hasNoOwnHistory(c) && !isAllPushed(c)
		return
	}
	from := tipAt(c, ref)
	setTip(c, ref, to)
	holder, isBranch := strings.CutPrefix(ref, branchPrefix)
	if !isBranch {
		holder = "a detached head"
	}
	l.add(c, holder, from, to)
}

// add counts what a tip held, and neither its successor nor any ref holds by now.
func (l *losses) add(c *program.Call, holder string, tip, successor command.Tip) {
	repo := history(c)
	if hasNoOwnHistory(c) {
		return
	}
	if repo == nil || !tip.IsKnown() || isOutOfSight(c) {
		l.unknown = true
		return
	}
	held, heldNew := stillHeld(c, repo, successor)
	made := len(slices.DeleteFunc(slices.Clone(tip.New), func(id string) bool { return slices.Contains(heldNew, id) }))
	var lost []string
	for _, commit := range repo.Resolve(append([]string{tip.Base}, tip.Merged...)) {
		unheld, err := repo.Commits(append([]string{commit, "--not"}, held...)...)
		l.unknown = l.unknown || err != nil
		if len(unheld) > 0 {
			lost = append(lost, withoutEquivalents(repo, unheld, commit, append(mainLines(c), successor.Base))...)
		}
	}
	l.unknown = l.unknown || !repo.IsReadable()
	if len(lost)+made > 0 {
		l.commits, l.made, l.holders = append(l.commits, lost...), l.made+made, append(l.holders, holder)
	}
}

func (l *losses) report(c *program.Call) {
	if l.unknown {
		c.MayHarm(action.LosesCommits)
	}
	if len(l.holders) == 0 {
		return
	}
	slices.Sort(l.commits)
	l.commits = slices.Compact(l.commits)
	holds := " holds"
	if len(l.holders) > 1 {
		holds = " hold"
	}
	c.HarmBy(action.LosesCommits, "drops "+display.Count(len(l.commits)+l.made, "commit")+" that only "+strings.Join(l.holders, " and ")+holds)
	c.SetStakes(l.commits)
}

// hasNoOwnHistory reports whether git works on a repository in temp, or on one that the call has only just cloned or begun.
func hasNoOwnHistory(c *program.Call) bool {
	return inScratchRepo(c) || history(c) == nil && isInNewCheckout(c)
}

// stillHeld returns the arguments of git rev-list that pick all that refs hold by now, and the call's own commits among it.
func stillHeld(c *program.Call, repo *workspace.Repo, successor command.Tip) (args, made []string) {
	var changed, revisions []string
	holders := []command.Tip{successor}
	for ref, tip := range c.Plan().Git().Tips() {
		// A detached head is soon left, so it keeps nothing for long.
		if ref.Repository == repo.CommonDir && strings.HasPrefix(ref.Name, "refs/") {
			changed, holders = append(changed, "--exclude="+ref.Name), append(holders, tip)
		}
	}
	for _, tip := range holders {
		if revisions = append(revisions, tip.Base); !tip.Doubtful {
			revisions, made = append(revisions, tip.Merged...), append(made, tip.New...)
		}
	}
	// The same question in the same words is answered from memory.
	slices.Sort(changed)
	slices.Sort(revisions)
	for _, prefix := range []string{branchPrefix, remotePrefix, tagPrefix} {
		args = slices.Concat(args, changed, []string{"--glob=" + prefix + "*"})
	}
	return append(args, repo.Resolve(revisions)...), made
}

// mainLines are the revisions into which work is usually merged or copied.
func mainLines(c *program.Call) []string {
	main := DefaultBranches(c, "origin")[0]
	var revisions []string
	for _, ref := range []string{remotePrefix + "origin/" + main, remotePrefix + "upstream/" + main, branchPrefix + main, headRef(c)} {
		revisions = append(revisions, tipAt(c, ref).Base)
	}
	return revisions
}

// withoutEquivalents drops those of a tip's commits whose changes one of the heirs has, after a rebase or a squash.
func withoutEquivalents(repo *workspace.Repo, commits []string, tip string, heirs []string) []string {
	for _, heir := range repo.Resolve(heirs) {
		if commits = repo.WithoutCopies(commits, tip, heir); len(commits) == 0 || repo.IsSquashedInto(tip, heir) {
			return nil
		}
	}
	return commits
}

// isAllPushed reports whether no branch could lose a commit, whichever of them is meant.
func isAllPushed(c *program.Call) bool {
	repo := history(c)
	for _, tip := range c.Plan().Git().Tips() {
		if len(tip.New) > 0 || !tip.IsKnown() {
			return false
		}
	}
	if repo == nil || isOutOfSight(c) {
		return false
	}
	unpushed, err := repo.Commits("--max-count=1", "HEAD", "--branches", "--not", "--remotes")
	return err == nil && len(unpushed) == 0
}
