package program

import (
	"sayso/backend/action"
	"sayso/backend/analysis/shell"
)

// inner returns a command that this one starts.
func (c *call) inner(argv []string) *shell.Command {
	return &shell.Command{Argv: argv, State: c.state, Stdin: c.Stdin, Scope: c.Scope}
}

// owned is inner for a program whose own allow covers what it starts.
func (c *call) owned(argv []string) *shell.Command {
	command := c.inner(argv)
	command.Owner = c.run
	return command
}

// start follows a command in a child process, whose status and output become this command's.
func (c *call) start(command *shell.Command) {
	if len(command.Argv) == 0 {
		return
	}
	c.conclude(c.sh.Nest(c.Scope, c.state, func() shell.Outcome { return c.Run(command) }))
}

// spawn is start for shell text.
func (c *call) spawn(command *shell.Command, text string, args ...string) {
	if len(args) == 0 {
		args = []string{"sh"}
	}
	c.conclude(c.sh.Nest(c.Scope, c.state, func() shell.Outcome { return c.sh.Spawn(command, text, args) }))
}

func (c *call) conclude(child shell.Outcome) {
	// The wrapper itself can fail too.
	outcome := child.Map(c.State.Resume).Or(shell.Outcome{Failed: []*shell.State{c.sh.Unstarted(c.State, child)}})
	if c.outcome != nil {
		outcome = shell.Either(c.outcome.Or(outcome).All()...)
	}
	c.outcome = &outcome
}

// elsewhere returns a command that runs on another machine or in a container.
func (c *call) elsewhere(machine *shell.Machine, dir string, argv []string) *shell.Command {
	command := c.owned(argv)
	command.Machine, command.State = machine, c.state.In(dir)
	command.Provenance |= action.Remote | action.Incidental
	return command
}
