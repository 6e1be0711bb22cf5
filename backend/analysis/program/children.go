package program

import (
	"slices"

	"sayso/backend/action"
	"sayso/backend/analysis/command"
	"sayso/backend/analysis/word"
)

// Child returns a command that this one starts. It needs an allow of its own.
func (c *Call) Child(argv []word.Word) *command.Command {
	return &command.Command{Argv: argv, Stdin: c.Stdin, Process: c.process, Scope: c.scope, Caller: c.start.Caller}
}

// OwnedChild is Child for a program whose own allow covers what it starts.
func (c *Call) OwnedChild(argv []word.Word) *command.Command {
	child := c.Child(argv)
	child.Owner = c.run
	return child
}

// Elsewhere returns the call as it goes on in a folder of another machine or a container.
// What it touches, and what its children do, happens there.
func (c *Call) Elsewhere(machine *command.Machine, dir word.Word) *Call {
	there := *c
	there.process.Dir = dir
	there.scope.Machine, there.scope.Owner = machine, c.run
	there.scope.Provenance |= action.Remote | action.Incidental
	return &there
}

// Start follows a child, whose status and output become this command's.
func (c *Call) Start(child *command.Command) {
	if len(child.Argv) > 0 {
		c.waitFor(c.nest(func() command.Result { return c.analyzer.Run(child) }))
	}
}

// Spawn is Start for shell text. Args begin with the script's name.
func (c *Call) Spawn(child *command.Command, text word.Word, args ...word.Word) {
	c.SpawnIn("sh", child, text, args...)
}

// SpawnIn is Spawn in the shell of this name.
func (c *Call) SpawnIn(shell string, child *command.Command, text word.Word, args ...word.Word) {
	if len(args) == 0 {
		args = word.List("sh")
	}
	c.waitFor(c.nest(func() command.Result { return c.analyzer.shell(shell).Spawn(child, text, args) }))
}

// nest calls follow one level deeper, unless that passes the limit.
func (c *Call) nest(follow func() command.Result) (result command.Result) {
	if !c.process.Session.Nest(c.analyzer, c.scope, func() { result = follow() }) {
		return c.unknownResult()
	}
	return result
}

// waitFor takes over the result of a child process.
func (c *Call) waitFor(child command.Result) {
	failure := c.unstarted(child)
	isSame := func(end command.Ending) bool {
		return end.Worked != action.Yes && end.Plan == failure.Plan && end.Output.Equal(failure.Output)
	}
	if !slices.ContainsFunc(child, isSame) {
		child = append(child, failure)
	}
	for i := range child {
		child[i].ShellState = nil // it ends with the child
	}
	c.children++
	// Of several children, any may decide the status.
	if c.children == 2 {
		forgetStatus(c.result)
	}
	if c.children >= 2 {
		forgetStatus(child)
	}
	c.result = append(c.result, child...)
}

// unstarted is the ending of a command that fails to start its child. What it prints
// then is unknown, unless the child prints a listing, which also stands for no files.
func (c *Call) unstarted(child command.Result) command.Ending {
	failure := command.Ending{Worked: action.No, Output: command.UnknownStream, Plan: c.start.Plan}
	for _, end := range child {
		if end.Worked != action.No && end.Output.Text.IsListed() {
			failure.Output = end.Output
			break
		}
	}
	return failure
}

func forgetStatus(result command.Result) {
	for i := range result {
		result[i].Worked = action.Maybe
	}
}

// InShell follows a command that works inside the shell that called it, as cd and eval do.
func (c *Call) InShell(follow func(shell command.Caller, cmd *command.Command) command.Result) {
	if c.start.Caller != nil {
		c.result = c.nest(func() command.Result { return follow(c.start.Caller, c.Child(c.Argv)) })
	}
}

// Become follows a command that takes the place of this one in the same shell.
func (c *Call) Become(argv []word.Word) {
	c.result = c.nest(func() command.Result { return c.analyzer.Run(c.Child(argv)) })
}
