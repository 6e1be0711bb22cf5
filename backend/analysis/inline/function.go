package inline

import (
	"slices"
	"strings"

	"sayso/backend/action"
	"sayso/backend/analysis/inline/syntax"
	"sayso/backend/text/words"
)

// function is one of the program's own. Its body is followed once, with a choice
// for its parameters to which each call adds a row.
type function struct {
	*syntax.Node
	definedIn *scope
	// choice is the index of that choice, and stands are the values that stand for the parameters.
	choice   int
	stands   []value
	followed bool
	result   value
}

func (f *function) parameters() []*syntax.Node { return f.Children[0].Children }

// define notes a function. One with no name is followed at once, since no call will name it.
func (e *evaluator) define(n *syntax.Node) {
	f := &function{Node: n, definedIn: e.scope, choice: len(e.choices)}
	if n.Text == "" {
		e.follow(f)
		return
	}
	f.stands = e.choose(nil, len(f.parameters()))
	delete(e.scope.variables, n.Text)
	e.functions[n.Text] = append(e.functions[n.Text], f)
	e.scope.uncalled = append(e.scope.uncalled, f)
}

func (e *evaluator) runUncalled() {
	for len(e.scope.uncalled) > 0 {
		next := e.scope.uncalled[0]
		e.scope.uncalled = e.scope.uncalled[1:]
		e.follow(next)
	}
}

// follow runs a function's body, unless that has been done.
func (e *evaluator) follow(f *function) {
	if f.followed {
		return
	}
	f.followed = true
	caller := e.scope
	// The parameters are bound before the scope is linked, so that they hide outer variables and never change them.
	e.scope = &scope{variables: map[string]variable{}}
	for i, parameter := range f.parameters() {
		e.bind(parameter, itemAt(list(f.stands...), i, false))
	}
	e.scope.outer = f.definedIn
	e.evaluate(f.Children[1])
	f.result = e.scope.result
	e.runUncalled()
	e.scope = caller
}

// returns notes what a function returns. Where that depends on a condition or on the arguments, its text is not known.
func (s *scope) returns(result value) {
	if !s.result.isMissing() || strings.Contains(result.serialized(), choiceMark) {
		result = value{text: action.Hole, client: result.client, taint: result.taint}
	}
	if result.client != nil || s.result.client == nil {
		s.result = result
	}
}

// callOwn follows a call of the program's own functions of one name, and returns its result.
func (e *evaluator) callOwn(functions []*function, args arguments) value {
	result := unknown
	for _, f := range functions {
		if !e.spend(1 + len(f.parameters())*len(args)/bytesPerStep) {
			break
		}
		row := make([]value, len(f.parameters()))
		for i, parameter := range f.parameters() {
			if row[i] = args.at(i, words.Set(parameter.Text)); parameter.Spreads {
				row[i] = list(slices.DeleteFunc(slices.Clone(args[min(i, len(args)):]), func(v value) bool { return v.key != "" })...)
			}
		}
		if f.choice < len(e.choices) {
			e.choices[f.choice] = append(e.choices[f.choice], row)
		}
		if e.follow(f); len(functions) == 1 && !f.result.isMissing() {
			result = f.result
		}
	}
	return result
}

// runCallback follows a function that is handed to a call. Its first parameter is a list's item, or the client that the call gives.
func (e *evaluator) runCallback(callback *syntax.Node, c *call) {
	first := unknown
	switch {
	case c.receiver.isList && iterators.Has(c.method):
		first = e.anyOf(c.receiver)
	case c.result.client != nil || c.result.taint != nil:
		first = c.result
	}
	e.follow(&function{Node: callback, definedIn: e.scope, stands: []value{first}})
}
