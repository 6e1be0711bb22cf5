package git

import (
	"cmp"
	"path"
	"strings"

	"sayso/backend/action"
	"sayso/backend/analysis/program"
	"sayso/backend/analysis/word"
	"sayso/backend/text/display"
)

func switchBranch(c *program.Call) {
	if c.Has("force") {
		c.Harm(action.ForceCheckout)
		discardAll(c)
	}
	target := c.Operand(0).Text()
	if reset := c.Value("B").Text(); reset != "" {
		moveBranch(c, reset, cmp.Or(target, "HEAD"))
	}
	switch created := c.Value("b", "B", "orphan").Text(); {
	case created != "":
		SwitchTo(c, created)
	case c.Has("detach"):
		SwitchTo(c, "")
	case target == "-" || strings.HasPrefix(target, "@{"):
		SwitchTo(c, action.Hole)
	case len(c.Values("track")) > 0:
		_, branch, _ := strings.Cut(target, "/")
		SwitchTo(c, branch)
	case target != "" && target != "HEAD":
		SwitchTo(c, target)
	}
}

// SwitchTo notes the branch on which later commands work. That is "" for a detached head.
func SwitchTo(c *program.Call, branch string) {
	c.PlanGit(c.Git().WithBranch(worktree(c), branch))
}

func manageBranches(c *program.Call) {
	renames := c.Has("move", "M", "copy", "C")
	lists := len(c.Operands) == 0 || c.Has("list", "contains", "no-contains", "merged", "no-merged", "points-at", "remotes", "all")
	if lists && !renames && !c.Has("delete", "D", "force", "set-upstream-to", "unset-upstream", "edit-description") {
		c.MarkAs(action.ReadOnly)
		if c.Has("show-current") {
			c.Answer(word.Of(Branch(c)))
		}
		return
	}
	c.MarkAs(action.LocalGit)
	from, to := "HEAD", c.Operand(0).Text()
	if len(c.Operands) > 1 {
		from, to = c.Operands[0].Text(), c.Operands[1].Text()
	}
	switch {
	case c.Has("D") || c.Has("delete") && c.Has("force"):
		if !c.Has("remotes") {
			c.Harm(action.ForceBranchDelete)
		}
	case c.Has("M", "C") || renames && c.Has("force"):
		moveBranch(c, to, from)
	case c.Has("force"):
		moveBranch(c, c.Operand(0).Text(), cmp.Or(c.Operand(1).Text(), "HEAD"))
	}
	if c.Has("move", "M") && (from == "HEAD" || from == Branch(c)) {
		SwitchTo(c, to)
	}
}

// moveBranch notes the commits that only a branch holds, when it is pointed elsewhere.
func moveBranch(c *program.Call, branch, target string) {
	repo := repository(c)
	if inScratchRepo(c) || repo != nil && action.Known(branch) && repo.Commit("refs/heads/"+branch) == "" {
		return
	}
	if repo == nil || !action.Known(branch) {
		c.MayHarm(action.LosesCommits)
		return
	}
	args := []string{"refs/heads/" + branch, "--not", "--exclude=" + branch, "--branches", "--remotes", "--tags"}
	if switched, found := c.Git().Branch(repo.Worktree); found && target == "HEAD" {
		target = switched
	}
	if commit := repo.Commit(target); commit != "" {
		args = append(args, commit)
	}
	if lost, err := repo.Commits(args...); err != nil {
		c.MayHarm(action.LosesCommits)
	} else if len(lost) > 0 {
		c.HarmBy(action.LosesCommits, "drops "+display.Count(len(lost), "commit")+" that only "+branch+" holds")
		c.SetStakes(lost)
	}
}

func updateRef(c *program.Call) {
	ref := c.Operand(0).Text()
	if ref == "HEAD" {
		ref = "refs/heads/" + Branch(c)
	}
	if branch, isBranch := strings.CutPrefix(ref, "refs/heads/"); isBranch {
		moveBranch(c, branch, c.Operand(1).Text())
	} else if ref == "refs/stash" {
		dropStash(c)
	} else if remote, isHead := remoteOfHead(ref); isHead {
		moveDefaultBranch(c, remote)
	}
}

func dropStash(c *program.Call) {
	if inScratchRepo(c) {
		return
	}
	effect := "drops a stash"
	if repo := repository(c); repo != nil {
		stashes, _ := repo.Stashes()
		c.SetStakes(stashes)
		if !c.Operand(0).Is("drop") && len(stashes) > 1 {
			effect = "drops " + display.Count(len(stashes), "stash")
		}
	}
	c.HarmBy(action.LosesStash, effect)
}

func symbolicRef(c *program.Call) {
	switch remote, isHead := remoteOfHead(c.Operand(0).Text()); {
	case isHead && (len(c.Operands) > 1 || c.Has("delete")):
		moveDefaultBranch(c, remote)
	case len(c.Operands) > 1 || c.Has("delete"):
		c.Unmark(action.ReadOnly)
		SwitchTo(c, strings.TrimPrefix(c.Operand(1).Text(), "refs/heads/"))
	case c.Operand(0).Is("HEAD") && c.Has("short"):
		c.Answer(word.Of(Branch(c)))
	}
}

func setRemoteHead(c *program.Call) { moveDefaultBranch(c, c.Operand(1).Text()) }

func tag(c *program.Call) {
	lists := c.Has("list", "verify", "contains", "no-contains", "merged", "no-merged", "points-at", "n")
	if !c.Has("delete") && (len(c.Operands) == 0 || lists && !c.Has("force")) {
		c.MarkAs(action.ReadOnly)
	}
}

func rebase(c *program.Call) {
	for _, text := range c.Values("exec") {
		c.Unmark(action.LocalGit)
		c.Spawn(c.Child(nil), text)
	}
	if len(c.Operands) > 1 {
		SwitchTo(c, c.Operands[1].Text())
	}
}

func remoteOfHead(ref string) (remote string, isHead bool) {
	return path.Base(path.Dir(ref)), word.Fits(ref, "refs/remotes/*/HEAD")
}

// moveDefaultBranch counts as a push to the default branch, since the guard on those goes by the record that it changes.
func moveDefaultBranch(c *program.Call, remote string) {
	c.Unmark(action.ReadOnly)
	if !inScratchRepo(c) {
		change := Push(c, remote, "", DefaultBranches(c, remote)[0])
		change.Effect = action.Show("changes which branch counts as the default one of " + remote)
	}
}

// fetch follows a forced fetch into a local branch.
func fetch(c *program.Call) {
	for _, refspec := range word.Texts(c.OperandsFrom(1)) {
		source, destination, _ := strings.Cut(strings.ReplaceAll(refspec, "refs/heads/", ""), ":")
		source, forced := strings.CutPrefix(source, "+")
		if destination != "" && !word.Fits(destination, "refs/*") && (forced || c.Has("force")) {
			moveBranch(c, destination, c.Operand(0).Text()+"/"+source)
		}
	}
}

func collectGarbage(c *program.Call) {
	if word.IsAmong(cmp.Or(c.Value("prune").Text(), setting(c, "gc.pruneExpire")), "now all") {
		c.Unmark(action.LocalGit)
		c.Harm(action.LosesCommits)
	}
}
