package shell

import (
	"slices"

	"mvdan.cc/sh/v3/syntax"

	"sayso/backend/analysis/word"
)

const (
	// maxExactRounds is how often a loop is followed as it runs while its condition is certain.
	maxExactRounds = 24
	// maxRounds ends the search for a state that another round leaves as it is.
	maxRounds = maxExactRounds + 8
)

// round follows a loop's body once. It returns the states that go round again and those that leave.
func (sh *Shell) round(body []*syntax.Stmt, f frame, states []*State) (again, left []*State) {
	f.loops++
	for _, state := range sh.list(body, f, states).All() {
		next := state.flow
		if next.kind == breaking || next.kind == continuing {
			if next.levels--; next.levels == 0 {
				next = flow{}
			}
		}
		goesOn := next.kind == running && state.flow.kind != breaking
		if next != state.flow {
			state = state.with(func(s *State) { s.flow = next })
		}
		if goesOn {
			again = union(again, []*State{state})
		} else {
			left = union(left, []*State{state})
		}
	}
	return again, left
}

// repeat follows a loop that runs any number of times. What changes from round to round becomes unknown.
func (sh *Shell) repeat(state *State, enter func([]*State) Outcome, body []*syntax.Stmt, f frame) Outcome {
	var ends []*State
	states := []*State{state}
	for rounds := 0; len(states) > 0 && rounds < maxRounds; rounds++ {
		condition := enter(states)
		again, left := sh.round(body, f, condition.OK)
		ends = union(union(ends, condition.Failed), left)
		if len(again) == 0 || len(condition.Failed) == 0 && rounds < maxExactRounds && !sh.IsCostly() {
			states = again
			continue
		}
		widened := mergeBy(slices.Concat(states, again), func(_, _ *State) bool { return true })[0]
		if len(states) == 1 && widened.withPlan(states[0].Plan).equal(states[0]) {
			return either(union(ends, enter([]*State{widened}).Failed)...)
		}
		states = []*State{widened}
	}
	return either(union(ends, states)...)
}

func (sh *Shell) while(clause *syntax.WhileClause, f frame, state *State) Outcome {
	return sh.repeat(state, func(states []*State) Outcome {
		condition := sh.list(clause.Cond, f.testing(), states)
		if clause.Until {
			return Outcome{condition.Failed, condition.OK}
		}
		return condition
	}, clause.Do, f)
}

func (sh *Shell) iterate(clause *syntax.ForClause, f frame, state *State) Outcome {
	e := sh.expander(f.at(clause.Loop), state)
	list, overWords := clause.Loop.(*syntax.WordIter)
	if !overWords {
		e.arithmetic(clause.Loop)
		return sh.repeat(e.state, func(states []*State) Outcome { return either(states...) }, clause.Do, f)
	}
	items := state.args[1:]
	if list.InPos.IsValid() {
		items = e.fields(list.Items...)
	}
	var ends []*State
	states := []*State{e.state}
	for _, item := range sh.affordableItems(items, f) {
		assign := func(states []*State) Outcome {
			return worked(states...).Map(func(s *State) *State { return s.set(list.Name.Value, item) })
		}
		if item.IsKnown() && !clause.Select {
			again, left := sh.round(clause.Do, f, assign(states).OK)
			states, ends = again, union(ends, left)
			continue
		}
		// An unknown word may stand for any number of items.
		states = sh.each(states, func(state *State) Outcome {
			return sh.repeat(state, func(states []*State) Outcome { return Outcome{assign(states).OK, states} }, clause.Do, f)
		}).All()
	}
	return either(union(ends, states)...)
}

// affordableItems returns the items to follow a loop with. Loops within loops multiply, so in very costly text
// one unknown word stands for all the items of an inner loop.
func (sh *Shell) affordableItems(items []word.Word, f frame) []word.Word {
	if len(items) > 1 && f.loops > 0 && sh.IsVeryCostly() {
		return []word.Word{word.Either(items...)}
	}
	return slices.CompactFunc(slices.Clone(items), func(a, b word.Word) bool { return !a.IsKnown() && a.Equal(b) })
}
