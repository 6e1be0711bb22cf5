package git

import (
	"cmp"
	"path"
	"strings"

	"sayso/backend/action"
	"sayso/backend/analysis/command"
	"sayso/backend/analysis/program"
	"sayso/backend/analysis/word"
	"sayso/backend/text/display"
)

func switchBranch(c *program.Call) {
	target := c.Operand(0).Text()
	start := tipOf(c, cmp.Or(target, "HEAD"))
	staysDetached := !c.Has("b", "B") && (target == "" || target == "HEAD")
	if c.Has("force") {
		c.Harm(action.ForceCheckout)
		discardAll(c)
	}
	if c.Has("force") && Branch(c) == "" && !staysDetached {
		moveRef(c, headRef(c), start)
	}
	switch {
	case c.Has("B"):
		moveRef(c, branchPrefix+c.Value("B").Text(), start)
	case c.Has("b"):
		setTip(c, branchPrefix+c.Value("b").Text(), start)
	case c.Has("detach"):
		setTip(c, detachedHead(c, worktree(c)), start)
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
	c.Plan().NoteGit(c.Plan().Git().WithBranch(worktree(c), branch))
}

func manageBranches(c *program.Call) {
	renames := c.Has("move", "M", "copy", "C")
	lists := len(c.Operands) == 0 || c.Has("list", "contains", "no-contains", "merged", "no-merged", "points-at", "remotes", "all")
	if lists && !renames && !c.Has("delete", "D", "force", "set-upstream-to", "unset-upstream", "edit-description") {
		c.MarkAs(action.ReadOnly)
		if c.Has("show-current") {
			c.Stdout().Answer(word.Of(Branch(c)))
		}
		return
	}
	c.MarkAs(action.LocalGit)
	from, to := "HEAD", c.Operand(0).Text()
	if len(c.Operands) > 1 {
		from, to = c.Operands[0].Text(), c.Operands[1].Text()
	}
	switch {
	case c.Has("D", "delete"):
		deleteBranches(c)
	case renames:
		renameBranch(c, from, to)
	case c.Has("force"):
		moveRef(c, branchPrefix+c.Operand(0).Text(), tipOf(c, cmp.Or(c.Operand(1).Text(), "HEAD")))
	case !c.Has("set-upstream-to", "unset-upstream", "edit-description"):
		setTip(c, branchPrefix+c.Operand(0).Text(), tipOf(c, cmp.Or(c.Operand(1).Text(), "HEAD")))
	}
	if c.Has("move", "M") && (from == "HEAD" || from == Branch(c)) {
		SwitchTo(c, to)
	}
}

func deleteBranches(c *program.Call) {
	forced := c.Has("D", "force") && !c.Has("remotes")
	if forced {
		c.Harm(action.ForceBranchDelete)
	}
	var lost losses
	for _, name := range word.Texts(c.Operands) {
		ref := branchPrefix + name
		if c.Has("remotes") {
			ref = remotePrefix + name
		} else if strings.HasPrefix(name, "@{") || name == "-" {
			ref = branchPrefix + action.Hole
		}
		if forced {
			lost.move(c, ref, command.Tip{})
		} else {
			setTip(c, ref, command.Tip{}) // git itself refuses to lose commits
		}
	}
	lost.report(c)
}

// renameBranch follows a rename or a copy.
func renameBranch(c *program.Call, from, to string) {
	source := branchPrefix + from
	if from == "HEAD" {
		source = headRef(c)
	}
	tip := tipAt(c, source)
	if c.Has("M", "C", "force") {
		moveRef(c, branchPrefix+to, tip)
	} else {
		setTip(c, branchPrefix+to, tip)
	}
	if c.Has("move", "M") && source != branchPrefix+to {
		setTip(c, source, command.Tip{})
	}
}

func updateRef(c *program.Call) {
	ref := c.Operand(0).Text()
	if ref == "HEAD" {
		ref = "refs/heads/" + Branch(c)
	}
	if strings.HasPrefix(ref, branchPrefix) && c.Has("d") {
		moveRef(c, ref, command.Tip{})
	} else if strings.HasPrefix(ref, branchPrefix) {
		moveRef(c, ref, tipOf(c, c.Operand(1).Text()))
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
		c.Stdout().Answer(word.Of(Branch(c)))
	}
}

func setRemoteHead(c *program.Call) { moveDefaultBranch(c, c.Operand(1).Text()) }

func tag(c *program.Call) {
	lists := c.Has("list", "verify", "contains", "no-contains", "merged", "no-merged", "points-at", "n")
	switch {
	case c.Has("delete"):
		for _, name := range c.Operands {
			setTip(c, tagPrefix+name.Text(), command.Tip{})
		}
	case len(c.Operands) == 0 || lists && !c.Has("force"):
		c.MarkAs(action.ReadOnly)
	default:
		setTip(c, tagPrefix+c.Operand(0).Text(), tipOf(c, cmp.Or(c.Operand(1).Text(), "HEAD")))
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
	// A plain rebase keeps the work of every commit, so the old tip still stands for it.
	if c.Has("interactive", "onto", "skip") {
		setTip(c, headRef(c), command.UnknownTip())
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
	noteFetch(c)
	for _, refspec := range word.Texts(c.OperandsFrom(1)) {
		source, destination, _ := strings.Cut(strings.ReplaceAll(refspec, "refs/heads/", ""), ":")
		source, forced := strings.CutPrefix(source, "+")
		if destination != "" && !word.Fits(destination, "refs/*") && (forced || c.Has("force")) {
			moveRef(c, branchPrefix+destination, command.Tip{Base: remotePrefix + c.Operand(0).Text() + "/" + source})
		}
	}
}

func collectGarbage(c *program.Call) {
	if word.IsAmong(cmp.Or(c.Value("prune").Text(), setting(c, "gc.pruneExpire")), "now all") {
		c.Unmark(action.LocalGit)
		c.Harm(action.LosesCommits)
	}
}
