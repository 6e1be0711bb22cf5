package powershell

import (
	"cmp"
	"maps"
	"slices"

	"sayso/backend/analysis/powershell/syntax"
)

// inScope follows something whose variables are its own.
func (e *evaluator) inScope(follow func() value) value {
	e.depth++
	output := follow()
	e.variables = maps.Clone(e.variables)
	maps.DeleteFunc(e.variables, func(at slot, _ value) bool { return at.depth >= e.depth })
	e.depth--
	return output
}

// call follows a script block in a scope of its own.
func (e *evaluator) call(f frame, called *block, arguments []argument, input *value) value {
	return e.inScope(func() value { return e.callHere(f, called, arguments, input) })
}

// callHere follows a script block in the caller's scope. Input is nil where nothing is piped in.
func (e *evaluator) callHere(f frame, called *block, arguments []argument, input *value) (output value) {
	// A function that calls itself is followed once more, with arguments of which nothing is known.
	if first := slices.Index(e.running, called.Script); first >= 0 {
		if slices.Contains(e.running[first+1:], called.Script) {
			return unknown()
		}
		arguments = slices.Clone(arguments)
		for i := range arguments {
			arguments[i].value = derived(arguments[i].value)
		}
	}
	e.running = append(e.running, called.Script)
	defer func() { e.running = e.running[:len(e.running)-1] }()

	f.isNested, f.file, f.Via = f.isNested || called.origin.isNested, called.origin.file, cmp.Or(f.Via, called.origin.Via)
	f.seesOnlyCmdlets = false
	e.setParameters(f, called.Parameters, arguments, input)
	output = e.section(f, called.Begin)
	switch {
	case called.Process == nil:
	case input == nil:
		output = output.then(e.section(f, called.Process))
	default:
		output = output.then(e.forEachInput(f, *input, func() value { return e.section(f, called.Process) }))
	}
	return output.then(e.section(f, called.End))
}

// section follows statements that return can leave.
func (e *evaluator) section(f frame, statements []syntax.Node) (output value) {
	if len(statements) == 0 {
		return output
	}
	last := len(statements) - 1
	_, endsWithJump := statements[last].(*syntax.Jump)
	if !endsWithJump {
		last++
	}
	left := e.returned.during(func() { output = e.statements(f, statements[:last]) })
	e.returned.during(func() { output = output.then(e.statements(f, statements[last:])) })
	if len(left.places) == 0 {
		return output
	}
	e.state = e.merge(left)
	return output.loose()
}

func (e *evaluator) setParameters(f frame, declared []syntax.Parameter, arguments []argument, input *value) {
	parameters := make([]parameter, len(declared))
	isIrregular, position := false, 0
	for i, p := range declared {
		parameters[i] = parameter{names: []string{p.Name}, isSwitch: p.IsSwitch, position: noPosition}
		if isIrregular = isIrregular || p.IsIrregular; !p.IsSwitch {
			parameters[i].position, position = position, position+1
		}
	}
	if isIrregular {
		for i := range parameters {
			parameters[i].position = noPosition
		}
	}
	b := bind(parameters, arguments)
	rest := value{isArray: true}
	for _, extra := range b.extra {
		if extra.name == "" {
			extra.value = extra.value.asElement()
		}
		rest = rest.then(extra.asValue()).asArray()
	}
	if len(arguments) > 0 || e.depth > 0 && e.isFirstInScope() {
		e.setLocal("args", rest)
	}
	if input != nil {
		e.setLocal("input", input.asArray())
		rest = rest.then(*input)
	}
	for _, p := range declared {
		v, isGiven := b.lookup(p.Name)
		switch {
		case !isGiven && p.Default != nil:
			v = e.eval(f.capturing(), p.Default)
		case !isGiven && p.IsSwitch:
			v = boolean(false)
		}
		if !isGiven && isIrregular && len(rest.items) > 0 {
			v = v.merge(rest)
		}
		e.setLocal(p.Name, v)
	}
}

// isFirstInScope reports whether the innermost scope has no arguments yet.
func (e *evaluator) isFirstInScope() bool {
	_, found := e.variables[slot{"args", e.depth}]
	return !found
}
