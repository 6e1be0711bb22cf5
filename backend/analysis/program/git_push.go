package program

import (
	"cmp"
	"strings"

	"sayso/backend/action"
	"sayso/backend/analysis/shell"
)

func gitPush(c *call) {
	if c.has("dry-run") && !c.has("no-dry-run") {
		c.isNot(plain)
		return
	}
	branch := c.branch()
	remote := cmp.Or(c.operand(0), c.value("repo"))
	if remote == "" {
		remote = cmp.Or(c.gitSetting("branch."+branch+".pushRemote"), c.gitSetting("remote.pushDefault"), c.gitSetting("branch."+branch+".remote"), "origin")
	}
	mirrors := c.has("mirror") || len(c.operands) < 2 && c.gitSetting("remote."+remote+".mirror") == "true"
	for _, form := range []struct {
		given bool
		class marks
	}{
		{c.has("force"), harm * marks(action.ForcePush)}, {c.has("force-with-lease"), harm * marks(action.ForceWithLease)},
		{mirrors, harm * marks(action.MirrorPush)}, {c.has("prune"), harm * marks(action.PushDelete)},
	} {
		if form.given {
			c.is(form.class)
		}
	}
	refspecs := c.from(1)
	switch {
	case c.has("all") || mirrors:
		refspecs = []string{":"}
	case shell.Unmarked(remote) == action.Hole && len(refspecs) == 0:
		refspecs = []string{action.Hole} // one unknown word may hold both the remote and the branch
	case len(refspecs) == 0 && c.has("tags"):
		refspecs = []string{"refs/tags/*"}
	case len(refspecs) == 0:
		refspecs = c.defaultRefspecs(remote, branch)
	}
	for _, refspec := range refspecs {
		c.pushRefspec(remote, refspec, branch)
	}
}

func (c *call) defaultRefspecs(remote, branch string) []string {
	if configured := c.gitSettings("remote." + remote + ".push"); len(configured) > 0 {
		return configured
	}
	if c.gitSetting("push.default") == "matching" {
		return []string{":"}
	}
	return []string{cmp.Or(branch, "HEAD")}
}

func (c *call) pushRefspec(remote, refspec, current string) {
	refspec, forced := strings.CutPrefix(refspec, "+")
	if forced {
		c.is(harm * marks(action.ForcePush))
	}
	source, destination, mapped := strings.Cut(refspec, ":")
	switch {
	case refspec == ":" || strings.Contains(source, "*") && !strings.HasPrefix(source, "refs/tags/"):
		c.pushAll(remote, cmp.Or(destination, "*"))
		return
	case c.has("delete") || source == "":
		c.pushDeletes(cmp.Or(destination, source))
	case source == "HEAD" || source == "@":
		source = cmp.Or(current, "HEAD")
	}
	// With push.default set to upstream, a branch that is named alone goes where it was branched from.
	if !mapped && refspec != "HEAD" && isAmong(c.gitSetting("push.default"), "upstream tracking") {
		destination = c.gitSetting("branch." + source + ".merge")
	}
	c.push(remote, source, cmp.Or(destination, source))
}

func (c *call) pushDeletes(ref string) {
	repo := c.repo()
	isTag := strings.HasPrefix(ref, "refs/tags/") || repo != nil && repo.Commit("refs/tags/"+ref) != ""
	if isTag {
		c.does(hosted, "deletes the tag "+strings.TrimPrefix(ref, "refs/tags/")+" on the remote")
	} else {
		c.is(harm * marks(action.PushDelete))
	}
}

func (c *call) pushAll(remote, form string) {
	branches := []string{action.Hole}
	if repo := c.repo(); repo != nil {
		if listed, err := repo.Branches(); err == nil {
			branches = listed
		}
	}
	for _, branch := range branches {
		c.push(remote, branch, strings.Replace(form, "*", branch, 1))
	}
}

// push adds an update of a branch on a remote.
func (c *call) push(remote, source, destination string) *action.Action {
	branch := shell.Unmarked(strings.TrimPrefix(strings.TrimPrefix(destination, "refs/heads/"), "heads/"))
	ref := &action.Ref{Remote: shell.Unmarked(remote), Source: shell.Unmarked(source), Branch: branch}
	for _, name := range c.defaultBranches(remote) {
		ref.IsDefault = max(ref.IsDefault, sameWord(branch, name))
	}
	return c.emit(c.Scope, action.Action{Kind: action.Push, Ref: ref, Dir: c.worktree(), Owner: c.run})
}

// defaultBranches returns the remote's default branch, or the usual names for one where git has not recorded it.
func (c *call) defaultBranches(remote string) []string {
	repo := c.repo()
	if repo == nil {
		return []string{"main", "master", "trunk", "develop"}
	}
	if action.Known(remote) {
		if branch := repo.DefaultBranch(remote); branch != "" {
			return []string{branch}
		}
	}
	names := []string{cmp.Or(repo.DefaultBranch("origin"), "main"), "main", "master", "trunk"}
	if repo.Commit("main") == "" && repo.Commit("master") == "" {
		names = append(names, "develop")
	}
	return names
}

// mergesIntoDefault adds a merge at a forge. Its base is not known here, and is nearly always the default branch.
func (c *call) mergesIntoDefault(what string) {
	merge := c.push("origin", what, c.defaultBranches("origin")[0])
	merge.Effect = action.Show(shell.Unmarked("merges " + what + " into " + merge.Ref.Branch))
}

func gitSubtree(c *call) {
	if c.operand(0) == "push" {
		c.pushRefspec(c.operand(1), c.operand(2), c.branch())
	}
}
