// Package shell follows bash text the way bash would run it, without running
// anything, and tells a Host of each command and redirect.
//
// It keeps the set of states that the shell could be in. A command whose status
// is not known leaves both a state in which it worked and one in which it
// failed. Text that is not known is an action.Hole in a string.
package shell

import (
	"fmt"
	"slices"

	"sayso/backend/action"
	"sayso/backend/analysis/workspace"
)

// The limits on one call. Work is counted in steps, so that load never changes a verdict.
const (
	MaxText    = 4 << 20
	MaxNesting = 256
	MaxSteps   = 2_000_000
	// MaxWords bounds what one word expands to, by braces or a glob.
	MaxWords = 16_384
	// MaxScriptSteps is how far one script on disk is followed.
	MaxScriptSteps = 100_000
)

// Host gives commands their meaning.
type Host interface {
	// Run is told of a command that is no function, and returns the states after it.
	Run(*Command) Outcome
	// Open is told of a file that a redirect opens.
	Open(*Command, Redirect)
	// Unreadable is told of code that cannot be followed, and Exceeded of a limit that was passed.
	Unreadable(scope Scope, why string)
	Exceeded(scope Scope, why string)
}

// Command is one simple command, with its words expanded.
type Command struct {
	Argv  []string
	State *State
	Stdin Stream
	Scope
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

	// nested is set in text other than the call's own, where Span stays that of the outer command.
	nested bool
	// tested is set where a failure does not end a shell that has set -e.
	tested bool
	// loops counts the loops that break can leave, and returnable is set where return has something to leave.
	loops      int
	returnable bool
}

// Machine is another machine or a container.
type Machine struct {
	IsContainer bool
	// Mounts pairs a folder in the container with the one on this machine.
	Mounts [][2]string
}

// Outcome holds the states in which a command may have worked, and those in which it may have failed.
type Outcome struct{ OK, Failed []*State }

// Either is the outcome of a command whose status is not known.
func Either(states ...*State) Outcome { return Outcome{states, states} }

// Worked is the outcome of a command that cannot fail.
func Worked(states ...*State) Outcome { return Outcome{OK: states} }

// All returns the states, whatever the status.
func (o Outcome) All() []*State { return union(o.OK, o.Failed) }

// Or returns the outcome of either of two ways through the text.
func (o Outcome) Or(other Outcome) Outcome {
	return Outcome{union(o.OK, other.OK), union(o.Failed, other.Failed)}
}

// Map changes each state.
func (o Outcome) Map(change func(*State) *State) Outcome {
	apply := func(states []*State) (changed []*State) {
		for _, state := range states {
			changed = union(changed, []*State{change(state)})
		}
		return changed
	}
	return Outcome{apply(o.OK), apply(o.Failed)}
}

// Shell follows the text of one call.
type Shell struct {
	host      Host
	workspace *workspace.Workspace
	user      string

	steps, stepLimit int
	depth            int
	// calls holds the functions that are being followed.
	calls []string
	// origins holds the listings and secrets that words stand for.
	origins []any
}

// New returns a shell for one call.
func New(host Host, w *workspace.Workspace, user string) *Shell {
	return &Shell{host: host, workspace: w, user: user, stepLimit: MaxSteps}
}

// Run follows the call's own text.
func (sh *Shell) Run(text, dir string) {
	whole := Scope{Span: action.Span{End: len(text)}}
	sh.runTraps(sh.source(text, frame{Scope: whole, stdin: Stream{Closed: true}}, NewState(dir)), frame{Scope: whole})
	if sh.steps > MaxSteps {
		sh.host.Exceeded(whole, fmt.Sprintf("following it takes more than the limit of %d steps", MaxSteps))
	}
}

// Eval follows text in the command's own shell.
func (sh *Shell) Eval(c *Command, text string) Outcome {
	return sh.source(text, c.inner(), c.State)
}

// Source is Eval for a file, which return leaves.
func (sh *Shell) Source(c *Command, text string, args []string) Outcome {
	state := c.State
	if len(args) > 0 {
		state = state.with(func(s *State) { s.args = slices.Concat(s.args[:1], args) })
	}
	f := c.inner()
	f.returnable = true
	return sh.source(text, f, state).Map(func(end *State) *State {
		return end.with(func(s *State) {
			// Arguments that the file sets outlive it, unlike those that it was given.
			if s.flow = s.flow.after(returning); slices.Equal(s.args, state.args) {
				s.args = c.State.args
			}
		})
	})
}

// Spawn follows text in a new shell. Args start with the script's name.
func (sh *Shell) Spawn(c *Command, text string, args []string) Outcome {
	child := c.State.child(args)
	f := c.inner()
	f.tested, f.loops, f.returnable = false, 0, false
	return sh.runTraps(sh.source(text, f, child), f).Map(c.State.Resume)
}

// LookThrough calls follow with the smaller allowance of steps that a script gets.
func (sh *Shell) LookThrough(follow func()) {
	limit := sh.stepLimit
	sh.stepLimit = min(limit, sh.steps+MaxScriptSteps)
	follow()
	sh.stepLimit = limit
}

// Spend counts steps, and reports whether any are left.
func (sh *Shell) Spend(steps int) bool {
	sh.steps += steps
	return sh.steps <= sh.stepLimit
}

// Nest calls follow one level deeper, unless that passes the limit.
func (sh *Shell) Nest(scope Scope, state *State, follow func() Outcome) Outcome {
	if sh.depth >= MaxNesting {
		sh.host.Exceeded(scope, tooDeep())
		return Either(state)
	}
	sh.depth++
	defer func() { sh.depth-- }()
	return follow()
}

func tooDeep() string { return fmt.Sprintf("it nests deeper than the limit of %d levels", MaxNesting) }

// frame is what a statement inherits from the text around it.
type frame struct {
	Scope
	stdin Stream
}

func (c *Command) inner() frame {
	f := frame{c.Scope, c.Stdin}
	f.nested = true
	return f
}
