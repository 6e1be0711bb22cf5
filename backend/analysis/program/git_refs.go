package program

import (
	"cmp"
	"path"
	"strings"

	"sayso/backend/action"
	"sayso/backend/analysis/shell"
	"sayso/backend/text/display"
)

func gitSwitch(c *call) {
	if c.has("force") {
		c.is(harm * marks(action.ForceCheckout))
		c.discards([]string{":/"}, incidental)
	}
	target := c.operand(0)
	if reset := c.value("B"); reset != "" {
		c.movesBranch(reset, cmp.Or(target, "HEAD"))
	}
	switch created := c.value("b", "B", "orphan"); {
	case created != "":
		c.switchTo(created)
	case c.has("detach"):
		c.switchTo("")
	case target == "-" || strings.HasPrefix(target, "@{"):
		c.switchTo(action.Hole)
	case len(c.values("track")) > 0:
		_, branch, _ := strings.Cut(target, "/")
		c.switchTo(branch)
	case target != "" && target != "HEAD":
		c.switchTo(target)
	}
}

func (c *call) switchTo(branch string) {
	c.state = c.state.Plan(shell.SwitchedBranch, c.worktree(), shell.Unmarked(branch))
}

func gitBranch(c *call) {
	renames := c.has("move", "M", "copy", "C")
	lists := len(c.operands) == 0 || c.has("list", "contains", "no-contains", "merged", "no-merged", "points-at", "remotes", "all")
	if lists && !renames && !c.has("delete", "D", "force", "set-upstream-to", "unset-upstream", "edit-description") {
		if c.is(readOnly); c.has("show-current") {
			c.prints(c.branch())
		}
		return
	}
	c.is(localGit)
	from, to := "HEAD", c.operand(0)
	if len(c.operands) > 1 {
		from, to = c.operands[0], c.operands[1]
	}
	switch {
	case c.has("D") || c.has("delete") && c.has("force"):
		if !c.has("remotes") {
			c.is(harm * marks(action.ForceBranchDelete))
		}
	case c.has("M", "C") || renames && c.has("force"):
		c.movesBranch(to, from)
	case c.has("force"):
		c.movesBranch(c.operand(0), cmp.Or(c.operand(1), "HEAD"))
	}
	if c.has("move", "M") && (from == "HEAD" || from == c.branch()) {
		c.switchTo(to)
	}
}

// movesBranch notes the commits that only a branch holds, when it is pointed elsewhere.
func (c *call) movesBranch(branch, target string) {
	repo := c.repo()
	if c.inScratchRepo() || repo != nil && action.Known(branch) && repo.Commit("refs/heads/"+branch) == "" {
		return
	}
	if repo == nil || !action.Known(branch) {
		c.mayBe(harm * marks(action.LosesCommits))
		return
	}
	args := []string{"refs/heads/" + branch, "--not", "--exclude=" + branch, "--branches", "--remotes", "--tags"}
	if switched, found := c.state.Branch(repo.Worktree); found && target == "HEAD" {
		target = switched
	}
	if commit := repo.Commit(target); commit != "" {
		args = append(args, commit)
	}
	if lost, err := repo.Commits(args...); err != nil {
		c.mayBe(harm * marks(action.LosesCommits))
	} else if len(lost) > 0 {
		c.does(harm*marks(action.LosesCommits), "drops "+display.Count(len(lost), "commit")+" that only "+branch+" holds")
		c.run.Stakes = strings.Join(lost, " ")
	}
}

func gitUpdateRef(c *call) {
	ref := c.operand(0)
	if ref == "HEAD" {
		ref = "refs/heads/" + c.branch()
	}
	if branch, isBranch := strings.CutPrefix(ref, "refs/heads/"); isBranch {
		c.movesBranch(branch, c.operand(1))
	} else if ref == "refs/stash" {
		gitDropStash(c)
	} else if remote, isHead := remoteOfHead(ref); isHead {
		c.movesDefaultBranch(remote)
	}
}

func gitDropStash(c *call) {
	if c.inScratchRepo() {
		return
	}
	effect := "drops a stash"
	if repo := c.repo(); repo != nil {
		stashes, _ := repo.Stashes()
		if c.run.Stakes = strings.Join(stashes, " "); c.operand(0) != "drop" && len(stashes) > 1 {
			effect = "drops " + display.Count(len(stashes), "stash")
		}
	}
	c.does(harm*marks(action.LosesStash), effect)
}

func gitSymbolicRef(c *call) {
	switch remote, isHead := remoteOfHead(c.operand(0)); {
	case isHead && (len(c.operands) > 1 || c.has("delete")):
		c.movesDefaultBranch(remote)
	case len(c.operands) > 1 || c.has("delete"):
		c.isNot(readOnly)
		c.switchTo(strings.TrimPrefix(c.operand(1), "refs/heads/"))
	case c.operand(0) == "HEAD" && c.has("short"):
		c.prints(c.branch())
	}
}

func gitRemote(c *call) {
	if len(c.operands) == 0 {
		c.is(readOnly)
	}
}

func gitTag(c *call) {
	if len(c.operands) == 0 && !c.has("delete") || c.has("list", "verify", "contains", "no-contains", "merged", "no-merged", "points-at", "n") && !c.has("delete", "force") {
		c.is(readOnly)
	}
}

func gitRebase(c *call) {
	for _, text := range c.values("exec") {
		c.isNot(localGit)
		c.spawn(c.inner(nil), text)
	}
	if len(c.operands) > 1 {
		c.switchTo(c.operands[1])
	}
}

func remoteOfHead(ref string) (remote string, isHead bool) {
	return path.Base(path.Dir(ref)), fitsWord(ref, "refs/remotes/*/HEAD")
}

// movesDefaultBranch counts as a push to the default branch, since the guard on those goes by the record that it changes.
func (c *call) movesDefaultBranch(remote string) {
	if c.isNot(readOnly); !c.inScratchRepo() {
		change := c.push(remote, "", c.defaultBranches(remote)[0])
		change.Effect = action.Show(shell.Unmarked("changes which branch counts as the default one of " + remote))
	}
}

// gitFetch follows a forced fetch into a local branch.
func gitFetch(c *call) {
	for _, refspec := range c.from(1) {
		source, destination, _ := strings.Cut(strings.ReplaceAll(refspec, "refs/heads/", ""), ":")
		source, forced := strings.CutPrefix(source, "+")
		if destination != "" && !fitsWord(destination, "refs/*") && (forced || c.has("force")) {
			c.movesBranch(destination, c.operand(0)+"/"+source)
		}
	}
}

func gitCollectGarbage(c *call) {
	if isAmong(cmp.Or(c.value("prune"), c.gitSetting("gc.pruneExpire")), "now all") {
		c.isNot(localGit)
		c.is(harm * marks(action.LosesCommits))
	}
}
