package shell

import (
	"maps"
	"slices"

	"mvdan.cc/sh/v3/syntax"

	"sayso/backend/analysis/word"
)

// maxRecursion is how deep a function is followed into itself.
const maxRecursion = 4

// function is a function or an alias.
type function struct {
	body *syntax.Stmt
	// alias is set instead of body for an alias.
	alias *word.Word
	// nested is set where the body's positions are not those of the call's own text.
	nested bool
}

func (s *State) define(name string, fn function) *State {
	return s.with(func(s *State) {
		functions := map[string]function{}
		maps.Copy(functions, s.functions)
		functions[name] = fn
		s.functions = functions
	})
}

func (s *State) undefine(name string) *State {
	return s.with(func(s *State) {
		s.functions = maps.Clone(s.functions)
		delete(s.functions, name)
	})
}

// run follows a function or an alias, and leaves any other command to the host.
func (c *invocation) run() Outcome {
	sh, name := c.sh, c.argv[0].Text()
	fn, isDefined := c.state.functions[name]
	depth := 0
	for _, caller := range sh.calls {
		if caller == name {
			depth++
		}
	}
	switch {
	case !isDefined && c.state.isZsh():
		return c.runInZsh()
	case !isDefined, fn.alias != nil && depth > 0:
		return c.runOnHost()
	case depth >= maxRecursion, depth > 0 && sh.IsVeryCostly():
		sh.host.Unreadable(c.frame.Scope, "has a function, "+name+", that keeps calling itself")
		return either(c.state)
	}
	sh.calls = append(sh.calls, name)
	defer func() { sh.calls = sh.calls[:len(sh.calls)-1] }()
	if fn.alias != nil {
		// Whether aliases are on depends on the agent's shell, so both readings are judged.
		return c.eval(word.Concat(fn.alias.Append(" "), word.Quote(c.argv[1:]))).Or(c.runOnHost())
	}
	return sh.nest(c.frame, c.state, func() Outcome { return c.runFunction(fn) })
}

func (c *invocation) runFunction(fn function) Outcome {
	f := c.frame
	f.nested, f.loops, f.returnable = f.nested || fn.nested, 0, true
	entry := c.state.with(func(s *State) { s.args, s.shadowed = slices.Concat(s.args[:1], c.argv[1:]), nil })
	if entry.isZsh() {
		entry.args[0] = c.argv[0]
	}
	return c.sh.stmt(fn.body, f, []*State{entry}).Map(func(end *State) *State {
		if end.isZsh() && !end.traps.Equal(entry.traps) {
			// A function's own trap runs as it returns.
			c.sh.runTraps(worked(end, end.restore(end.shadowed).with(func(s *State) { s.args = c.state.args })), f)
		}
		if end.flow.kind == exiting {
			return end // the shell's traps run inside the function
		}
		return end.restore(end.shadowed).with(func(s *State) {
			s.args, s.shadowed, s.flow = c.state.args, c.state.shadowed, s.flow.after(returning)
		})
	})
}

func alias(state *State, definitions []word.Word) *State {
	for _, definition := range definitions {
		if name, text, found := definition.Cut("="); found {
			state = state.define(name.Text(), function{alias: &text})
		}
	}
	return state
}

// listAfter returns the list in "f() { a; } && b", or nil. The parser takes all of it for the function's body.
func listAfter(cmd syntax.Command) *syntax.BinaryCmd {
	decl, isFunction := cmd.(*syntax.FuncDecl)
	if !isFunction {
		return nil
	}
	list, isList := decl.Body.Cmd.(*syntax.BinaryCmd)
	if !isList {
		return nil
	}
	shorter := *decl
	shorter.Body = list.X
	return &syntax.BinaryCmd{OpPos: list.OpPos, Op: list.Op, X: &syntax.Stmt{Position: decl.Position, Cmd: &shorter}, Y: list.Y}
}

// withListsAfterFunctions gives a chain of && and || the links that the parser has put into a function's body.
// Only its last link can have any.
func withListsAfterFunctions(chain []*syntax.BinaryCmd) []*syntax.BinaryCmd {
	for at := len(chain) - 1; at < len(chain); {
		list := listAfter(chain[at].Y.Cmd)
		if list == nil || isPipe(list.Op) {
			at++
			continue
		}
		chain = slices.Replace(chain, at, at+1, &syntax.BinaryCmd{Op: chain[at].Op, Y: list.X}, list)
	}
	return chain
}
