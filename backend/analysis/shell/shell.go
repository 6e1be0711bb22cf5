// Package shell follows bash text the way bash would run it, without running
// anything, and tells a command.Host of each command and redirect.
//
// It keeps the set of states that the shell could be in. A command whose status
// is not known leaves both a state in which it worked and one in which it failed.
package shell

import (
	"mvdan.cc/sh/v3/syntax"

	"sayso/backend/action"
	"sayso/backend/analysis/command"
	"sayso/backend/analysis/word"
)

// Bash follows the bash text of one call. It implements command.Shell.
type Bash struct {
	*command.Session
	host command.Host
	// calls holds the names of the functions that are being followed.
	calls []string
}

// New returns a shell for one call.
func New(host command.Host, session *command.Session) *Bash {
	return &Bash{Session: session, host: host}
}

// Run implements command.Shell.
func (sh *Bash) Run(text string, start command.Process) {
	whole := frame{Scope: command.Scope{Span: action.Span{End: len(text)}}}
	first := whole
	first.stdin.Closed = true
	sh.runTraps(sh.source(word.Of(text), first, newState(start, word.List("bash"))), whole)
}

// Spawn implements command.Shell.
func (sh *Bash) Spawn(c *command.Command, text word.Word, args []word.Word) command.Result {
	child := newState(c.Process, args)
	child.Env = c.Env.Inherited()
	if c.TracesShell {
		child.options, child.TracesShell = trace, false
	}
	if parent, isBash := c.Caller.(*invocation); isBash {
		child.functions = parent.state.functions // any of them may have been exported
	}
	f := frame{Scope: c.Scope, stdin: c.Stdin, nested: true}
	return sh.runTraps(sh.source(text, f, child), f).result()
}

// nest calls follow one level deeper, unless that passes the limit.
func (sh *Bash) nest(f frame, state *State, follow func() Outcome) (outcome Outcome) {
	if !sh.Nest(sh.host, f.Scope, func() { outcome = follow() }) {
		return either(state)
	}
	return outcome
}

// frame is what a statement inherits from the text around it.
type frame struct {
	command.Scope
	stdin command.Stream
	// nested is set in text other than the call's own, where Span stays that of the outer command.
	nested bool
	// tested is set where a failure does not end a shell that has set -e.
	tested bool
	// loops counts the loops that break can leave, and returnable is set where return has something to leave.
	loops      int
	returnable bool
}

// at returns the frame of a node, whose place is the node's own in the call's text.
func (f frame) at(node syntax.Node) frame {
	if !f.nested {
		f.Span = action.Span{Start: int(node.Pos().Offset()), End: int(node.End().Offset())}
	}
	return f
}

// testing returns the frame of a condition.
func (f frame) testing() frame {
	f.tested = true
	return f
}

// capturing returns the frame of a pipe, a substitution or a redirect. An earlier 2>&1 does not lead into that.
func (f frame) capturing() frame {
	if f.Errors == command.ErrorsToOutput {
		f.Errors = command.ErrorsToAgent
	}
	return f
}
