package powershell

import (
	"path"
	"strings"

	"sayso/backend/action"
	"sayso/backend/analysis/cmdline"
	"sayso/backend/analysis/command"
	"sayso/backend/analysis/word"
)

// runScript has the host find a script's text, which it hands back through Source.
func (c *invocation) runScript() value {
	_, grammar := c.e.cmdlets(".")
	return c.e.inEachPlace(func() value {
		called := *c
		called.name = c.e.path(c.name)
		line := &cmdline.Line{Chain: []cmdline.Grammar{grammar}, Operands: []word.Word{called.name}, Dashes: -1}
		return called.runOnHost(called.argv(), line, command.Stream{Closed: true})
	})
}

// scriptEnd is how a script leaves the shell that has run it.
type scriptEnd struct {
	state  state
	output value
}

// Source implements command.Caller.
func (c *invocation) Source(cmd *command.Command, text word.Word, _ []word.Word) command.Result {
	e := c.e
	script := *c
	script.frame = frame{Scope: cmd.Scope, isNested: true, isHidden: c.frame.isHidden, file: cmd.Abs(c.name).Map(path.Clean)}
	if !word.Fits(strings.ToLower(c.name.Text()), "*.ps1|*.psm1") {
		return c.Eval(cmd, text)
	}
	outer := e.scriptDepth
	if !c.isDotted {
		e.scriptDepth = e.depth + 1
	}
	output := script.callBlock(e.script(script.frame, text))
	e.scriptDepth = outer
	return command.Result{{Worked: action.Maybe, Output: output.stream(false), Plan: e.places[0].plan, ShellState: &scriptEnd{e.state, output}}}
}

// Eval implements command.Caller. The commands that need it are bash's, which PowerShell does not have.
func (c *invocation) Eval(cmd *command.Command, _ word.Word) command.Result {
	c.e.unsupported(c.frame, "a builtin of bash")
	return c.Builtin(cmd)
}

// Builtin implements command.Caller.
func (c *invocation) Builtin(cmd *command.Command) command.Result {
	return command.Result{{Worked: action.Maybe, Output: command.Stream{Text: word.Either(cmd.Argv...)}, Plan: cmd.Plan}}
}

// Adopt implements command.Caller.
func (c *invocation) Adopt(cmd *command.Command) command.Result {
	adopted := c.e.state
	adopted.env = cmd.Env
	return command.Result{{Worked: action.Maybe, Plan: cmd.Plan, ShellState: &scriptEnd{state: adopted}}}
}
