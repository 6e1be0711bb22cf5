// Package command is the meeting point of shells and programs. It belongs to no shell.
//
// A shell turns its text into Commands and hands each to a Host, which knows what programs
// do and answers with a Result. Both see the machine through a Process, which includes what
// the earlier commands of the call are going to change.
package command

import (
	"sayso/backend/action"
	"sayso/backend/analysis/cmdline"
	"sayso/backend/analysis/word"
)

// Command is one program that is about to start, with its words expanded.
type Command struct {
	Argv []word.Word
	// Line is set where the shell itself has read the arguments by the command's grammar, as for a cmdlet.
	Line  *cmdline.Line
	Stdin Stream
	Process
	Scope
	// Caller is the shell in which the command was found. It is nil for a shell without builtins.
	Caller Caller
	// IsTraced is set where the shell prints the words before it runs them, as after set -x.
	IsTraced bool
}

// Scope is where in the call a command stands.
type Scope struct {
	Span action.Span
	// Via names the script in which the command was found.
	Via string
	// Owner is the command that starts this one and answers for it.
	Owner *action.Action
	// Provenance is passed on to every action.
	Provenance action.Provenance
	// Machine is set for commands that run elsewhere.
	Machine *Machine
	Errors  ErrorSink
}

// ErrorSink is where a command's standard error goes.
type ErrorSink uint8

// The sinks of standard error.
const (
	ErrorsToAgent ErrorSink = iota
	ErrorsToOutput
	ErrorsToFile
)

// Machine is another machine or a container.
type Machine struct {
	IsContainer bool
	Mounts      []Mount
}

// Mount is a folder of this machine that a container sees.
type Mount struct {
	Inside  string
	Outside word.Word
}

// Redirect is a file that a shell opens for a command.
type Redirect struct {
	Name word.Word
	// Change is empty for a file that is read.
	Change  action.Change
	Content Stream
	// FeedsInput is set for a file that only the statement's standard input gets, as a Stream.
	FeedsInput bool
}

// Result holds each way in which a command may end.
type Result []Ending

// Ending is one way in which a command may end, and what outlives it then.
type Ending struct {
	Worked action.Answer
	Output Stream
	Plan   Plan
	// ShellState is set where a Caller's own state has changed. Only that Caller can read it.
	ShellState any
}

// Host gives commands their meaning.
type Host interface {
	// Run is told of a command that is none of the shell's functions.
	Run(*Command) Result
	// Open is told of a file that a redirect opens.
	Open(*Command, Redirect)
	// Unreadable is told of code that cannot be followed.
	Unreadable(scope Scope, why string)
	// Exceeded is told of a limit that was passed.
	Exceeded(scope Scope, why string)
}

// Shell reads the text of one language, and tells a Host what it finds.
type Shell interface {
	// Run follows a call's own text, in which each command has its Span.
	Run(text string, start Process)
	// Spawn follows text in a new shell that a command starts. Args begin with the script's name.
	Spawn(c *Command, text word.Word, args []word.Word) Result
}

// Caller is a shell at the moment at which it runs a command. Its methods
// follow the commands that work inside that shell, and not in a child.
type Caller interface {
	// Builtin follows a command such as cd, set or echo.
	Builtin(c *Command) Result
	// Eval follows text.
	Eval(c *Command, text word.Word) Result
	// Source follows the text of a file.
	Source(c *Command, text word.Word, args []word.Word) Result
	// Adopt makes the command's variables the shell's own.
	Adopt(c *Command) Result
}
