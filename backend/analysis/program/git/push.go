package git

import (
	"cmp"
	"strings"

	"sayso/backend/action"
	"sayso/backend/analysis/command"
	"sayso/backend/analysis/program"
	"sayso/backend/analysis/program/reach"
	"sayso/backend/analysis/word"
)

func push(c *program.Call) {
	if c.Has("dry-run") && !c.Has("no-dry-run") {
		c.Unmark(action.Plain)
		return
	}
	branch := Branch(c)
	remote := c.Operand(0).Or(c.Value("repo")).Text()
	if remote == "" {
		remote = cmp.Or(setting(c, "branch."+branch+".pushRemote"), setting(c, "remote.pushDefault"),
			setting(c, "branch."+branch+".remote"), "origin")
	}
	defer reachRemote(c, remote)
	mirrors := c.Has("mirror") || len(c.Operands) < 2 && setting(c, "remote."+remote+".mirror") == "true"
	for _, form := range []struct {
		given bool
		harm  action.Harms
	}{
		{c.Has("force"), action.ForcePush}, {c.Has("force-with-lease"), action.ForceWithLease},
		{mirrors, action.MirrorPush}, {c.Has("prune"), action.PushDelete},
	} {
		if form.given {
			c.Harm(form.harm)
		}
	}
	refspecs := word.Texts(c.OperandsFrom(1))
	switch {
	case c.Has("all") || mirrors:
		refspecs = []string{":"}
	case remote == action.Hole && len(refspecs) == 0:
		refspecs = []string{action.Hole} // one unknown word may hold both the remote and the branch
	case len(refspecs) == 0 && c.Has("tags"):
		refspecs = []string{"refs/tags/*"}
	case len(refspecs) == 0:
		refspecs = defaultRefspecs(c, remote, branch)
	}
	for _, refspec := range refspecs {
		pushRefspec(c, remote, refspec, branch)
	}
}

func defaultRefspecs(c *program.Call, remote, branch string) []string {
	if configured := settings(c, "remote."+remote+".push"); len(configured) > 0 {
		return configured
	}
	if setting(c, "push.default") == "matching" {
		return []string{":"}
	}
	return []string{cmp.Or(branch, "HEAD")}
}

func pushRefspec(c *program.Call, remote, refspec, current string) {
	refspec, forced := strings.CutPrefix(refspec, "+")
	if forced {
		c.Harm(action.ForcePush)
	}
	source, destination, mapped := strings.Cut(refspec, ":")
	switch {
	case refspec == ":" || strings.Contains(source, "*") && !strings.HasPrefix(source, "refs/tags/"):
		pushAll(c, remote, cmp.Or(destination, "*"))
		return
	case c.Has("delete") || source == "":
		deleteByPush(c, cmp.Or(destination, source))
	case source == "HEAD" || source == "@":
		source = cmp.Or(current, "HEAD")
	}
	// With push.default set to upstream, a branch that is named alone goes where it was branched from.
	if !mapped && refspec != "HEAD" && word.IsAmong(setting(c, "push.default"), "upstream tracking") {
		destination = setting(c, "branch."+source+".merge")
	}
	pushBranch(c, remote, source, cmp.Or(destination, source))
}

// pushBranch is Push for git's own, whose commits are known.
func pushBranch(c *program.Call, remote, source, destination string) {
	ref, tip := Push(c, remote, source, destination).Ref, command.Tip{}
	if source != "" && !c.Has("delete") {
		tip = tipOf(c, source)
	}
	ref.Base, ref.Merged, ref.NewCommits = tip.Base, strings.Join(tip.Merged, " "), len(tip.New)
	if c.Has("force-with-lease") && tip.Base != "" {
		judgeLease(c, ref, tip)
	}
	if !strings.HasPrefix(ref.Branch, "refs/") {
		setTip(c, remotePrefix+remote+"/"+ref.Branch, tip)
	}
}

func deleteByPush(c *program.Call, ref string) {
	repo := repository(c)
	isTag := strings.HasPrefix(ref, "refs/tags/") || repo != nil && repo.Commit("refs/tags/"+ref) != ""
	if isTag {
		c.HarmBy(action.DestroysHosted, "deletes the tag "+strings.TrimPrefix(ref, "refs/tags/")+" on the remote")
	} else {
		c.Harm(action.PushDelete)
	}
}

func pushAll(c *program.Call, remote, form string) {
	branches := []string{action.Hole}
	if repo := repository(c); repo != nil {
		if listed, err := repo.Branches(); err == nil {
			branches = listed
		}
	}
	for _, branch := range branches {
		pushBranch(c, remote, branch, strings.Replace(form, "*", branch, 1))
	}
}

// reachRemote adds where a push lands. The rules about branches judge one to the project's own repository.
func reachRemote(c *program.Call, remote string) {
	f := reach.Finder(c)
	to, isConfigured := f.Remote(remote)
	url := reach.Switched(c, "git remote "+remote)
	if url == "" && !isConfigured && strings.Contains(remote, ":") {
		url = remote
	}
	if url != "" {
		to = f.Repository(url, ".")
	} else if !isConfigured {
		to = action.Destination{Kind: action.Repository, Name: remote}
	}
	contact := action.Contact{To: to, Effect: action.Routine, Does: "pushes commits"}
	switch {
	case c.Actions()[0].Harms.Has(action.DestroysHosted):
		contact.Effect, contact.Does = action.Deletes, "deletes a tag"
	case !f.IsOwn(to):
		contact.Effect = action.Sends
	}
	reach.Add(c, contact)
}

// notesRemote keeps the URL that the call gives a remote, for a push that follows.
func notesRemote(c *program.Call) {
	reach.Switch(c, "git remote "+c.Operand(1).Text(), reach.Expand(c, c.LastOperand()))
}

// Push adds an update of a branch on a remote.
func Push(c *program.Call, remote, source, destination string) *action.Action {
	branch := strings.TrimPrefix(strings.TrimPrefix(destination, "refs/heads/"), "heads/")
	ref := &action.Ref{Remote: remote, Source: source, Branch: branch}
	for _, name := range DefaultBranches(c, remote) {
		ref.IsDefault = max(ref.IsDefault, word.Of(branch).Names(name))
	}
	return c.Add(action.Action{Kind: action.Push, Ref: ref, Dir: worktree(c)})
}

// DefaultBranches returns the remote's default branch, or the usual names for one where git has not recorded it.
func DefaultBranches(c *program.Call, remote string) []string {
	repo := repository(c)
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

// MergeIntoDefault adds a merge at a forge. Its base is not known here, and is nearly always the default branch.
func MergeIntoDefault(c *program.Call, what string) {
	merge := Push(c, "origin", what, DefaultBranches(c, "origin")[0])
	merge.Effect = action.Show("merges " + what + " into " + merge.Ref.Branch)
}

func pushSubtree(c *program.Call) {
	pushRefspec(c, c.Operand(1).Text(), c.Operand(2).Text(), Branch(c))
}
