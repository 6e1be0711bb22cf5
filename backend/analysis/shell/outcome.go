package shell

import (
	"slices"

	"sayso/backend/action"
	"sayso/backend/analysis/command"
)

// Outcome holds the states in which a statement may have worked, and those in which it may have failed.
type Outcome struct{ OK, Failed []*State }

// either is the outcome of a statement whose status is not known.
func either(states ...*State) Outcome { return Outcome{states, states} }

// worked is the outcome of a statement that cannot fail.
func worked(states ...*State) Outcome { return Outcome{OK: states} }

func outcomeOf(hasWorked action.Answer, state *State) Outcome {
	switch hasWorked {
	case action.Yes:
		return worked(state)
	case action.No:
		return Outcome{Failed: []*State{state}}
	default:
		return either(state)
	}
}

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

// result is the outcome as the host sees it. The states must have started with no output.
func (o Outcome) result() command.Result {
	result := make(command.Result, 0, len(o.OK)+len(o.Failed))
	for i, state := range slices.Concat(o.OK, o.Failed) {
		result = append(result, command.Ending{Worked: action.Is(i < len(o.OK)), Output: state.output, Plan: state.Plan, ShellState: state})
	}
	return result
}

// maxStates is how many possible states are told apart before they are merged.
const maxStates = 16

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
		// Each commit may fail, and which of them did is the first thing to give up.
		states = mergeBy(states, func(a, b *State) bool { return a.Plan.DiffersOnlyInCommits(b.Plan) && a.withPlan(b.Plan).equal(b) })
	}
	if len(states) > maxStates {
		// The working folder is the last thing to give up.
		states = mergeBy(states, inSamePlace)
	}
	if len(states) > maxStates {
		states = mergeBy(states, func(a, b *State) bool { return a.flow == b.flow })
	}
	return states
}

func inSamePlace(a, b *State) bool { return a.flow == b.flow && a.Dir.Equal(b.Dir) }

// affordable merges states once the text has proved costly. A long script is then followed
// to its end in a few states, in which what differs between its branches is unknown.
func (sh *Shell) affordable(states []*State) []*State {
	if len(states) < 2 || !sh.IsCostly() {
		return states
	}
	return mergeBy(states, inSamePlace)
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
