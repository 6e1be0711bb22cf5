package shell

import (
	"maps"

	"sayso/backend/action"
	"sayso/backend/analysis/command"
	"sayso/backend/analysis/word"
)

// State is one state that the shell could be in. It never changes: each method returns another.
type State struct {
	command.Process
	// output is what was printed, while something captures it.
	output command.Stream

	oldDir    word.Word
	dirStack  []word.Word
	functions map[string]function
	// args starts with $0.
	args []word.Word
	// shadowed holds what local variables hide, until their function returns.
	shadowed []binding
	// traps is the text that runs when the shell ends.
	traps   word.Word
	flow    flow
	options options
}

// unknownValue is the value of a variable that may hold anything, an array too.
var unknownValue = []word.Word{word.Of(action.Hole)}

// flow is how a state is leaving the statement that it is in.
type flow struct {
	kind   flowKind
	levels int
}

type flowKind uint8

const (
	running flowKind = iota
	breaking
	continuing
	returning
	exiting
	// aborting is an error that ends zsh, unless eval catches it.
	aborting
)

// after returns the flow once a construct that catches kind has ended.
func (f flow) after(kind flowKind) flow {
	if f.kind <= kind {
		return flow{}
	}
	return f
}

func (sh *Shell) newState(start command.Process, args []word.Word) *State {
	state := &State{Process: start, oldDir: word.Unknown, args: args}
	state.options = state.options.switched(zshRules, sh.dialect == Zsh)
	return state
}

func (s *State) isZsh() bool { return s.options&zshRules != 0 }

func (s *State) with(change func(*State)) *State {
	changed := *s
	change(&changed)
	return &changed
}

func (s *State) withPlan(plan command.Plan) *State {
	if plan == s.Plan {
		return s
	}
	return s.with(func(s *State) { s.Plan = plan })
}

// print adds to the standard output.
func (s *State) print(output command.Stream) *State {
	if !s.Captured || output.IsEmpty() {
		return s
	}
	return s.with(func(s *State) { s.output = s.output.Append(output) })
}

// captured returns the state at the start of a pipe, a substitution or a redirect.
func (s *State) captured(hidden bool) *State {
	return s.with(func(s *State) { s.Captured, s.Hidden, s.output = true, hidden, command.Stream{} })
}

// withOutputOf returns the state once its output goes where that of outer goes.
func (s *State) withOutputOf(outer *State) *State {
	if s.Captured == outer.Captured && s.Hidden == outer.Hidden && s.output.Equal(outer.output) {
		return s
	}
	return s.with(func(s *State) { s.Captured, s.Hidden, s.output = outer.Captured, outer.Hidden, outer.output })
}

// resume returns this state after a subshell has ended in another. Only
// what the subshell printed and did to the machine outlives it.
func (s *State) resume(child *State) *State {
	if child.Plan == s.Plan && child.output.Equal(s.output) {
		return s
	}
	return s.with(func(s *State) { s.Plan, s.output = child.Plan, child.output })
}

func (s *State) equal(other *State) bool {
	return s == other ||
		s.Plan == other.Plan && s.flow == other.flow && s.options == other.options &&
			s.Captured == other.Captured && s.Hidden == other.Hidden && s.output.Equal(other.output) &&
			s.Dir.Equal(other.Dir) && s.oldDir.Equal(other.oldDir) && word.EqualLists(s.dirStack, other.dirStack) &&
			s.traps.Equal(other.traps) && word.EqualLists(s.args, other.args) && len(s.shadowed) == len(other.shadowed) &&
			s.Env.Equal(other.Env) && maps.Equal(s.functions, other.functions)
}

// merge returns one state that stands for both: what differs becomes unknown.
func (s *State) merge(other *State) *State {
	return s.with(func(s *State) {
		s.Dir, s.oldDir = common(s.Dir, other.Dir), common(s.oldDir, other.oldDir)
		s.Env, s.Plan, s.output = s.Env.Merge(other.Env), s.Plan.Merge(other.Plan), s.output.Merge(other.output)
		s.options = s.options.merge(other.options)
		if !s.traps.Equal(other.traps) {
			s.traps = word.Concat(s.traps, other.traps)
		}
		if !word.EqualLists(s.args, other.args) {
			s.args = []word.Word{s.args[0], word.Unknown}
		}
		if !word.EqualLists(s.dirStack, other.dirStack) {
			s.dirStack = unknownValue
		}
		functions := map[string]function{}
		maps.Copy(functions, other.functions)
		maps.Copy(functions, s.functions)
		s.functions = functions
	})
}

func common(a, b word.Word) word.Word {
	if !a.Equal(b) {
		return word.Unknown
	}
	return a
}
