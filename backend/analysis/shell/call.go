package shell

import (
	"slices"
	"strconv"
	"strings"

	"mvdan.cc/sh/v3/syntax"

	"sayso/backend/action"
	"sayso/backend/text/words"
)

// maxRecursion is how deep a function is followed into itself.
const maxRecursion = 4

func (sh *Shell) call(call *syntax.CallExpr, f frame, state *State) Outcome {
	e := sh.expander(f, state)
	argv := e.fields(call.Args)
	var hidden []binding
	for _, assign := range call.Assigns {
		before := e.state.binding(assign.Name.Value)
		if e.assign(assign); len(argv) > 0 {
			hidden = append(hidden, before)
			e.state = e.state.Export(before.name, e.state.Env(before.name))
		}
	}
	if len(argv) == 0 {
		if e.substituted {
			return Either(e.state)
		}
		return Worked(e.state)
	}
	outcome := sh.dispatch(&Command{Argv: argv, State: e.state, Stdin: f.stdin, Scope: f.Scope})
	if len(hidden) == 0 {
		return outcome
	}
	return outcome.Map(func(end *State) *State { return end.restore(hidden) })
}

func (sh *Shell) dispatch(c *Command) Outcome {
	name := c.Argv[0]
	fn, defined := c.State.functions[name]
	depth := 0
	for _, caller := range sh.calls {
		if caller == name {
			depth++
		}
	}
	switch {
	case !defined, fn.body == nil && depth > 0:
		return sh.host.Run(c)
	case depth >= maxRecursion:
		sh.host.Unreadable(c.Scope, "has a function, "+name+", that keeps calling itself")
		return Either(c.State)
	}
	sh.calls = append(sh.calls, name)
	defer func() { sh.calls = sh.calls[:len(sh.calls)-1] }()
	if fn.body == nil {
		// Whether aliases are on depends on the agent's shell, so both readings are judged.
		return sh.Eval(c, fn.alias+" "+words.Join(c.Argv[1:])).Or(sh.host.Run(c))
	}
	return sh.Nest(c.Scope, c.State, func() Outcome { return sh.function(fn, c) })
}

func (sh *Shell) function(fn function, c *Command) Outcome {
	f := frame{c.Scope, c.Stdin}
	f.nested, f.loops, f.returnable = f.nested || fn.nested, 0, true
	entry := c.State.with(func(s *State) { s.args, s.shadowed = append([]string{s.args[0]}, c.Argv[1:]...), nil })
	return sh.stmt(fn.body, f, []*State{entry}).Map(func(end *State) *State {
		if end.flow.kind == exiting {
			return end // the shell's traps run inside the function
		}
		return end.restore(end.shadowed).with(func(s *State) {
			s.args, s.shadowed, s.flow = c.State.args, c.State.shadowed, s.flow.after(returning)
		})
	})
}

func (e *expander) assign(assign *syntax.Assign) {
	name := assign.Name.Value
	before := e.sh.lookup(e.state, name)
	var values []string
	switch {
	case assign.Array != nil:
		values = e.elements(assign.Array)
		if assign.Append {
			values = slices.Concat(before, values)
		}
	case assign.Index != nil:
		e.arithmetic(assign.Index)
		e.literal(assign.Value)
		values = unknownValue
	case assign.Append && len(before) > 0:
		values = slices.Concat([]string{before[0] + e.literal(assign.Value)}, before[1:])
	default:
		values = []string{e.literal(assign.Value)}
	}
	e.state = e.state.set(name, values...)
}

func (e *expander) elements(array *syntax.ArrayExpr) []string {
	var values []string
	for _, element := range array.Elems {
		switch {
		case element.Index != nil:
			e.literal(element.Value)
			values = append(values, action.Hole)
		case element.Value != nil:
			values = append(values, e.fields([]*syntax.Word{element.Value})...)
		}
	}
	return values
}

// declare follows export, local, declare and readonly.
func (sh *Shell) declare(clause *syntax.DeclClause, f frame, state *State) Outcome {
	e := sh.expander(f, state)
	argv := []string{clause.Variant.Value}
	for _, assign := range clause.Args {
		switch {
		case assign.Name == nil:
			argv = append(argv, e.fields([]*syntax.Word{assign.Value})...)
		case assign.Array != nil || assign.Index != nil || assign.Append:
			e.state = sh.shadow(e.state, argv[0], assign.Name.Value)
			e.assign(assign)
		case assign.Naked:
			argv = append(argv, assign.Name.Value)
		default:
			argv = append(argv, assign.Name.Value+"="+e.literal(assign.Value))
		}
	}
	return sh.host.Run(&Command{Argv: argv, State: e.state, Stdin: f.stdin, Scope: f.Scope})
}

// shadow notes what a variable held before a function made it local.
func (sh *Shell) shadow(state *State, builtin, name string) *State {
	if len(sh.calls) == 0 || builtin == "export" || builtin == "readonly" {
		return state
	}
	return state.with(func(s *State) { s.shadowed = append(slices.Clip(s.shadowed), s.binding(name)) })
}

func (sh *Shell) declareWords(c *Command, options string, operands []string) Outcome {
	state := c.State
	for _, operand := range operands {
		name, value, assigns := strings.Cut(operand, "=")
		if !syntax.ValidName(name) || strings.ContainsAny(options, "fFp") {
			continue
		}
		if !strings.Contains(options, "g") {
			state = sh.shadow(state, c.Argv[0], name)
		}
		values := sh.lookup(state, name)
		switch {
		case strings.ContainsAny(options, "nilu"):
			values = unknownValue
		case assigns:
			values = []string{value}
		case c.Argv[0] == "local":
			values = nil
		}
		state = state.set(name, values...)
		if c.Argv[0] == "export" || strings.Contains(options, "x") {
			state = state.bind(name, variable{values, true})
		}
	}
	return Worked(state)
}

// lookup returns a parameter's values. One that is unset has none.
func (sh *Shell) lookup(s *State, name string) []string {
	if v, assigned := s.variables[name]; assigned {
		return v.values
	}
	if position, err := strconv.Atoi(name); err == nil {
		switch {
		case slices.Contains(s.args[1:min(position+1, len(s.args))], action.Hole):
			return unknownValue
		case position < len(s.args):
			return s.args[position : position+1]
		default:
			return nil
		}
	}
	value := ""
	switch name {
	case "@", "*":
		return s.args[1:]
	case "#":
		if !slices.Contains(s.args, action.Hole) {
			value = strconv.Itoa(len(s.args) - 1)
		}
	case "BASH_SOURCE":
		value = s.args[0]
	case "HOME":
		value = sh.workspace.Home()
	case "PWD":
		value = s.dir
	case "OLDPWD":
		value = s.oldDir
	case "USER", "LOGNAME":
		value = sh.user
	case "TMPDIR":
		value = sh.workspace.TempDirs()[0]
	case "IFS":
		value = " \t\n"
	}
	if NamesSecret(name) {
		value = sh.Conceal(Secret{Variable: "$" + name})
	}
	if value == "" {
		return unknownValue
	}
	return []string{value}
}

// Value returns what a variable holds in a state.
func (sh *Shell) Value(s *State, name string) string {
	if values := sh.lookup(s, name); len(values) > 0 {
		return values[0]
	}
	return ""
}
