package shell

import (
	"iter"
	"maps"
	"slices"

	"mvdan.cc/sh/v3/syntax"

	"sayso/backend/action"
)

// maxStates is how many possible states are told apart before they are merged.
const maxStates = 16

// State is one state that the shell could be in. It never changes: each method returns another.
type State struct {
	scalars
	variables map[string]variable
	functions map[string]function
	// args starts with $0.
	args     []string
	dirStack []string
	// shadowed holds what local variables hide, until their function returns.
	shadowed []binding
}

type scalars struct {
	dir, oldDir string
	// plan is what the call has done to the machine so far.
	plan *change
	// output is what was printed, while something captures it.
	output    Stream
	capturing bool
	// hidden is set while the output does not reach the agent.
	hidden  bool
	flow    flow
	traps   string
	options options
}

type variable struct {
	// values has one entry, or one for each element of an array. It is empty for a variable that was unset.
	values   []string
	exported bool
}

func (v variable) equal(other variable) bool {
	return v.exported == other.exported && slices.Equal(v.values, other.values)
}

var unknownValue = []string{action.Hole}

type binding struct {
	name     string
	variable variable
	wasSet   bool
}

type function struct {
	body *syntax.Stmt
	// alias is set instead of body for an alias.
	alias string
	// nested is set where the body's positions are not those of the call's own text.
	nested bool
}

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
)

// after returns the flow once a construct that catches kind has ended.
func (f flow) after(kind flowKind) flow {
	if f.kind <= kind {
		return flow{}
	}
	return f
}

// NewState returns the state of a shell that starts in dir.
func NewState(dir string) *State {
	return &State{scalars: scalars{dir: dir, oldDir: action.Hole}, args: []string{"bash"}}
}

func (s *State) with(change func(*State)) *State {
	changed := *s
	change(&changed)
	return &changed
}

// Dir is the working folder as it was spelled, which may be unknown.
func (s *State) Dir() string { return s.dir }

// In returns the state with another working folder.
func (s *State) In(dir string) *State { return s.with(func(s *State) { s.dir = dir }) }

// Print adds to the standard output.
func (s *State) Print(output Stream) *State {
	if !s.capturing || output == (Stream{}) {
		return s
	}
	return s.with(func(s *State) { s.output = s.output.append(output) })
}

// Running returns the state as it would be had it not left by exit, return or break.
func (s *State) Running() *State { return s.with(func(s *State) { s.flow = flow{} }) }

// Captured reports whether a pipe, a substitution or a redirect takes the standard output.
func (s *State) Captured() bool { return s.hidden }

// Muted returns the state of a command whose output nothing reads.
func (s *State) Muted() *State {
	return s.with(func(s *State) { s.capturing, s.hidden = false, false })
}

func (s *State) captured(hidden bool) *State {
	return s.with(func(s *State) { s.capturing, s.hidden, s.output = true, hidden, Stream{} })
}

// Export sets a variable for the commands that follow.
func (s *State) Export(name, value string) *State {
	return s.bind(name, variable{[]string{value}, true})
}

func (s *State) bind(name string, v variable) *State {
	return s.with(func(s *State) {
		variables := make(map[string]variable, len(s.variables)+1)
		maps.Copy(variables, s.variables)
		variables[name] = v
		s.variables = variables
	})
}

func (s *State) set(name string, values ...string) *State {
	return s.bind(name, variable{values, s.options&exportAll != 0 || s.variables[name].exported || isInherited(name)})
}

// isInherited reports whether a variable comes from the environment, and so is exported already.
func isInherited(name string) bool {
	return name == "HOME" || name == "PATH" || name == "USER" || name == "TMPDIR"
}

func (s *State) restore(bindings []binding) *State {
	if len(bindings) == 0 {
		return s
	}
	return s.with(func(s *State) {
		s.variables = maps.Clone(s.variables)
		for _, b := range slices.Backward(bindings) {
			if delete(s.variables, b.name); b.wasSet {
				s.variables[b.name] = b.variable
			}
		}
	})
}

func (s *State) binding(name string) binding {
	v, wasSet := s.variables[name]
	return binding{name, v, wasSet}
}

// Assigned yields each variable that the call has set, with its value.
func (s *State) Assigned() iter.Seq2[string, string] {
	return func(yield func(string, string) bool) {
		for name, v := range s.variables {
			if len(v.values) > 0 && !yield(name, v.values[0]) {
				return
			}
		}
	}
}

// Env returns the value that the call has given a variable, or "".
func (s *State) Env(name string) string {
	if values := s.variables[name].values; len(values) > 0 {
		return values[0]
	}
	return ""
}

// child is the state of a new shell that this one starts.
func (s *State) child(args []string) *State {
	child := &State{scalars: scalars{dir: s.dir, oldDir: action.Hole, plan: s.plan, output: s.output, capturing: s.capturing, hidden: s.hidden}, args: args}
	child.functions, child.variables = s.functions, maps.Clone(s.variables)
	maps.DeleteFunc(child.variables, func(_ string, v variable) bool { return !v.exported })
	return child
}

// Resume returns this state after a child process has ended in another. Only
// what the child printed and did to the machine outlives it.
func (s *State) Resume(child *State) *State {
	if child.plan == s.plan && child.output == s.output {
		return s
	}
	return s.with(func(s *State) { s.plan, s.output = child.plan, child.output })
}

func (s *State) equal(other *State) bool {
	return s == other || s.scalars == other.scalars && slices.Equal(s.args, other.args) && slices.Equal(s.dirStack, other.dirStack) &&
		len(s.shadowed) == len(other.shadowed) && maps.EqualFunc(s.variables, other.variables, variable.equal) && maps.Equal(s.functions, other.functions)
}

func union(states, more []*State) []*State {
	if len(states) == 0 {
		return more
	}
	states = slices.Clip(states)
	for _, state := range more {
		if !slices.ContainsFunc(states, state.equal) {
			states = append(states, state)
		}
	}
	if len(states) > maxStates {
		// The working folder is the last thing to give up.
		states = mergeBy(states, func(a, b *State) bool { return a.flow == b.flow && a.dir == b.dir })
	}
	if len(states) > maxStates {
		states = mergeBy(states, func(a, b *State) bool { return a.flow == b.flow })
	}
	return states
}

func mergeBy(states []*State, alike func(a, b *State) bool) []*State {
	var merged []*State
	for _, state := range states {
		if i := slices.IndexFunc(merged, func(other *State) bool { return alike(state, other) }); i >= 0 {
			merged[i] = merged[i].merge(state)
		} else {
			merged = append(merged, state)
		}
	}
	return merged
}

// merge returns one state that stands for both: what differs becomes unknown.
func (s *State) merge(other *State) *State {
	return s.with(func(s *State) {
		s.dir, s.oldDir = same(s.dir, other.dir), same(s.oldDir, other.oldDir)
		s.plan = mergePlans(s.plan, other.plan)
		s.output = mergeStreams(s.output, other.output)
		differing := s.options ^ other.options
		if s.options &= other.options; differing&globbing != 0 {
			s.options |= unknownGlobbing
		}
		if s.traps != other.traps {
			s.traps += other.traps
		}
		if !slices.Equal(s.args, other.args) {
			s.args = []string{s.args[0], action.Hole}
		}
		if !slices.Equal(s.dirStack, other.dirStack) {
			s.dirStack = unknownValue
		}
		variables, functions := map[string]variable{}, map[string]function{}
		for _, side := range []*State{other, s} {
			maps.Copy(functions, side.functions)
			for name, v := range side.variables {
				if !s.variables[name].equal(other.variables[name]) {
					v = variable{unknownValue, v.exported}
				}
				variables[name] = v
			}
		}
		s.variables, s.functions = variables, functions
	})
}

func same(a, b string) string {
	if a != b {
		return action.Hole
	}
	return a
}

func mergeStreams(a, b Stream) Stream {
	if a != b {
		return Stream{Text: action.Hole, Everyday: a.Everyday || b.Everyday}
	}
	return a
}
