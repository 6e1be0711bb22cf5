package program

import (
	"cmp"
	"path"
	"strconv"
	"strings"

	"sayso/backend/action"
	"sayso/backend/analysis/shell"
	"sayso/backend/text/words"
)

// gitHookSettings are the settings whose value git runs, or that bring in others.
const gitHookSettings = "core.hookspath|core.fsmonitor|core.sshcommand|core.askpass|core.gitproxy|credential*.helper|filter.*|diff.external|diff.*.command|" +
	"diff.*.textconv|merge.*.driver|include.path|includeif.*|init.templatedir|gpg*.program|uploadpack.*"

// gitCommandSettings name the programs with which a person reads and edits.
const gitCommandSettings = "core.pager|core.editor|sequence.editor|pager.*"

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
		case f.name == "c" && fitsWord(key, gitCommandSettings) && isHarmlessCommand(value):
		case f.name == "c" && fitsWord(key, gitCommandSettings+"|"+gitHookSettings):
			c.is(altered)
			c.script("git's "+key, strings.TrimPrefix(value, "!"))
		case f.name == "c" && !fitsWord(key, harmlessGitSettings), f.name == "config-env", f.name == "exec-path", f.name == "git-dir":
			c.is(altered)
		}
	}
	if dir := c.state.Env("GIT_WORK_TREE"); dir != "" {
		c.enterDir(dir)
	} else if dir := c.state.Env("GIT_DIR"); dir != "" {
		c.enterDir(path.Dir(dir))
	}
	if c.has("ext-diff", "open-files-in-pager", "upload-pack", "receive-pack") {
		c.is(altered)
	}
	if dir, known := c.resolve("."); known && marksOf(c.run).Has(readOnly|localGit) && c.workspace.WorktreeOf(dir) == "" {
		// Git in another repository reads or changes that one.
		c.isNot(localGit)
		c.list(".")
	}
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
		unknownProgram(c)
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
	if c.write(action.Edit, c.values("file")...); len(operands) > 0 {
		c.setsGit(operands[0], strings.Join(operands[1:min(2, len(operands))], ""))
	}
}

// setsGit judges a lasting change to one of git's settings. An empty value takes the setting away.
func (c *call) setsGit(name, value string) {
	key := strings.ToLower(name)
	if value != "" {
		c.state = c.state.Plan(shell.WroteFile, plannedSetting(key), value)
	}
	if text, isShell := strings.CutPrefix(value, "!"); fitsWord(key, "alias.*|"+gitCommandSettings) {
		if c.isNot(localGit); isShell || fitsWord(key, gitCommandSettings) {
			c.script("git's "+key, text)
		}
	}
	switch {
	case c.inScratchRepo() && !c.has("global", "system"):
	case value == "" && key == "core.hookspath":
		c.does(harm*marks(action.ChangesGitHooks), "unsets git's "+name)
	case value != "" && fitsWord(key, gitHookSettings):
		c.does(harm*marks(action.ChangesGitHooks), "sets git's "+name+" to "+value)
	}
}
