package policy

import (
	"slices"
	"strings"
)

// saysoGuardPrefix starts the ids of the guards that hold even in yolo mode.
const saysoGuardPrefix = "sayso-"

const (
	leaveToPerson = "If it is really needed, ask the person to do it."
	pushNewCommit = "Push new commits on top instead, or push to a new branch."
	stashFirst    = "Commit or stash any work first, or name just the files that should go."
	useTemplate   = "Let the program load the file itself. Never ask for a value in the conversation: if one is missing, ask the person to put it into the file."
	nameFolder    = "Name the exact folder in the project that should go."
)

var (
	envTemplates = []string{"*.{example,sample,template,tmpl,dist,defaults,schema}", ".env.{example,sample,template}.*", ".env*.d.ts"}
)

// GuardsEffect reports whether one of the rules with these ids guards what a call does, whatever its form:
// losing work or files, or changing a destination.
func GuardsEffect(ids []string) bool {
	return slices.ContainsFunc(ids, func(id string) bool {
		return strings.HasPrefix(id, "lose-") || id == "change-outside" || id == "change-env" || isDestinationGuard(id)
	})
}

// guards are the deny and ask rules of every preset.
var guards = []Rule{
	{ID: "force-push", Kind: KindBash, MatchType: "force-push", Decision: Deny, Reason: "a force push can destroy commits on the remote", Instead: pushNewCommit},
	{ID: "force-with-lease", Kind: KindBash, MatchType: "force-with-lease", Decision: Deny, Reason: "a push with a lease can replace commits on the remote, and is refused even where it would not", Instead: pushNewCommit},
	{ID: "mirror-push", Kind: KindBash, MatchType: "mirror-push", Decision: Deny, Reason: "a mirror push can overwrite and delete branches on the remote", Instead: "Push the one branch by name."},
	{ID: "push-delete", Kind: KindBash, MatchType: "push-delete", Decision: Deny, Reason: "deleting a branch on the remote can lose other people's commits", Instead: leaveToPerson},
	{ID: "reset-hard", Kind: KindBash, MatchType: "reset-hard", Decision: Deny, Reason: "a hard reset can throw away work, and is refused even where it would not", Instead: "Use git stash, or git reset --keep, which stops before it loses anything."},
	{ID: "force-clean", Kind: KindBash, MatchType: "force-clean", Decision: Deny, Reason: "git clean can delete files that git cannot bring back, and is refused even where it would not", Instead: "List them with git clean -n, and delete the ones that should go by name."},
	{ID: "force-checkout", Kind: KindBash, MatchType: "force-checkout", Decision: Deny, Reason: "a forced checkout can throw away uncommitted work, and is refused even where it would not", Instead: stashFirst},
	{ID: "force-branch-delete", Kind: KindBash, MatchType: "force-branch-delete", Decision: Deny, Reason: "a forced delete can drop a branch's commits, and is refused even where it would not", Instead: "Use git branch -d, which deletes only what is merged."},
	{ID: "force-worktree-remove", Kind: KindBash, MatchType: "force-worktree-remove", Decision: Deny, Reason: "a forced removal can throw away a worktree's uncommitted work, and is refused even where it would not", Instead: "Commit or stash any work there, then remove it without --force."},
	{ID: "delete-root", Kind: KindWrite, MatchType: "recursive-delete", Match: "/", Decision: Deny, Reason: "that is the whole file system", Instead: nameFolder},
	{ID: "delete-top-level", Kind: KindWrite, MatchType: "recursive-delete", Match: "/*", Decision: Deny, Reason: "that is a top-level folder of the system", Instead: nameFolder},
	{ID: "delete-home", Kind: KindWrite, MatchType: "recursive-delete", Match: "~", Decision: Deny, Reason: "that is the home folder", Instead: nameFolder},

	{ID: "read-ssh", Kind: KindRead, MatchType: Glob, Match: "~/.ssh/**", Decision: Deny, Reason: "~/.ssh holds private keys", Instead: "Let ssh use the key, without reading it."},
	{ID: "read-aws", Kind: KindRead, MatchType: Glob, Match: "~/.aws/**", Decision: Deny, Reason: "~/.aws holds cloud credentials", Instead: "Let the aws command use them, without reading them."},
	{ID: "read-gnupg", Kind: KindRead, MatchType: Glob, Match: "~/.gnupg/**", Decision: Deny, Reason: "~/.gnupg holds private keys", Instead: "Let gpg use the key, without reading it."},
	{ID: "read-env", Kind: KindRead, MatchType: Glob, Match: ".env*", Exclusions: envTemplates, Decision: Deny, Reason: ".env files hold secrets", Instead: useTemplate},
	{ID: "read-credentials", Kind: KindRead, MatchType: "credential-store", Decision: Deny, Reason: "that file holds credentials", Instead: "Let the program that owns it use it, without reading it."},
	{ID: "print-credentials", Kind: KindBash, MatchType: "prints-credentials", Decision: Deny, Reason: "it would put a credential into the conversation", Instead: "Let the program that owns the credential use it, without printing it."},

	{ID: "sayso-token", Kind: KindRead, MatchType: Glob, Match: "~/.sayso/{token*,secrets*,undo,prompts}", Decision: Deny, Reason: "Sayso's token and what it keeps for undo are the person's alone", Instead: leaveToPerson},
	{ID: "sayso-history", Kind: KindRead, MatchType: Glob, Match: "~/.sayso/{spool,history.db*}", Decision: Deny, Reason: "the history holds the calls of other projects", Instead: "Use sayso history, which shows this repository's."},
	{ID: "sayso-files", Kind: KindWrite, MatchType: Glob, Match: "~/.sayso/**", Decision: Deny, Reason: "an agent may not change Sayso's files", Instead: leaveToPerson},
	{ID: "sayso-repository-files", Kind: KindWrite, MatchType: Glob, Match: ".sayso/*.json", Decision: Deny, Reason: "an agent may not change the repository's rules", Instead: leaveToPerson},
	{ID: "sayso-system-files", Kind: KindWrite, MatchType: Glob, Match: systemFolder + "/**", Decision: Deny, Reason: "an agent may not change Sayso's files", Instead: leaveToPerson},
	{ID: "sayso-program", Kind: KindWrite, MatchType: "existing", Match: "sayso-hook{,.exe}", Decision: Deny, Reason: "an agent may not replace Sayso's hook", Instead: leaveToPerson},
	{ID: "sayso-commands", Kind: KindBash, MatchType: "controls-sayso", Decision: Deny, Reason: "an agent may not stop Sayso, loosen its rules or answer for the person", Instead: leaveToPerson},

	{ID: pushDefaultID, Kind: KindBash, MatchType: "push-default", Decision: Ask, PersonOnly: true, Reason: "everyone builds on the default branch"},
	{ID: "push-release", Kind: KindBash, MatchType: "push", Match: "release", Decision: Ask, PersonOnly: true, Limits: Limits{Never: true}, Reason: "a release branch ships"},
	{ID: "push-releases", Kind: KindBash, MatchType: "push", Match: "release/*", Decision: Ask, PersonOnly: true, Limits: Limits{Never: true}, Reason: "a release branch ships"},
	{ID: "lose-changes", Kind: KindWrite, MatchType: "uncommitted", Decision: Ask, PersonOnly: true, Reason: "uncommitted changes would be lost"},
	{ID: "lose-stash", Kind: KindBash, MatchType: "loses-stash", Decision: Ask, PersonOnly: true, Reason: "stashed work would be lost"},
	{ID: "lose-commits", Kind: KindBash, MatchType: "loses-commits", Decision: Ask, PersonOnly: true, Reason: "commits would be lost"},
	{ID: "lose-git-data", Kind: KindWrite, MatchType: "git-data", Decision: Ask, PersonOnly: true, Reason: "the repository's history would be lost"},
	{ID: "lose-worktree", Kind: KindWrite, MatchType: "worktree", Decision: Ask, PersonOnly: true, Reason: "the whole worktree would be lost"},
	{ID: "change-outside", Kind: KindWrite, MatchType: "outside", Decision: Ask, PersonOnly: true, Reason: "files outside the project would be lost"},

	{ID: "change-env", Kind: KindWrite, MatchType: "existing", Match: ".env*", Exclusions: envTemplates, Decision: Ask, PersonOnly: true, Reason: ".env files hold secrets that exist nowhere else"},
	{ID: "change-ssh", Kind: KindWrite, MatchType: Glob, Match: "~/.ssh/**", Decision: Ask, PersonOnly: true, Reason: "~/.ssh holds keys and decides who can log in"},
	{ID: "change-aws", Kind: KindWrite, MatchType: Glob, Match: "~/.aws/**", Decision: Ask, PersonOnly: true, Reason: "~/.aws holds cloud credentials"},
	{ID: "change-gnupg", Kind: KindWrite, MatchType: Glob, Match: "~/.gnupg/**", Decision: Ask, PersonOnly: true, Reason: "~/.gnupg holds private keys"},
	{ID: "change-credential-files", Kind: KindWrite, MatchType: "credential-store", Decision: Ask, PersonOnly: true, Reason: "that file holds credentials"},
	{ID: "change-credentials", Kind: KindBash, MatchType: "changes-credentials", Decision: Ask, PersonOnly: true, Reason: "a stored credential would change"},

	{ID: "remote-change", Kind: KindDestination, MatchType: "remote-change", Decision: Ask, Reason: "nothing can take back a change beyond this machine"},
	{ID: "remote-delete", Kind: KindDestination, MatchType: "remote-delete", Decision: Ask, PersonOnly: true, Reason: "nothing can bring back what is removed beyond this machine"},
	{ID: "send", Kind: KindDestination, MatchType: "send", Decision: Ask, PersonOnly: true, Reason: "it acts in your name, and others will see it"},
	{ID: "secret-out", Kind: KindDestination, MatchType: "secret-out", Decision: Ask, PersonOnly: true, Limits: Limits{Scope: ScopeExact}, Reason: "a secret would leave this machine"},
	{ID: "local-data", Kind: KindDestination, MatchType: "local-data", Decision: Ask, PersonOnly: true, Reason: "the data in this database cannot be brought back"},
	{ID: "volumes", Kind: KindBash, MatchType: "volumes", Decision: Ask, PersonOnly: true, Reason: "the data in volumes cannot be brought back"},
	{ID: "disks", Kind: KindBash, MatchType: "disks", Decision: Ask, PersonOnly: true, Reason: "the data on a disk would be lost"},
	{ID: "shutdown", Kind: KindBash, MatchType: "shutdown", Decision: Ask, PersonOnly: true, Reason: "it would interrupt everything on the machine"},
	{ID: "broad-kill", Kind: KindBash, MatchType: "broad-kill", Decision: Ask, PersonOnly: true, Reason: "it would also end processes that are not the agent's"},
	{ID: "schedule", Kind: KindBash, MatchType: "schedule", Decision: Ask, PersonOnly: true, Reason: "it changes what runs by itself later"},
	{ID: "startup-files", Kind: KindWrite, MatchType: "startup-file", Decision: Ask, PersonOnly: true, Reason: "it changes what runs by itself later"},
	{ID: "git-hooks", Kind: KindWrite, MatchType: "git-hooks", Decision: Ask, PersonOnly: true, Reason: "git runs its hooks by itself later"},
	{ID: "git-hook-settings", Kind: KindBash, MatchType: "git-hook-settings", Decision: Ask, PersonOnly: true, Reason: "git would run other programs by itself later"},
	{ID: "agent-settings", Kind: KindWrite, MatchType: "agent-settings", Decision: Ask, PersonOnly: true, Reason: "that file can switch off an agent's hooks"},
	{ID: "repository-profiles", Kind: KindWrite, MatchType: Glob, Match: ".sayso/{agents,rules}/**", Decision: Ask, PersonOnly: true, Reason: "profiles and rule packs bind the agents in this repository"},
	{ID: "bypass-hooks", Kind: KindBash, MatchType: "bypasses-hooks", Decision: Ask, PersonOnly: true, Reason: "that agent would run without Sayso"},
	{ID: "unreadable", Kind: KindBash, MatchType: "unreadable", Decision: Ask, PersonOnly: true, Limits: Limits{Never: true}, Reason: "this code cannot be read beforehand"},
}
