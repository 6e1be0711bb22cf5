// Package shells knows the shells, their builtins, and the wrappers that start another command.
package shells

import (
	"path"

	"sayso/backend/action"
	"sayso/backend/analysis/cmdline"
	"sayso/backend/analysis/command"
	"sayso/backend/analysis/program"
	"sayso/backend/analysis/program/files"
	"sayso/backend/analysis/word"
	"sayso/backend/text/dotenv"
)

// Builtins work inside the shell that calls them.
var Builtins = []program.Entry{
	{
		Names: "cd pushd popd pwd read mapfile readarray getopts unset shopt shift alias trap test [ exit return break continue " +
			"true false : let wait unalias umask ulimit jobs disown dirs local readonly",
		Style: cmdline.Raw, Habits: program.IgnoresEnvironment, Traits: action.ReadOnly, Handler: builtin,
	},
	{Names: "echo printf", Style: cmdline.Raw, Habits: program.IgnoresEnvironment, Traits: action.ReadOnly, Handler: echo},
	{Names: "export declare typeset", Style: cmdline.Raw, Habits: program.IgnoresEnvironment, Traits: action.ReadOnly, Handler: declare},
	{
		Names: "set", Style: cmdline.Raw, Habits: program.IgnoresEnvironment, Traits: action.ReadOnly, Handler: builtin,
		Rows: []program.Row{{When: "$", Traits: action.ReadOnly, Output: program.Variables}},
	},
	{Names: "command builtin", Flags: "v V p", Style: cmdline.FlagsFirst, Traits: action.Wrapper, Handler: runCommand},
	{Names: "eval", Style: cmdline.Raw, Traits: action.Wrapper, Handler: eval},
	{Names: "source .", Style: cmdline.Raw, Habits: program.OnlyReadsOutside, Handler: source},
	{Names: "type hash help times compgen", Traits: action.ReadOnly, Rows: []program.Row{
		{When: "* * -p"},
		{When: "-C|F|W"},
	}},
	{Names: "history", Traits: action.ReadOnly, Rows: []program.Row{{When: "-w|a|c|d"}}},
}

// quietBuiltins do not repeat an argument in an error.
const quietBuiltins = "echo|printf|export|declare|typeset|local|readonly|set|test|[|true|false|:"

func builtin(c *program.Call) {
	if arguments := word.Concat(c.Operands...); arguments.HasContent() && !c.Argv[0].Fits(quietBuiltins) {
		c.Show(arguments)
	}
	c.InShell(command.Caller.Builtin)
}

func echo(c *program.Call) {
	builtin(c)
	if !c.Stdout().IsHidden() {
		c.Show(word.Join(c.Operands, " "))
	}
}

// declare also prints variables: all of them where it names none.
func declare(c *program.Call) {
	prints := c.Operand(0).Is("-p")
	if len(c.Operands) == 0 || prints && len(c.Operands) == 1 {
		c.Stdout().Produce(program.Variables)
		return
	}
	if prints {
		for _, name := range c.OperandsFrom(1) {
			c.Stdout().Add(c.Env().Get(name.Text()).Taint())
		}
		return
	}
	c.Env().LoadWords(c.Operands...)
	builtin(c)
}

func runCommand(c *program.Call) {
	if c.Has("v", "V") {
		c.MarkAs(action.ReadOnly)
		files.Which(c)
	} else if len(c.Operands) > 0 {
		c.Become(c.Operands)
	}
}

func eval(c *program.Call) {
	text := word.Join(c.Operands, " ").TrimPrefix("-- ")
	if assignments := text.TrimPrefix("export "); assignments.IsUnknown() && c.Env().LoadWords(assignments) {
		c.InShell(command.Caller.Adopt)
		return
	}
	c.InShell(func(caller command.Caller, cmd *command.Command) command.Result { return caller.Eval(cmd, text) })
}

// setupScripts are well known to do no more than put a tool on the PATH.
const setupScripts = "activate|activate.*|nvm.sh|sdkman-init.sh|conda.sh|asdf.sh"

func source(c *program.Call) {
	name := c.Operand(0)
	switch base := path.Base(name.Text()); {
	case name.IsEmpty():
	case word.Fits(base, setupScripts) && !c.Disk().WasWritten(name), name.HasSuffix(".cargo/env"):
		c.MarkAs(action.Everyday)
	case dotenv.IsFile(base) && !c.Disk().WasWritten(name):
		c.Env().LoadFile(name)
		adoptVariables(c, name)
	case name.HasPrefix(command.PipePrefix) && c.Disk().Open(name).Text.IsUnknown() && c.Env().LoadWords(c.Disk().Open(name).Text):
		c.MarkAs(action.Wrapper)
		adoptVariables(c, name)
	case name.Is("/dev/stdin"):
		runInput(c, nil)
	default:
		c.Scripts().SourceShellFile(name, c.OperandsFrom(1))
	}
}

// adoptVariables ends the sourcing of a file's assignments, each of which set -x prints.
func adoptVariables(c *program.Call, file word.Word) {
	if c.IsTraced() {
		c.Show(c.Disk().Open(file).Text)
	}
	c.InShell(command.Caller.Adopt)
}
