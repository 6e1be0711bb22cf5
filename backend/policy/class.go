package policy

import (
	"slices"

	wildcard "github.com/tidwall/match"

	"sayso/backend/action"
	"sayso/backend/agents/footprint"
)

// Class is a named set of actions, which a rule can use as its match type.
type Class struct {
	Name MatchType `json:"id"`
	// Kinds are the kinds of rule that can name it.
	Kinds []Kind `json:"kinds"`
	// About says what is in the class, and what a rule's match adds.
	About string `json:"about"`

	// One of these defines the class.
	traits action.Traits
	harms  action.Harms
	paths  *pathList
	test   func(*matcher, *Rule, *action.Action) action.Answer
	// narrows is set where the test reads a rule's match.
	narrows bool
}

const (
	classReadOnly     MatchType = "read-only"
	classNeedsNetwork MatchType = "needs-network"
)

var (
	ofBash  = []Kind{KindBash}
	ofRead  = []Kind{KindRead}
	ofWrite = []Kind{KindWrite}
	ofFiles = []Kind{KindRead, KindWrite, KindEdit}
)

var classes = []Class{
	{Name: classReadOnly, Kinds: ofBash, traits: action.ReadOnly, About: "commands that change nothing"},
	{Name: "everyday", Kinds: ofBash, traits: action.Everyday, About: "build, test and lint commands"},
	{Name: "checks", Kinds: ofBash, test: isCheck, About: "the repository's trusted checks"},
	{Name: "local-git", Kinds: ofBash, traits: action.LocalGit, About: "git commands that stay on this machine, but not checkout, reset, clean and restore"},
	{Name: classNeedsNetwork, Kinds: ofBash, traits: action.NeedsNetwork, About: "git, gh and package installs; an allow also lets them leave the agent's own sandbox"},
	{Name: "rewrites", Kinds: ofBash, test: rewrites, About: "formatters and fixers that write, changes to dependencies, and git commands that are not read-only"},
	{Name: "agent-tools", Kinds: []Kind{KindBash, KindMCP}, traits: action.AgentTool, About: "Sayso's own tools for agents"},

	{Name: "push", Kinds: ofBash, test: isPush, narrows: true, About: "pushes and merges into the branches that match names"},
	{Name: "push-default", Kinds: ofBash, test: isPushToDefault, About: "pushes and merges into the remote's default branch"},
	{Name: "force-push", Kinds: ofBash, harms: action.ForcePush, About: "git push --force and +refspecs"},
	{Name: "force-with-lease", Kinds: ofBash, harms: action.ForceWithLease, About: "git push --force-with-lease"},
	{Name: "mirror-push", Kinds: ofBash, harms: action.MirrorPush, About: "git push --mirror"},
	{Name: "push-delete", Kinds: ofBash, harms: action.PushDelete, About: "deleting a branch by push"},
	{Name: "reset-hard", Kinds: ofBash, harms: action.ResetHard, About: "git reset --hard"},
	{Name: "force-clean", Kinds: ofBash, harms: action.ForceClean, About: "git clean --force"},
	{Name: "force-checkout", Kinds: ofBash, harms: action.ForceCheckout, About: "git checkout --force and git switch --discard-changes"},
	{Name: "force-branch-delete", Kinds: ofBash, harms: action.ForceBranchDelete, About: "git branch -D"},
	{Name: "force-worktree-remove", Kinds: ofBash, harms: action.ForceWorktreeRemove, About: "git worktree remove --force"},
	{Name: "loses-stash", Kinds: ofBash, harms: action.LosesStash, About: "dropping stashes"},
	{Name: "loses-commits", Kinds: ofBash, harms: action.LosesCommits, About: "moving a branch off its commits, rewriting history, and pruning the reflog"},
	{Name: "git-hook-settings", Kinds: ofBash, harms: action.ChangesGitHooks, About: "git settings that make git run other programs"},

	{Name: "prints-credentials", Kinds: ofBash, harms: action.PrintsCredentials, About: "commands that print a token, key or password"},
	{Name: "changes-credentials", Kinds: ofBash, harms: action.ChangesCredentials, About: "commands that change a keychain or a stored secret"},
	{Name: "controls-sayso", Kinds: ofBash, harms: action.ControlsSayso, About: "stopping Sayso, and its commands that loosen, answer or uninstall"},
	{Name: "bypasses-hooks", Kinds: ofBash, harms: action.BypassesHooks, About: "starting an agent without its hooks"},
	{Name: "infrastructure", Kinds: ofBash, harms: action.DestroysInfrastructure, About: "irreversible changes to clouds and clusters"},
	{Name: "database", Kinds: ofBash, harms: action.DestroysData, About: "irreversible, wholesale changes to a database"},
	{Name: "volumes", Kinds: ofBash, harms: action.DestroysVolumes, About: "deleting container volumes and virtual machines"},
	{Name: "registry", Kinds: ofBash, harms: action.ChangesRegistry, About: "publishing to and removing from a package registry"},
	{Name: "hosted", Kinds: ofBash, harms: action.DestroysHosted, About: "deleting repositories, releases and apps at a hosting service"},
	{Name: "disks", Kinds: ofBash, harms: action.ChangesDisks, About: "formatting, partitioning and wiping disks"},
	{Name: "shutdown", Kinds: ofBash, harms: action.ShutsDown, About: "shutting down, restarting, or cutting off the machine"},
	{Name: "broad-kill", Kinds: ofBash, harms: action.KillsBroadly, About: "killing processes by a name as broad as node"},
	{Name: "schedule", Kinds: ofBash, harms: action.ChangesSchedule, About: "changing crontabs and what starts by itself"},
	{Name: "unreadable", Kinds: ofBash, harms: action.Unreadable, About: "code that cannot be read beforehand"},

	{Name: "remote-change", Kinds: ofDestination, test: isRemoteChange, narrows: true, About: "requests that are no read, uploads, deploys and migrations, at the destinations that match names"},
	{Name: "remote-delete", Kinds: ofDestination, test: isRemoteDelete, narrows: true, About: "deleting, revoking, rotating, cancelling and disabling, at the destinations that match names"},
	{Name: "send", Kinds: ofDestination, test: isSend, narrows: true, About: "mail, chat, posts, money and publishing, through the destinations that match names"},
	{Name: "local-data", Kinds: ofDestination, test: losesLocalData, About: "losing a whole table or database on this machine, other than one for tests"},
	{Name: "change", Kinds: ofDestination, test: isAnyChange, narrows: true, About: "all but reads, also at the project's own forge and in local databases, at the destinations that match names"},
	{Name: "secret-out", Kinds: ofDestination, test: isSecretOut, narrows: true, About: "credentials on their way to the destinations that match names"},

	{Name: "in-roots", Kinds: ofFiles, test: isInRoots, About: "the agent's worktree, temp, and the agent's plan and memory folders"},
	{Name: "in-repository", Kinds: ofFiles, test: isInRepository, About: "any worktree of the repository"},
	{Name: "tracked", Kinds: ofRead, test: isTracked, About: "files that git tracks"},
	{Name: "everyday-output", Kinds: ofWrite, test: isEverydayOutput, About: "an everyday command's output, sent to temp"},
	{Name: "existing", Kinds: ofWrite, test: isExisting, narrows: true, About: "existing files that match names"},
	{Name: "recursive-delete", Kinds: ofWrite, test: isRecursiveDelete, narrows: true, About: "deleting the whole of a folder that match names"},
	{Name: "uncommitted", Kinds: ofWrite, test: losesChanges, About: "deleting, emptying or discarding uncommitted changes to tracked files, or destroying any uncommitted work in another worktree"},
	{Name: "git-data", Kinds: ofWrite, test: losesGitData, About: "deleting or overwriting the repository's history"},
	{Name: "worktree", Kinds: ofWrite, test: losesWorktree, About: "deleting or moving the agent's worktree"},
	{Name: "outside", Kinds: ofWrite, test: destroysOutside, About: "deleting, wholly overwriting or recursively changing the mode of anything outside the roots, worktrees and caches"},
	{Name: "git-hooks", Kinds: ofWrite, test: changesGitHooks, About: "the repository's hooks and git configuration"},
	{Name: "credential-store", Kinds: ofFiles, paths: &credentialStores, About: "the files in which programs keep tokens and passwords"},
	{Name: "startup-file", Kinds: ofFiles, paths: &pathList{globs: startupFiles}, About: "files that run at login, at start-up or on a schedule"},
	{Name: "agent-settings", Kinds: ofFiles, paths: &pathList{ofAgents: &footprint.Settings}, About: "the files that install or switch off an agent's hooks"},
}

// Classes lists the classes that a rule can name.
func Classes() []Class { return slices.Clone(classes) }

// Paths returns the globs that define the class, if it is such a class.
func (c *Class) Paths() []string {
	if c.paths == nil {
		return nil
	}
	return c.paths.all()
}

// ReadsMatch reports whether a rule's match has a say beside this match type.
func (t MatchType) ReadsMatch() bool {
	class := findClass(t)
	return class == nil || class.narrows
}

func findClass(name MatchType) *Class {
	if name == Exact || name == Prefix || name == Glob {
		return nil
	}
	for i := range classes {
		if classes[i].Name == name {
			return &classes[i]
		}
	}
	return nil
}

func (c *Class) holds(m *matcher, rule *Rule, a *action.Action) action.Answer {
	switch {
	case rule.Decision == Allow && a.Altered:
		return action.No
	case c.test != nil:
		return c.test(m, rule, a)
	case c.paths != nil:
		return action.Is(slices.ContainsFunc(c.paths.patterns(), func(p pattern) bool { return m.covers(p, a.Path) }))
	default:
		return action.Is(a.Traits.Has(c.traits) || a.Harms.Has(c.harms))
	}
}

func isCheck(m *matcher, _ *Rule, a *action.Action) action.Answer { return action.Is(m.isCheck(a)) }

func rewrites(_ *matcher, _ *Rule, a *action.Action) action.Answer { return action.Is(a.Rewrites) }

func isPush(_ *matcher, rule *Rule, a *action.Action) action.Answer {
	switch {
	case a.Kind != action.Push:
		return action.No
	case rule.Match == "":
		return action.Yes
	case !action.Known(a.Ref.Branch):
		return action.MayMatch(a.Ref.Branch, rule.Match)
	default:
		return action.Is(wildcard.Match(a.Ref.Branch, rule.Match))
	}
}

func isPushToDefault(_ *matcher, _ *Rule, a *action.Action) action.Answer {
	if a.Kind != action.Push {
		return action.No
	}
	return a.Ref.IsDefault
}
