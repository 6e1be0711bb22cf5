package shell

import (
	"path"
	"slices"

	"mvdan.cc/sh/v3/syntax"

	"sayso/backend/analysis/command"
	"sayso/backend/analysis/word"
)

// invocation is a simple command with its words expanded, in the state in which it runs.
// To the host it is the command's command.Caller.
type invocation struct {
	sh    *Shell
	frame frame
	state *State
	argv  []word.Word
}

func (c *invocation) name() string { return path.Base(c.argv[0].Text()) }

func (sh *Shell) call(call *syntax.CallExpr, f frame, state *State) Outcome {
	e := sh.expander(f, state)
	var argv []word.Word
	if state.isZsh() {
		argv = e.zshWords(call.Args)
	} else {
		argv = e.fields(call.Args...)
	}
	// The assignments before a command last only as long as it runs.
	var hidden []binding
	for _, assign := range call.Assigns {
		before := e.state.binding(assign.Name.Value)
		e.assign(assign)
		sh.traceAssignment(before.name, f, e.state)
		if len(argv) > 0 {
			hidden = append(hidden, before)
			e.state = e.state.export(before.name, e.state.Env.Assigned(before.name))
		}
	}
	switch {
	case len(argv) == 0 && e.substituted:
		return either(e.state)
	case len(argv) == 0:
		return worked(e.state)
	}
	outcome := (&invocation{sh, f, e.state, argv}).run()
	if len(hidden) == 0 {
		return outcome
	}
	return outcome.Map(func(end *State) *State { return end.restore(hidden) })
}

// traceAssignment tells the host of a secret that set -x prints as it is assigned.
func (sh *Shell) traceAssignment(name string, f frame, state *State) {
	if state.options&trace == 0 {
		return
	}
	if secrets := state.Env.Assigned(name).Taint(); !secrets.IsEmpty() {
		(&invocation{sh, f, state, []word.Word{word.Of(":"), secrets}}).runOnHost()
	}
}

// runOnHost hands the command to the host, and goes on from each way in which it may end.
func (c *invocation) runOnHost() Outcome {
	var outcome Outcome
	cmd := &command.Command{Argv: c.argv, Stdin: c.frame.stdin, Process: c.state.Process, Scope: c.frame.Scope, Caller: c}
	cmd.IsTraced = c.state.options&trace != 0
	for _, end := range c.sh.host.Run(cmd) {
		state := c.state
		if changed, isChanged := end.ShellState.(*State); isChanged {
			state = changed.withOutputOf(state)
		}
		outcome = outcome.Or(outcomeOf(end.Worked, state.withPlan(end.Plan).print(end.Output)))
	}
	return outcome
}

// reenter returns the invocation for a command that the host hands back, maybe from behind a wrapper.
func (c *invocation) reenter(cmd *command.Command) *invocation {
	inner := &invocation{c.sh, c.frame, c.state, cmd.Argv}
	inner.frame.Scope, inner.frame.stdin, inner.frame.nested = cmd.Scope, cmd.Stdin, true
	inner.state = c.state.with(func(s *State) { s.Process, s.output = cmd.Process, command.Stream{} })
	return inner
}

// Builtin implements command.Caller.
func (c *invocation) Builtin(cmd *command.Command) command.Result {
	return c.reenter(cmd).builtin().result()
}

// Adopt implements command.Caller.
func (c *invocation) Adopt(cmd *command.Command) command.Result {
	return Outcome{OK: []*State{c.reenter(cmd).state}, Failed: []*State{c.state.with(func(s *State) { s.output = command.Stream{} })}}.result()
}

// Eval implements command.Caller.
func (c *invocation) Eval(cmd *command.Command, text word.Word) command.Result {
	return c.reenter(cmd).eval(text).result()
}

func (c *invocation) eval(text word.Word) Outcome {
	f := c.frame
	f.nested = true
	outcome := c.sh.source(text, f, c.state)
	if !c.state.isZsh() {
		return outcome
	}
	return outcome.Map(func(end *State) *State {
		if end.flow.kind != aborting {
			return end
		}
		return end.with(func(s *State) { s.flow = flow{} })
	})
}

// Source implements command.Caller.
func (c *invocation) Source(cmd *command.Command, text word.Word, args []word.Word) command.Result {
	file := c.reenter(cmd)
	file.frame.returnable = true
	if len(args) > 0 {
		file.state.args = slices.Concat(c.state.args[:1], args)
	}
	ends := file.eval(text).Map(func(end *State) *State {
		return end.with(func(s *State) {
			// A script that was followed only in part, or that may exit, must not hide what comes after it.
			s.flow = flow{}
			// Arguments that the file sets outlive it, unlike those that it was given.
			if word.EqualLists(s.args, file.state.args) {
				s.args = c.state.args
			}
		})
	})
	return either(ends.All()...).result()
}
