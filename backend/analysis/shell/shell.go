// Package shell follows bash and zsh text the way that shell would run it, without running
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

// Dialect is the language of a text.
type Dialect uint8

// The dialects.
const (
	Bash Dialect = iota
	Zsh
	// BashOrZsh gives bash's meaning to a text that is also read as Zsh. Where bash's
	// grammar ends it goes on in zsh's, since bash survives some such errors.
	BashOrZsh
)

// Shell follows the text of one call. It implements command.Shell.
type Shell struct {
	*command.Session
	host    command.Host
	dialect Dialect
	// mayAbort is set once the statement that is being followed has a word that zsh may refuse to expand.
	mayAbort bool
	// calls holds the names of the functions that are being followed.
	calls []string
}

// New returns a shell for one call.
func New(host command.Host, session *command.Session, dialect Dialect) *Shell {
	return &Shell{Session: session, host: host, dialect: dialect}
}

func (d Dialect) name() string {
	if d == Zsh {
		return "zsh"
	}
	return "bash"
}

// Run implements command.Shell.
func (sh *Shell) Run(text string, start command.Process) {
	whole := frame{Scope: command.Scope{Span: action.Span{End: len(text)}}}
	first := whole
	first.stdin.Closed = true
	sh.runTraps(sh.source(word.Of(text), first, sh.newState(start, word.List(sh.dialect.name()))), whole)
}

// Spawn implements command.Shell.
func (sh *Shell) Spawn(c *command.Command, text word.Word, args []word.Word) command.Result {
	child := sh.newState(c.Process, args)
	child.Env = c.Env.Inherited()
	if c.TracesShell {
		child.options, child.TracesShell = child.options|trace, false
	}
	if parent, isShell := c.Caller.(*invocation); isShell && sh.dialect != Zsh {
		child.functions = parent.state.functions // any of them may have been exported
	}
	f := frame{Scope: c.Scope, stdin: c.Stdin, nested: true}
	return sh.runTraps(sh.source(text, f, child), f).result()
}

// nest calls follow one level deeper, unless that passes the limit.
func (sh *Shell) nest(f frame, state *State, follow func() Outcome) (outcome Outcome) {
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
	// pipesOut and pipesIn are the statements on either side of the nearest pipes.
	pipesOut, pipesIn *syntax.Stmt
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
