// Package powershell follows PowerShell text the way PowerShell would run it, without running
// anything, and tells a command.Host of each command and redirect. What it cannot follow it
// reports as unreadable.
//
// It takes both ways at each branch, and keeps one state that stands for all the ways so far.
// Cmdlets that work inside the shell, such as Set-Location, are followed here. All others are
// rows of the host's, to whose parameters this package binds the arguments.
package powershell

import (
	"fmt"

	"sayso/backend/action"
	"sayso/backend/analysis/cmdline"
	"sayso/backend/analysis/command"
	"sayso/backend/analysis/powershell/syntax"
	"sayso/backend/analysis/word"
	"sayso/backend/analysis/workspace"
)

// Cmdlets looks a cmdlet up in any letter case. It returns the usual spelling, and a nil grammar for any other name.
type Cmdlets func(name string) (string, cmdline.Grammar)

// Shell follows the text of one call. It implements command.Shell.
type Shell struct {
	*command.Session
	host    command.Host
	cmdlets Cmdlets
	// language names what parse reads.
	language string
	parse    func(text string) (*syntax.Script, error)
}

// New returns PowerShell for one call.
func New(host command.Host, session *command.Session, cmdlets Cmdlets) *Shell {
	return &Shell{session, host, cmdlets, "PowerShell", syntax.Parse}
}

// NewCmd returns cmd.exe for one call. Its text becomes the tree of the PowerShell that does the same.
func NewCmd(host command.Host, session *command.Session, cmdlets Cmdlets) *Shell {
	return &Shell{session, host, cmdlets, "cmd", syntax.ParseCmd}
}

// evaluator is one running shell.
type evaluator struct {
	*Shell
	state
	// processDir is where .NET starts relative paths. Set-Location leaves it alone.
	processDir word.Word
	stdin      command.Stream
	// isOnWindows gives Windows's variables their values, and lets programs' names ignore case.
	isOnWindows bool

	// removedListed is set once files have been removed by a listing. The plan does not know which are gone.
	removedListed bool

	// depth counts the scopes, and scriptDepth is that of the running script.
	depth, scriptDepth int
	// returned, broke and failed gather the states in which a function, a loop or a try may be left early.
	returned, broke, failed exits
	// running holds the script blocks that are being followed.
	running []*syntax.Script
}

// frame is what a statement inherits from the text around it.
type frame struct {
	command.Scope
	// isNested is set in text other than the call's own, where Span stays that of the outer command.
	isNested bool
	// isHidden is set where the output does not reach the agent.
	isHidden bool
	// seesOnlyCmdlets is set where the call's own functions and aliases do not count.
	seesOnlyCmdlets bool
	// file is the script that holds the text, if one does.
	file word.Word
}

// capturing returns the frame of code whose output is used as a value.
func (f frame) capturing() frame {
	f.isHidden = true
	return f
}

func (sh *Shell) start(process command.Process, stdin command.Stream) *evaluator {
	return &evaluator{
		Shell: sh, processDir: process.Dir, stdin: stdin, isOnWindows: true,
		state: state{env: process.Env.Inherited(), places: []place{{dir: process.Dir, plan: process.Plan, worked: action.Yes}}},
	}
}

// Run implements command.Shell. An agent whose own shell is PowerShell writes for Windows.
func (sh *Shell) Run(text string, start command.Process) {
	f := frame{Scope: command.Scope{Span: action.Span{End: len(text)}}}
	e := sh.start(start, command.Stream{Closed: true})
	e.callHere(f, e.script(f, word.Of(text)), nil, nil)
}

// Spawn implements command.Shell.
func (sh *Shell) Spawn(c *command.Command, text word.Word, args []word.Word) command.Result {
	e := sh.start(c.Process, c.Stdin)
	parent, hasParent := c.Caller.(*invocation)
	e.isOnWindows = sh.language == "cmd" || sh.Workspace.System.Is(workspace.Windows) || hasParent && parent.e.isOnWindows
	f := frame{Scope: c.Scope, isNested: true, isHidden: c.Hidden}
	if c.Via != "" {
		f.file = c.Abs(args[0])
	}
	var input *value
	if !c.Stdin.Closed {
		input = new(fromStream(c.Stdin))
	}
	output := e.callHere(f, e.script(f, text), argumentsOf(array(args[1:]).items), input).stream(false)
	var result command.Result
	for _, at := range e.places {
		result = append(result, command.Ending{Worked: action.Maybe, Output: output, Plan: at.plan})
	}
	return result
}

// script parses text. What stands before an error is still followed, so that its denies stand.
func (e *evaluator) script(f frame, text word.Word) *block {
	if text.Len() > command.MaxText {
		e.host.Exceeded(f.Scope, fmt.Sprintf("it is longer than the limit of %d MiB", command.MaxText>>20))
		text = word.Word{}
	}
	e.Spend(text.Len() / 64)
	script, err := e.parse(e.StandIns.Hide(text))
	if err != nil {
		e.host.Unreadable(f.Scope, "does not parse as "+e.language+" ("+err.Error()+")")
	}
	return &block{script, f}
}

// unsupported notes code that is outside the subset, and returns its value.
func (e *evaluator) unsupported(f frame, what string) value {
	e.host.Unreadable(f.Scope, "uses "+what+", which Sayso does not follow")
	return unknown()
}
