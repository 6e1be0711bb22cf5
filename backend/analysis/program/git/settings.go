package git

import (
	"cmp"
	"path"
	"slices"
	"strconv"
	"strings"

	"sayso/backend/action"
	"sayso/backend/analysis/program"
	"sayso/backend/analysis/word"
	"sayso/backend/text/words"
)

// hookSettings are the settings whose value git runs, or that bring in others.
const hookSettings = "core.hookspath|core.fsmonitor|core.sshcommand|core.askpass|core.gitproxy|credential*.helper|filter.*|" +
	"diff.external|diff.*.command|diff.*.textconv|merge.*.driver|include.path|includeif.*|init.templatedir|" +
	"gpg*.program|uploadpack.*"

// commandSettings name the programs with which a person reads and edits.
const commandSettings = "core.pager|core.editor|sequence.editor|pager.*"

// harmlessSettings can be given with -c without changing what runs.
const harmlessSettings = "color.*|core.quotepath|core.abbrev|core.autocrlf|user.*|advice.*|log.*|status.*|diff.renames|diff.noprefix|" +
	"commit.gpgsign|init.defaultbranch|safe.directory"

// applyOwnFlags applies the flags that stand before the subcommand, and the variables that stand in for them.
func applyOwnFlags(c *program.Call) {
	for _, f := range c.Flags {
		switch {
		case f.Level > 0:
		case f.Name == "C", f.Name == "work-tree":
			c.Env().EnterDir(f.Value)
		case f.Name == "git-dir" && path.Base(f.Value.Text()) == ".git":
			c.Env().EnterDir(f.Value.Map(path.Dir))
		case f.Name == "c":
			setForOneCommand(c, f.Value)
		case f.Name == "config-env", f.Name == "exec-path", f.Name == "git-dir":
			c.MarkAltered()
		}
	}
	if dir := c.Env().Assigned("GIT_WORK_TREE"); !dir.IsEmpty() {
		c.Env().EnterDir(dir)
	} else if dir := c.Env().Assigned("GIT_DIR"); !dir.IsEmpty() {
		c.Env().EnterDir(dir.Map(path.Dir))
	}
	if c.Has("ext-diff", "open-files-in-pager", "upload-pack", "receive-pack") {
		c.MarkAltered()
	}
	here := word.Of(".")
	if dir, known := c.Disk().Resolve(here); known && c.Is(action.ReadOnly|action.LocalGit) && c.Workspace().WorktreeOf(dir) == "" {
		// Git in another repository reads or changes that one.
		c.Unmark(action.LocalGit)
		c.List(here)
	}
}

// ownFlag returns the value of a flag that stands before the subcommand.
func ownFlag(c *program.Call, name string) word.Word {
	for _, f := range slices.Backward(c.Flags) {
		if f.Level == 0 && f.Name == name {
			return f.Value
		}
	}
	return word.Word{}
}

// setForOneCommand follows "git -c key=value".
func setForOneCommand(c *program.Call, assignment word.Word) {
	name, value, _ := assignment.Cut("=")
	switch key := strings.ToLower(name.Text()); {
	case word.Fits(key, commandSettings) && program.IsHarmlessCommand(value):
	case word.Fits(key, commandSettings+"|"+hookSettings):
		c.MarkAltered()
		c.Scripts().Run("git's "+key, value.TrimPrefix("!"))
	case !word.Fits(key, harmlessSettings):
		c.MarkAltered()
	}
}

// maxSettingVariables bounds GIT_CONFIG_COUNT.
const maxSettingVariables = 100

// settings returns the values of one of git's settings, with those that the call gives it last.
func settings(c *program.Call, key string) []string {
	var values []string
	if c.Machine() == nil {
		values = cmp.Or(repository(c), c.Workspace().NoRepo()).Config(key)
	}
	if value, isSet := c.Plan().Git().Setting(key); isSet {
		values = append(values, value)
	}
	count, _ := strconv.Atoi(c.Env().Assigned("GIT_CONFIG_COUNT").Text())
	for i := range min(count, maxSettingVariables) {
		if strings.EqualFold(c.Env().Assigned("GIT_CONFIG_KEY_"+strconv.Itoa(i)).Text(), key) {
			values = append(values, c.Env().Assigned("GIT_CONFIG_VALUE_"+strconv.Itoa(i)).Text())
		}
	}
	for _, f := range c.Flags {
		if name, value, assigns := strings.Cut(f.Value.Text(), "="); f.Level == 0 && f.Name == "c" && strings.EqualFold(name, key) {
			if !assigns {
				value = "true"
			}
			values = append(values, value)
		}
	}
	return values
}

func setting(c *program.Call, key string) string {
	if values := settings(c, key); len(values) > 0 {
		return values[len(values)-1]
	}
	return ""
}

// runAlias follows a subcommand that git itself does not have.
func runAlias(c *program.Call) {
	name := c.Operand(0)
	if name.IsEmpty() {
		c.MarkAs(action.ReadOnly)
		return
	}
	at := 1 + slices.IndexFunc(c.Argv[1:], name.Equal)
	before, after := c.Argv[:at], c.Argv[at+1:]
	alias := setting(c, "alias."+name.Text())
	text, isShell := strings.CutPrefix(alias, "!")
	expanded, err := words.Split(alias)
	c.Unmark(action.NeedsNetwork)
	switch {
	case !name.IsKnown() || !action.Known(alias):
		c.Unreadable("runs a git command that is not known beforehand")
	case alias == "":
		c.TreatAs(program.MayBeAnything, c.Operands)
	case isShell || err != nil:
		c.MarkAs(action.Wrapper)
		c.Env().EnterDir(word.Of(worktree(c)))
		c.Spawn(c.Child(nil), word.Concat(word.Of(text+" "), word.Quote(after)), word.Prepend("sh", after)...)
	default:
		c.MarkAs(action.Wrapper)
		c.Env().LeaveDir() // the flags before the alias apply again
		c.Start(c.Child(slices.Concat(before, word.List(expanded...), after)))
	}
}

func configure(c *program.Call) {
	verb, operands := c.Operand(0), c.Operands
	if verb.Fits("set|unset") {
		operands = operands[1:]
	}
	changes := len(operands) > 1 && !verb.Is("get") || verb.Fits("unset|edit") ||
		c.Has("unset", "unset-all", "edit", "remove-section", "rename-section")
	if !changes || c.Has("get", "get-all", "get-regexp", "get-urlmatch") {
		c.Unmark(action.LocalGit)
		c.MarkAs(action.ReadOnly)
		c.Read(c.Value("file"))
		return
	}
	if c.Has("global", "system", "file") {
		c.Unmark(action.LocalGit)
	}
	c.Write(action.Edit, c.Values("file")...)
	switch len(operands) {
	case 0:
	case 1:
		changeSetting(c, operands[0].Text(), word.Word{})
	default:
		changeSetting(c, operands[0].Text(), operands[1])
	}
}

// changeSetting judges a lasting change to one of git's settings. An empty value takes the setting away.
func changeSetting(c *program.Call, name string, value word.Word) {
	key := strings.ToLower(name)
	if !value.IsEmpty() {
		c.Plan().NoteGit(c.Plan().Git().WithSetting(key, value.Text()))
	}
	if word.Fits(key, "alias.*|"+commandSettings) {
		c.Unmark(action.LocalGit)
		if text, isShell := value.CutPrefix("!"); isShell || word.Fits(key, commandSettings) {
			c.Scripts().Run("git's "+key, text)
		}
	}
	switch {
	case inScratchRepo(c) && !c.Has("global", "system"):
	case value.IsEmpty() && key == "core.hookspath":
		c.HarmBy(action.ChangesGitHooks, "unsets git's "+name)
	case !value.IsEmpty() && word.Fits(key, hookSettings):
		c.HarmBy(action.ChangesGitHooks, "sets git's "+name+" to "+value.Text())
	}
}
