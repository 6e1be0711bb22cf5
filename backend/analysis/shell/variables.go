package shell

import (
	"slices"
	"strconv"
	"strings"

	"mvdan.cc/sh/v3/syntax"

	"sayso/backend/analysis/command"
	"sayso/backend/analysis/word"
)

// binding is what a variable held before something hid it for a while.
type binding struct {
	name     string
	variable command.Variable
	wasSet   bool
}

func (s *State) binding(name string) binding {
	v, wasSet := s.Env.Lookup(name)
	return binding{name, v, wasSet}
}

func (s *State) restore(bindings []binding) *State {
	if len(bindings) == 0 {
		return s
	}
	return s.with(func(s *State) {
		for _, b := range slices.Backward(bindings) {
			if b.wasSet {
				s.Env = s.Env.With(b.name, b.variable)
			} else {
				s.Env = s.Env.Without(b.name)
			}
		}
	})
}

// set assigns a variable. Without values it unsets it.
func (s *State) set(name string, values ...word.Word) *State {
	return s.setVariable(name, command.Variable{Values: values})
}

func (s *State) setArray(name string, values []word.Word) *State {
	return s.setVariable(name, command.Variable{Values: values, Shape: command.Array})
}

func (s *State) setVariable(name string, v command.Variable) *State {
	before, _ := s.Env.Lookup(name)
	v.Exported = v.Exported || s.options&exportAll != 0 || before.Exported || isInherited(name)
	switch {
	case !s.isZsh():
	case before.Shape == command.Unfollowed:
		v.Shape, v.Values = before.Shape, blur(v.Values)
	case name == "path" || name == "cdpath":
		s = s.set(strings.ToUpper(name), word.Join(v.Values, ":")) // zsh ties each to the other
	}
	return s.with(func(s *State) { s.Env = s.Env.With(name, v) })
}

func (s *State) export(name string, values ...word.Word) *State {
	return s.setVariable(name, command.Variable{Values: values, Exported: true})
}

func (s *State) isAssigned(name string) bool {
	_, found := s.Env.Lookup(name)
	return found
}

// isInherited reports whether a variable comes from the environment, and so is exported already.
func isInherited(name string) bool {
	return name == "HOME" || name == "PATH" || name == "USER" || name == "TMPDIR"
}

const defaultSeparators = " \t\n"

// lookup returns a parameter's values. One that is unset has none.
func (s *State) lookup(name string) []word.Word {
	if v, assigned := s.Env.Lookup(name); assigned {
		return v.Values
	}
	switch name {
	case "@", "*":
		return s.args[1:]
	case "#":
		if isCountable(s.args) {
			return word.List(strconv.Itoa(len(s.args) - 1))
		}
	case "BASH_SOURCE":
		return s.args[:1]
	case "OLDPWD":
		return []word.Word{s.oldDir}
	case "IFS":
		return word.List(defaultSeparators)
	}
	if syntax.ValidName(name) {
		return []word.Word{s.Getenv(name)}
	}
	switch position, err := strconv.Atoi(name); {
	case position > 0 && word.Concat(s.args[1:]...).HasContent():
		return []word.Word{word.Either(s.args[1:]...)} // A file's lines may be any number of words.
	case err != nil || !isCountable(s.args[1:min(position+1, len(s.args))]):
		return unknownValue
	case position < len(s.args):
		return s.args[position : position+1]
	default:
		return nil
	}
}

// isCountable reports whether each word of a list stands for exactly one.
func isCountable(list []word.Word) bool { return !slices.ContainsFunc(list, word.Word.IsAnything) }

func (e *expander) assign(assign *syntax.Assign) {
	name := assign.Name.Value
	before := e.state.lookup(name)
	if e.state.isZsh() && word.Fits(name, steeringVariables) {
		e.unfollowed("an assignment to " + name)
	}
	var values []word.Word
	isArray := assign.Array != nil
	switch {
	case assign.Array != nil && assign.Index != nil:
		e.arithmetic(assign.Index)
		values = blur(slices.Concat(before, e.elements(assign.Array)))
	case assign.Array != nil:
		values = e.elements(assign.Array)
		if assign.Append {
			values = slices.Concat(before, values)
		}
	case assign.Index != nil:
		e.arithmetic(assign.Index)
		e.literal(assign.Value)
		values = unknownValue
	case assign.Append && e.state.isZsh() && e.named(name).isArray:
		values, isArray = append(slices.Clip(before), e.literal(assign.Value)), true
	case assign.Append && len(before) > 0:
		values = append([]word.Word{word.Concat(before[0], e.literal(assign.Value))}, before[1:]...)
	default:
		values = []word.Word{e.literal(assign.Value)}
	}
	if isArray {
		e.state = e.state.setArray(name, values)
	} else {
		e.state = e.state.set(name, values...)
	}
}

func (e *expander) elements(array *syntax.ArrayExpr) []word.Word {
	var values []word.Word
	for _, element := range array.Elems {
		switch {
		case element.Index != nil:
			e.literal(element.Value)
			values = append(values, word.Unknown)
		case element.Value != nil:
			values = append(values, e.fields(element.Value)...)
		}
	}
	return values
}

// declareClause follows export, local, declare and readonly, whose assignments the parser has read.
func (sh *Shell) declareClause(clause *syntax.DeclClause, f frame, state *State) Outcome {
	e := sh.expander(f, state)
	builtin := clause.Variant.Value
	argv := word.List(builtin)
	for _, assign := range clause.Args {
		switch {
		case assign.Name == nil:
			argv = append(argv, e.fields(assign.Value)...)
		case assign.Array != nil || assign.Index != nil || assign.Append:
			e.state = sh.shadow(e.state, builtin, assign.Name.Value)
			e.assign(assign)
			if options, _ := cutOptions(argv[1:]); state.isZsh() {
				e.state = shapeDeclared(e.state, options, word.List(assign.Name.Value))
			}
		case assign.Naked:
			argv = append(argv, word.Of(assign.Name.Value))
		default:
			argv = append(argv, word.Concat(word.Of(assign.Name.Value+"="), e.literal(assign.Value)))
		}
	}
	return (&invocation{sh, f, e.state, argv}).runOnHost()
}

// shadow notes what a variable held before a function made it local.
func (sh *Shell) shadow(state *State, builtin, name string) *State {
	if len(sh.calls) == 0 || builtin == "export" || builtin == "readonly" {
		return state
	}
	return state.with(func(s *State) { s.shadowed = append(slices.Clip(s.shadowed), s.binding(name)) })
}

// declare follows the same builtins once their words are expanded.
func (c *invocation) declare(options string, operands []word.Word) *State {
	state, builtin := c.state, c.name()
	for _, operand := range operands {
		left, value, assigns := operand.Cut("=")
		name := left.Text()
		if !syntax.ValidName(name) || strings.ContainsAny(options, "fFp") {
			continue
		}
		// In zsh, what declare exports is global.
		if !strings.Contains(options, "g") && (!state.isZsh() || builtin == "local" || !strings.Contains(options, "x")) {
			state = c.sh.shadow(state, builtin, name)
		}
		values := state.lookup(name)
		switch held, _ := state.Env.Lookup(name); {
		case state.isZsh() && !assigns && (held.Shape == command.Array || len(c.sh.calls) > 0) && builtin != "export":
			values = blur(values) // it is emptied only where it becomes local
		case strings.ContainsAny(options, "nilu"):
			values = unknownValue
		case assigns:
			values = []word.Word{value}
		case builtin == "local":
			values = nil
		}
		if builtin == "export" || strings.Contains(options, "x") {
			state = state.export(name, values...)
		} else {
			state = state.set(name, values...)
		}
	}
	if state.isZsh() {
		return shapeDeclared(state, options, operands)
	}
	return state
}

func unset(state *State, options string, names []word.Word) *State {
	onlyFunctions := strings.Contains(options, "f")
	for _, name := range word.Texts(names) {
		if onlyFunctions || !state.isAssigned(name) {
			state = state.undefine(name)
		}
		if array, _, indexed := strings.Cut(name, "["); indexed {
			state = state.set(array, word.Unknown)
		} else if !onlyFunctions {
			state = state.set(name)
		}
	}
	return state
}
