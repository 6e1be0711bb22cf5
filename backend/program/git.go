package program

import (
	"cmp"
	"path"
	"strconv"
	"strings"

	"sayso/backend/action"
	"sayso/backend/shell"
	"sayso/backend/words"
	"sayso/backend/workspace"
)

const localGit = action.LocalGit

const (
	gitLogFlags = "output> S= G= L= n,max-count= O< author= committer= grep= since,after= until,before= format? pretty? date= skip= diff-filter= " +
		"ext-diff no-index name-only stat p,patch"
	gitRefFilters = "contains? no-contains? merged? no-merged? points-at= sort= format= l,list "
)

var gitPrograms = []program{{
	names: "git hub", style: ownFlags | abbreviates, is: installs, do: gitAlias,
	flags: "C= c= config-env= git-dir= work-tree= namespace= exec-path? P,no-pager p,paginate bare no-optional-locks literal-pathspecs no-replace-objects v,version",
	subs: []program{
		{names: "status", is: readOnly},
		{names: "diff", flags: gitLogFlags, is: readOnly, do: gitShow},
		{names: "log", flags: gitLogFlags, is: readOnly, do: gitShow},
		{names: "show", flags: gitLogFlags, is: readOnly, do: gitShow},
		{names: "add stage", flags: "f,force A,all u,update n,dry-run chmod= pathspec-from-file<", is: localGit, do: gitAdd},
		{
			names: "commit", is: localGit, do: nothing,
			flags: "m,message= F,file< C,reuse-message= c,reedit-message= t,template< author= date= fixup= squash= trailer= cleanup= S,gpg-sign? u? " +
				"n,no-verify a,all s,signoff e,edit amend no-edit allow-empty allow-empty-message",
		},
		{
			names: "push", is: plain, do: gitPush,
			flags: "f,force force-with-lease? force-if-includes d,delete mirror prune all,branches tags follow-tags n,dry-run u,set-upstream " +
				"o,push-option= repo= receive-pack,exec= no-verify",
		},
		{
			names: "checkout", do: gitCheckout,
			flags: "b= B= orphan= f,force ours theirs p,patch t,track? detach m,merge conflict= pathspec-from-file=",
		},
		{names: "switch", flags: "b,c,create= B,C,force-create= orphan= f,force,discard-changes d,detach t,track? conflict=", is: localGit, do: gitSwitch},
		{names: "restore", flags: "s,source= S,staged W,worktree ours theirs p,patch pathspec-from-file=", do: gitRestore},
		{names: "reset", flags: "hard soft mixed keep merge p,patch", do: gitReset},
		{names: "clean", flags: "f,force n,dry-run e,exclude=", is: action.ForceClean, do: nothing, rows: []row{{when: "--dry-run", is: readOnly}}},
		{
			names: "branch", do: gitBranch,
			flags: gitRefFilters + "d,delete D f,force m,move M c,copy C u,set-upstream-to= unset-upstream edit-description t,track? r,remotes a,all show-current",
		},
		{names: "tag", flags: gitRefFilters + "m,message= F,file< u,local-user= d,delete f,force a,annotate v,verify n?", is: localGit, do: gitTag},
		{
			names: "stash", flags: "m,message=", is: localGit, do: nothing,
			rows: []row{{when: "list|show", is: readOnly}, {when: "drop|clear", is: localGit, do: gitDropStash}},
		},
		{names: "rev-parse", is: readOnly, do: gitRevParse},
		{names: "symbolic-ref", flags: "d,delete m=", is: readOnly, do: gitSymbolicRef},
		{names: "ls-files", is: readOnly, do: gitListFiles},
		{
			names: "grep", is: readOnly, do: gitGrep,
			flags: "e,regexp= f,file< A= B= C= m,max-count= max-depth= O,open-files-in-pager? no-index untracked no-exclude-standard l,files-with-matches,name-only " +
				"L,files-without-match c,count q,quiet v,invert-match F,fixed-strings E,extended-regexp P,perl-regexp",
		},
		{names: "blame annotate", flags: "L= contents< ignore-rev= ignore-revs-file<", is: readOnly, do: gitShow},
		{names: "cat-file", is: readOnly, do: gitShow},
		{names: "whatchanged shortlog rev-list diff-tree diff-index diff-files range-diff cherry", flags: gitLogFlags, is: readOnly},
		{
			names: "ls-tree merge-base describe name-rev for-each-ref show-ref show-branch check-ignore check-attr check-ref-format count-objects " +
				"verify-commit verify-tag var version help",
			is: readOnly,
		},
		{names: "config", flags: "f,file= blob= type= default= get get-all get-regexp l,list unset unset-all e,edit global system", is: localGit, do: gitConfig},
		{
			names: "remote", is: localGit, do: gitRemote,
			rows: []row{{when: "get-url|show", is: readOnly}, {when: "update|prune"}},
		},
		{
			names: "reflog", flags: gitLogFlags + " n,dry-run", is: readOnly,
			rows: []row{{when: "expire|delete|drop", is: action.LosesCommits}},
		},
		{names: "worktree", subs: []program{
			{names: "list", is: readOnly},
			{names: "add", flags: "b= B= f,force d,detach reason=", is: localGit, do: gitAddWorktree},
			{names: "remove", flags: "f,force", is: localGit, do: nothing, rows: []row{{when: "--force", is: action.ForceWorktreeRemove, do: nothing}}},
			{names: "prune lock unlock move repair", is: localGit, do: nothing},
		}},
		{names: "rm", flags: "f,force r cached n,dry-run", is: localGit, do: gitRemove},
		{names: "mv", flags: "f,force", is: localGit, do: move},
		{names: "merge", flags: "m= F,file< s,strategy= X,strategy-option=", is: localGit, do: nothing},
		{names: "rebase", flags: "x,exec= onto= s,strategy= X,strategy-option= i,interactive", is: localGit, do: gitRebase},
		{names: "cherry-pick", is: localGit, do: nothing},
		{names: "revert", is: localGit, do: nothing},
		{names: "apply", is: localGit},
		{names: "am", is: localGit},
		{names: "notes rerere sparse-checkout update-index write-tree commit-tree mktree hash-object merge-file merge-tree format-patch fsck", is: localGit},
		{names: "fetch", flags: "upload-pack= depth= j,jobs=", do: nothing},
		{names: "pull", flags: "upload-pack= depth= r,rebase?", do: nothing},
		{names: "ls-remote lfs archive bundle maintenance repack pack-refs"},
		{names: "init", flags: "b,initial-branch= template= separate-git-dir=", is: localGit, do: gitInit},
		{names: "clone", flags: "b,branch= o,origin= depth= c,config= filter= reference= j,jobs= u,upload-pack= template=", do: gitClone},
		{names: "bisect", is: localGit, do: nothing, subs: []program{{names: "run", style: raw, do: startOwned}}},
		{names: "submodule", flags: "f,force", subs: []program{
			{names: "foreach", style: stops, do: gitForEach},
			{names: "status summary", is: readOnly},
			{names: "deinit update", rows: []row{{when: "--force", is: action.ForceCheckout}}},
		}},
		{names: "subtree", flags: "P,prefix= m,message=", do: gitSubtree},
		{names: "gc", flags: "prune?", is: localGit, rows: []row{{when: "--prune=now|all", is: action.LosesCommits}}},
		{names: "prune", flags: "n,dry-run", is: action.LosesCommits},
		{names: "filter-branch filter-repo", is: action.LosesCommits, do: nothing, rows: []row{{when: "--analyze"}}},
		{names: "update-ref", flags: "d m=", is: localGit, do: gitUpdateRef},
		{names: "read-tree", flags: "u reset", is: localGit, rows: []row{{when: "--reset -u", is: action.ResetHard}}},
		{names: "checkout-index", flags: "f,force a,all prefix=", rows: []row{{when: "--force !--prefix", is: action.ForceCheckout}}},
		{names: "credential credential-store credential-cache credential-osxkeychain credential-manager", rows: []row{
			{when: "fill|get", is: printsCredentials}, {when: "approve|reject|store|erase", is: changesCredentials},
		}},
	},
}}

// gitHookSettings are the settings whose value git runs, or that bring in others.
const gitHookSettings = "core.hookspath|core.fsmonitor|core.sshcommand|core.askpass|core.gitproxy|credential*.helper|filter.*|diff.external|diff.*.command|" +
	"diff.*.textconv|merge.*.driver|include.path|includeif.*|init.templatedir|gpg*.program|uploadpack.*"

// harmlessGitSettings can be given with -c without changing what runs.
const harmlessGitSettings = "color.*|core.quotepath|core.abbrev|core.autocrlf|user.*|advice.*|log.*|status.*|diff.renames|diff.noprefix|commit.gpgsign|init.defaultbranch|safe.directory"

// enterGit applies git's own flags, which stand before the subcommand.
func (c *call) enterGit() {
	for _, f := range c.flags {
		key, value, _ := strings.Cut(f.value, "=")
		switch key = strings.ToLower(key); {
		case f.level > 0:
		case f.name == "C", f.name == "work-tree":
			c.enterDir(f.value)
		case f.name == "git-dir" && path.Base(f.value) == ".git":
			c.enterDir(path.Dir(f.value))
		case f.name == "c" && fitsWord(key, "core.pager|core.editor|sequence.editor|pager.*") && isHarmlessCommand(value):
		case f.name == "c" && fitsWord(key, "core.pager|core.editor|sequence.editor|pager.*|"+gitHookSettings):
			c.is(action.Altered)
			c.script("git's "+key, strings.TrimPrefix(value, "!"))
		case f.name == "c" && !fitsWord(key, harmlessGitSettings), f.name == "config-env", f.name == "exec-path", f.name == "git-dir":
			c.is(action.Altered)
		}
	}
	if dir := c.state.Env("GIT_WORK_TREE"); dir != "" {
		c.enterDir(dir)
	} else if dir := c.state.Env("GIT_DIR"); dir != "" {
		c.enterDir(path.Dir(dir))
	}
	if c.has("ext-diff", "open-files-in-pager", "upload-pack", "receive-pack") {
		c.is(action.Altered)
	}
	if dir, known := c.resolve("."); known && c.run.Classes.Has(readOnly|localGit) && c.workspace.WorktreeOf(dir) == "" {
		// Git in another repository reads or changes that one.
		c.isNot(localGit)
		c.list(".")
	}
}

// repo is the repository that a git command works on. It is nil where that is not known.
func (c *call) repo() *workspace.Repo {
	dir, known := c.resolve(".")
	if !known || !c.workspace.IsDir(dir) {
		return nil
	}
	return c.workspace.RepoAt(dir)
}

// worktree names the place whose branch a switch changes, also where the call has only just made it.
func (c *call) worktree() string {
	if repo := c.repo(); repo != nil {
		return repo.Worktree
	}
	dir, _ := c.resolve(".")
	return dir
}

// branch is the branch that is checked out by now. It is "" for a detached head.
func (c *call) branch() string {
	if branch, switched := c.state.Branch(c.worktree()); switched {
		return branch
	}
	if repo := c.repo(); repo != nil {
		return repo.Branch()
	}
	return action.Hole
}

// inScratchRepo reports whether git works on a repository in temp, whose work nobody would miss.
func (c *call) inScratchRepo() bool {
	dir, known := c.resolve(".")
	return known && c.workspace.Place(dir).Has(action.InTemp)
}

// plannedSetting is the name under which a setting that the call makes is planned.
func plannedSetting(key string) string { return "/dev/git-config/" + strings.ToLower(key) }

// gitSettings returns the values of one of git's settings, with those that the call gives it last.
func (c *call) gitSettings(key string) []string {
	var values []string
	if c.Machine == nil {
		values = cmp.Or(c.repo(), c.workspace.NoRepo()).Config(key)
	}
	if value, written := c.sh.Content(c.state, plannedSetting(key)); written {
		values = append(values, value)
	}
	count, _ := strconv.Atoi(c.state.Env("GIT_CONFIG_COUNT"))
	for i := range min(count, maxGitSettings) {
		if strings.EqualFold(c.state.Env("GIT_CONFIG_KEY_"+strconv.Itoa(i)), key) {
			values = append(values, c.state.Env("GIT_CONFIG_VALUE_"+strconv.Itoa(i)))
		}
	}
	for _, f := range c.flags {
		if name, value, assigns := strings.Cut(f.value, "="); f.level == 0 && f.name == "c" && strings.EqualFold(name, key) {
			if !assigns {
				value = "true"
			}
			values = append(values, value)
		}
	}
	return values
}

const maxGitSettings = 100

func (c *call) gitSetting(key string) string {
	if values := c.gitSettings(key); len(values) > 0 {
		return values[len(values)-1]
	}
	return ""
}

// gitAlias follows a subcommand that git itself does not have.
func gitAlias(c *call) {
	name := c.operand(0)
	if name == "" {
		c.is(readOnly)
		return
	}
	at := 1
	for c.Argv[at] != name {
		at++
	}
	before, after := c.Argv[:at], c.Argv[at+1:]
	alias := c.gitSetting("alias." + name)
	text, isShell := strings.CutPrefix(alias, "!")
	expanded, err := words.Split(alias)
	c.isNot(installs)
	switch {
	case !action.Known(name + alias):
		c.Unreadable(c.Scope, "runs a git command that is not known beforehand")
	case alias == "":
		c.unknownProgram()
	case isShell || err != nil:
		c.is(wrapper)
		c.enterDir(c.worktree())
		c.spawn(c.inner(nil), text+" "+words.Join(after), append([]string{"sh"}, after...)...)
	default:
		c.is(wrapper)
		// The flags before the alias apply again, so they start from where the command did.
		c.state = c.State
		c.start(c.inner(append(append(append([]string{}, before...), expanded...), after...)))
	}
}

func gitConfig(c *call) {
	operands := c.operands
	if isAmong(c.operand(0), "set unset") {
		operands = operands[1:]
	}
	changes := len(operands) > 1 && c.operand(0) != "get" || c.operand(0) == "unset" ||
		c.has("unset", "unset-all", "edit", "remove-section", "rename-section") || c.operand(0) == "edit"
	if !changes || c.has("get", "get-all", "get-regexp", "get-urlmatch") {
		c.isNot(localGit)
		c.is(readOnly)
		c.read(c.value("file"))
		return
	}
	if c.has("global", "system", "file") {
		c.isNot(localGit)
	}
	if len(operands) < 2 {
		return
	}
	key, value := strings.ToLower(operands[0]), operands[1]
	c.state = c.state.Plan(shell.WroteFile, plannedSetting(key), value)
	if fitsWord(key, "alias.*|core.pager|core.editor|pager.*|sequence.editor") {
		c.isNot(localGit)
	}
	if fitsWord(key, gitHookSettings) && (!c.inScratchRepo() || c.has("global", "system")) {
		c.does(action.ChangesGitHooks, "sets git's "+operands[0]+" to "+value)
	}
}

func gitRemote(c *call) {
	if len(c.operands) == 0 {
		c.is(readOnly)
	}
}

func gitTag(c *call) {
	if len(c.operands) == 0 && !c.has("delete") || c.has("list", "verify", "contains", "merged", "points-at") && !c.has("delete", "force") {
		c.is(readOnly)
	}
}

func gitRevParse(c *call) {
	switch repo := c.repo(); strings.Join(c.Argv[len(c.Argv)-len(c.operands)-len(c.subFlags()):], " ") {
	case "--show-toplevel":
		if repo != nil {
			c.prints(repo.Worktree)
		}
	case "--git-dir", "--absolute-git-dir":
		if repo != nil {
			c.prints(repo.GitDir)
		}
	case "--git-common-dir":
		if repo != nil {
			c.prints(repo.CommonDir)
		}
	case "--abbrev-ref HEAD":
		c.prints(cmp.Or(c.branch(), "HEAD"))
	}
}

// subFlags returns the flags that follow the subcommand.
func (c *call) subFlags() []flag {
	for i, f := range c.flags {
		if f.level > 0 {
			return c.flags[i:]
		}
	}
	return nil
}

func gitSymbolicRef(c *call) {
	switch {
	case len(c.operands) > 1 || c.has("delete"):
		c.isNot(readOnly)
		c.switchTo(strings.TrimPrefix(c.operand(1), "refs/heads/"))
	case c.operand(0) == "HEAD" && c.has("short"):
		c.prints(c.branch())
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

func gitForEach(c *call) {
	c.isNot(installs)
	c.script("each submodule", strings.Join(c.operands, " "))
}

func gitInit(c *call) {
	if dir := c.operand(0); dir != "" {
		c.plan(shell.MadeFolder, dir, "")
	}
}

func gitClone(c *call) {
	dir := cmp.Or(c.operand(1), strings.TrimSuffix(path.Base(c.operand(0)), ".git"))
	c.touch(dir, touch{kind: action.Write, change: action.Edit, classes: action.NamesOnly})
	c.plan(shell.MadeFolder, dir, "")
}

func gitAddWorktree(c *call) {
	c.touch(c.operand(0), touch{kind: action.Write, change: action.Edit, classes: action.NamesOnly})
	c.plan(shell.MadeFolder, c.operand(0), "")
	if c.has("B") {
		c.movesBranch(c.value("B"), cmp.Or(c.operand(1), "HEAD"))
	}
	if dir, known := c.resolve(c.operand(0)); known {
		c.state = c.state.Plan(shell.SwitchedBranch, dir, cmp.Or(c.value("b", "B"), c.operand(1), path.Base(dir)))
	}
}
