package program

import (
	"path"
	"slices"
	"strings"

	"sayso/backend/action"
	"sayso/backend/analysis/cmdline"
	"sayso/backend/analysis/command"
	"sayso/backend/analysis/word"
)

// applyEntry follows a command by what its table says.
func (c *Call) applyEntry() {
	entry := c.Entry()
	if c.asksForHelp() {
		c.MarkAs(action.ReadOnly)
		return
	}
	row := entry.ownRow()
	if entry.hasVerbs() && row.isBare() && c.Operand(0).IsUnknown() && !c.IsAmbiguous() {
		c.Unreadable("runs a " + c.Argv[0].Text() + " command that is not known beforehand")
	}
	if found := entry.RowFor(c.Line); found != nil {
		row = *found
	}
	if c.IsDryRun() {
		row.Harms &= action.ControlsSayso
	}
	c.MarkAs(row.Traits)
	c.Harm(row.Harms)
	c.secrets.issues = row.Harms.Has(action.PrintsCredentials)
	for _, level := range c.chain {
		c.MarkAs(level.(*Entry).Traits & action.NeedsNetwork)
	}

	c.row = row
	if prepare := c.Program().Prepare; prepare != nil {
		prepare(c)
	}
	if dir := c.Value("chdir"); !dir.IsEmpty() {
		c.Env().EnterDir(dir)
	}
	c.applyRow(&row)
	c.applyFlags()
	c.analyzer.catalog.Finish(c)
	c.applyOtherReadings()
	if c.Is(action.Everyday) && !c.IsInScript() && !entry.Habits.Has(OnlyReadsOutside) && slices.ContainsFunc(c.Argv[1:], c.leadsOutside) {
		c.Unmark(action.Everyday)
	}
}

func (e *Entry) hasVerbs() bool { return len(e.Subs)+len(e.Rows) > 0 }

func (c *Call) applyRow(row *Row) {
	if row.isBare() && !row.Traits.Has(action.ReadOnly|action.Plain) {
		c.ReadNamedFiles()
	}
	c.TreatAs(row.Operands, c.OperandsFrom(int(row.Skip)))
	c.Stdout().Produce(row.Output)
	c.printFolder(row.Folder)
	if row.Handler != nil {
		row.Handler(c)
	}
}

// applyFlags adds the files and commands that the declared flags name.
func (c *Call) applyFlags() {
	for _, f := range c.Flags {
		switch {
		case f.Takes == cmdline.InputFile && !f.Value.Is("-"):
			access := Reading(nil)
			access.IsSetting = true
			c.Touch(f.Value, access)
		case f.Takes == cmdline.ShellCommand && !IsHarmlessCommand(f.Value):
			c.Unmark(action.ReadOnly)
			c.Scripts().Run("the value of --"+f.Name, f.Value)
		case f.Takes == cmdline.OutputFile && !f.Value.Is("-"):
			c.Touch(f.Value, Writing(action.Overwrite, command.UnknownStream))
		}
	}
}

// systemFolders hold installed programs and libraries, which a build reads and cannot write.
const systemFolders = "/usr/*|/opt/*|/nix/*|/Library/*|/Applications/*"

// leadsOutside reports whether an argument names a place outside the project, where a build or a test may write too.
func (c *Call) leadsOutside(arg word.Word) bool {
	arg = arg.From(strings.IndexByte(arg.Text(), '=') + 1)
	if !arg.Contains("/") && !arg.Is("..") || arg.Len() > maxPathLength {
		return false
	}
	file, known := c.Disk().Resolve(arg)
	if !known || c.Workspace().Place(file) != 0 || IsDevice(arg) || word.Fits(file, systemFolders) {
		return false
	}
	// What lies in no folder that exists is a pattern, such as /api/users.
	folder := path.Dir(file)
	return action.Within(c.Workspace().Home(), file) || c.Workspace().Exists(file) || folder != "/" && c.Workspace().Exists(folder)
}

// asksForHelp also covers asking for the version.
func (c *Call) asksForHelp() bool {
	entry, isSubcommand := c.Entry(), len(c.chain) > 1
	if len(c.Argv) == 2 {
		switch only := c.Argv[1]; {
		case only.Fits("--help|--version"):
			return !c.Style().Has(cmdline.Raw)
		case !isSubcommand && entry.Traits&^action.NeedsNetwork == 0 && entry.Harms == 0:
			return only.Is("-v") && len(entry.Subs) > 0 || only.Fits("-V|-version") && entry.hasVerbs()
		}
	}
	followsVerb := isSubcommand || len(entry.Rows) > 0 && !entry.Traits.Has(action.ReadOnly|action.Plain)
	if !followsVerb || len(c.Flags) == 0 {
		return false
	}
	last := len(c.Flags) - 1
	if f := c.Flags[last]; f.Name == "h" && !f.IsDeclared {
		return len(c.Argv) == 3 && c.Argv[2].Is("-h")
	}
	// After an undeclared flag, --help may be that flag's value.
	return c.Flags[last].Name == "help" && c.Has("help") && (last == 0 || c.Flags[last-1].IsDeclared)
}

// runningVerbs only say to run something, which the next word names.
const runningVerbs = "run|run-script|exec|x|dlx|-m|compose|tool"

// formWords counts the leading words that say what a command does.
func (c *Call) formWords() int {
	if len(c.Argv) > 2 && (c.Argv[1].Fits(runningVerbs) || c.Program().Habits.Has(NounFirst)) {
		return 3
	}
	return min(2, len(c.Argv))
}
