package program

import (
	"strings"

	"sayso/backend/action"
	"sayso/backend/analysis/cmdline"
	"sayso/backend/analysis/command"
	"sayso/backend/analysis/word"
	"sayso/backend/analysis/workspace"
)

// Call is one command while it is followed. A Handler reports effects through its methods: traits and harms
// (this file), reads and writes (access.go), and the commands that it starts (children.go).
//
// The rest lies behind one view each: [Call.Disk], [Call.Env], [Call.Plan], [Call.Stdout] and [Call.Scripts].
// Package reach adds what the command does at a destination.
type Call struct {
	// Line is the command's arguments. A handler that reads them in its own way may replace it.
	*cmdline.Line
	Argv  []word.Word
	Stdin command.Stream

	analyzer *Analyzer
	// start is the command as the shell gave it, and process what the command has made of it so far.
	start   *command.Command
	process command.Process
	scope   command.Scope
	// chain holds the entries of the program and its subcommands.
	chain []cmdline.Grammar
	run   *action.Action
	// row is the one that applies, and first the index of run among all the actions.
	row   Row
	first int

	output command.Stream
	// failedOutput is the output of a failure, where that is known to differ.
	failedOutput *command.Stream
	secrets      secretState
	cannotFail   bool
	// result, where it is set, is that of the commands to which this one has handed over.
	result command.Result
	// children counts the commands that it has started.
	children int
	// isOtherReading is set while the command is followed once more, with an unknown flag read another way.
	isOtherReading bool
	// runsInstalledScript is set where the code that the command runs is that of an installed program.
	runsInstalledScript bool
}

func (a *Analyzer) newCall(cmd *command.Command) *Call {
	return &Call{
		Argv: cmd.Argv, Stdin: cmd.Stdin, analyzer: a,
		start: cmd, process: cmd.Process, scope: cmd.Scope, output: command.UnknownStream,
	}
}

// Program is the entry of the program, and Entry that of its last subcommand. Both are empty for an unknown program.
func (c *Call) Program() *Entry { return c.entryAt(0) }

// Entry is the entry of the last subcommand, or else of the program.
func (c *Call) Entry() *Entry { return c.entryAt(len(c.chain) - 1) }

// Row is what the command's table says of it. It is empty for an unknown program.
func (c *Call) Row() *Row { return &c.row }

// Actions returns the command's own Run, and then all that it has been found to do so far.
func (c *Call) Actions() []*action.Action { return c.analyzer.actions[c.first:] }

// Contexts holds, by tool, the context that an earlier command of the call has made its current one.
func (c *Call) Contexts() map[string]string {
	if c.analyzer.contexts == nil {
		c.analyzer.contexts = map[string]string{}
	}
	return c.analyzer.contexts
}

func (c *Call) entryAt(level int) *Entry {
	if len(c.chain) == 0 {
		return &noEntry
	}
	return c.chain[level].(*Entry)
}

var noEntry Entry

// Lookup returns the entry of another program, or nil.
func (c *Call) Lookup(name string) *Entry {
	entry := c.analyzer.catalog.Lookup(name)
	if entry == nil && c.Workspace().FoldsCase() {
		return c.analyzer.catalog.Lookup(strings.ToLower(name))
	}
	return entry
}

// usualSpelling returns the command with a known program's name in lower case, where a Mac would run that
// program: RM is rm. Builtins are no files, so their names keep their case.
func (c *Call) usualSpelling(argv []word.Word) []word.Word {
	name := argv[0].Text()
	lower := strings.ToLower(name)
	if lower == name || !c.Workspace().System.Is(workspace.MacOS) || strings.Contains(action.SystemName(lower), "/") {
		return argv
	}
	entry := c.analyzer.catalog.Lookup(action.ProgramName(lower))
	if entry == nil || entry.Habits.Has(IgnoresEnvironment) {
		return argv
	}
	return word.Prepend(lower, argv[1:])
}

// Workspace answers questions about resolved paths and repositories on this machine.
func (c *Call) Workspace() *workspace.Workspace { return c.process.Session.Workspace }

// Machine is the other machine or the container in which the command runs, or nil.
func (c *Call) Machine() *command.Machine { return c.scope.Machine }

// Input returns the text on standard input, and the name of the file that holds it, if one on disk does.
func (c *Call) Input() (text word.Word, file string) {
	if c.Stdin.File == "" {
		return c.Stdin.Text, ""
	}
	text, written := c.process.Content(c.Stdin.File)
	if written {
		return text, ""
	}
	return text, c.Stdin.File
}

// Spend counts steps of work, and reports whether any are left.
func (c *Call) Spend(steps int) bool { return c.process.Session.Spend(steps) }

// StandIns carries words through a parser that takes only text.
func (c *Call) StandIns() *word.StandIns { return &c.process.Session.StandIns }

// Is reports whether the command has any of the traits.
func (c *Call) Is(traits action.Traits) bool { return c.run.Traits.Has(traits) }

// MarkAs gives the command traits.
func (c *Call) MarkAs(traits action.Traits) { c.run.Traits |= traits }

// Unmark takes traits away.
func (c *Call) Unmark(traits action.Traits) { c.run.Traits &^= traits }

// MarkAltered notes that a variable or a setting changes what the command runs.
func (c *Call) MarkAltered() { c.run.Altered = true }

// Harm notes what a guard may stop the command for.
func (c *Call) Harm(harms action.Harms) { c.run.Harms |= harms }

// HarmBy is Harm with a few words on what the command does, as in "drops the table users".
func (c *Call) HarmBy(harms action.Harms, effect string) {
	c.Unmark(action.ReadOnly | action.Everyday)
	c.Harm(harms)
	c.run.Effect = action.Show(effect)
}

// SetStakes identifies what the command would destroy, so that an approval lapses when that changes.
func (c *Call) SetStakes(ids []string) { c.run.Stakes = strings.Join(ids, " ") }

// MayHarm notes what the command could do. That is an action of its own, since
// a rule that names the command still matches the command for certain.
func (c *Call) MayHarm(harms action.Harms) {
	c.analyzer.catalog.MayHarm(c, c.analyzer.emit(c.scope, action.Action{
		Kind: action.Run, Harms: harms, Provenance: action.Uncertain | action.Incidental,
		Argv: c.run.Argv, Dir: c.run.Dir, Meaning: c.run.Meaning, WorkDir: c.Env().Dir().Text(), FormWords: c.formWords(),
	}))
}

// Unreadable notes code that cannot be read beforehand. Why completes "it …".
func (c *Call) Unreadable(why string) { c.analyzer.Unreadable(c.scope, why) }

// Add adds an action that belongs to the command, such as a push.
func (c *Call) Add(found action.Action) *action.Action {
	found.Owner = c.run
	return c.analyzer.emit(c.scope, found)
}

// Fetch adds a request to a URL.
func (c *Call) Fetch(url word.Word) { c.Add(action.Action{Kind: action.Fetch, Target: url.Text()}) }
