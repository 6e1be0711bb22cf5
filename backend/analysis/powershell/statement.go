package powershell

import (
	"fmt"

	"sayso/backend/action"
	"sayso/backend/analysis/command"
	"sayso/backend/analysis/powershell/syntax"
	"sayso/backend/analysis/word"
)

// statements returns the output of a list, unless that goes to the agent.
func (e *evaluator) statements(f frame, list []syntax.Node) value {
	var output value
	for _, statement := range list {
		if !e.Spend(1 + len(output.items)/16) {
			break
		}
		before := *e
		if !command.Contain(e.host, f.Scope, func() { output = output.then(e.emit(f, e.eval(f, statement))) }) {
			*e = before
		}
		e.failed.note(e.state)
	}
	return output
}

// emit hands a value to the agent, or returns it where it is captured.
func (e *evaluator) emit(f frame, v value) value {
	if f.isHidden {
		return v
	}
	if secrets := derived(v).text().Taint(); !secrets.IsEmpty() {
		e.run(f, "Out-Host", textValue(secrets))
	}
	return value{}
}

// eval follows any node.
func (e *evaluator) eval(f frame, node syntax.Node) value {
	result := unknown()
	if e.Spend(1) {
		e.Nest(e.host, f.Scope, func() { result = e.statement(f, node) })
	}
	return result
}

func (e *evaluator) statement(f frame, node syntax.Node) value {
	switch node := node.(type) {
	case *syntax.Pipeline:
		return e.pipeline(f, node)
	case *syntax.Chain:
		return e.chain(f, node)
	case *syntax.Assignment:
		return e.assignment(f, node)
	case *syntax.If:
		e.eval(f.capturing(), node.Condition)
		return e.either(func() value { return e.statements(f, node.Then) }, func() value { return e.statements(f, node.Else) })
	case *syntax.Loop:
		e.statements(f, node.Before)
		return e.repeat(f, func() value { return e.statements(f, node.Body) })
	case *syntax.ForEach:
		items, body := e.eval(f.capturing(), node.Items), func() value { return e.statements(f, node.Body) }
		if node.IsSwitch {
			return e.forEachInput(f, items.orNull(), body)
		}
		return e.forEach(f, node.Variable, items, body)
	case *syntax.Try:
		return e.try(f, node)
	case *syntax.Function:
		at := e.slotOf(node.Name)
		e.store(slot{functionDrive + at.name, at.depth}, blockValue(f, node.Body))
		return value{}
	case *syntax.Jump:
		return e.jump(f, node)
	case *syntax.Unsupported:
		return e.unsupported(f, node.What)
	default:
		return e.expression(f.capturing(), node)
	}
}

func (e *evaluator) chain(f frame, node *syntax.Chain) value {
	output := e.emit(f, e.eval(f, node.Left))
	goesOn, stops := e.where(action.Is(node.OnSuccess)), e.where(action.Is(!node.OnSuccess))
	if len(goesOn.places) == 0 {
		goesOn = e.state // Sayso's own idea of a status is no reason to leave a command out
	}
	e.state = goesOn
	more := e.emit(f, e.eval(f, node.Right))
	e.state = e.merge(stops)
	return output.then(more.loose())
}

// maxRounds is far more than a loop needs until another round changes nothing.
const maxRounds = 32

// repeat follows a body that runs any number of times.
func (e *evaluator) repeat(f frame, body func() value) value {
	var output value
	for range maxRounds {
		before := e.state
		output = output.merge(e.round(body))
		if e.state = before.merge(e.state); before.covers(e.state) || !e.Spend(1+len(e.variables)/8) {
			return output.loose().asArray()
		}
	}
	e.host.Exceeded(f.Scope, fmt.Sprintf("a loop still changes something after the limit of %d rounds", maxRounds))
	return unknown()
}

// round follows a loop's body once.
func (e *evaluator) round(body func() value) (output value) {
	left := e.broke.during(func() { output = body() })
	if len(left.places) == 0 {
		return output
	}
	// A break may also leave the loops around this one.
	e.state = e.merge(left)
	e.broke.note(left)
	return output.loose()
}

// maxUnrolled is how many items of a loop are followed one by one.
const maxUnrolled = 256

func (e *evaluator) forEach(f frame, variable string, items value, body func() value) value {
	if len(items.items) > maxUnrolled {
		items = derived(items)
	}
	with := func(it item) value {
		e.set(f, variable, single(it))
		return body()
	}
	if !items.isCounted() {
		return e.repeat(f, func() (output value) {
			for _, it := range items.items {
				output = output.merge(e.either(nothing, func() value { return with(it) }))
			}
			return output
		})
	}
	var output value
	left := e.broke.during(func() {
		for _, it := range items.items {
			output = output.then(e.round(func() value { return with(it) }))
		}
	})
	e.state = e.merge(left)
	e.broke.note(left)
	return output
}

// forEachInput is forEach with $_, which gets its old value back.
func (e *evaluator) forEachInput(f frame, input value, body func() value) value {
	outer := e.get(f, "_")
	defer e.setLocal("_", outer)
	return e.forEach(f, "_", input, body)
}

func (e *evaluator) try(f frame, node *syntax.Try) (output value) {
	start := e.state
	failed := start.merge(e.failed.during(func() { output = e.statements(f, node.Body) }))
	end := e.state
	e.failed.note(failed)
	for _, catch := range node.Catches {
		e.state = failed
		e.setLocal("_", unknown())
		output = output.loose().merge(e.statements(f, catch))
		end = end.merge(e.state)
	}
	if node.Finally != nil {
		// After an error that nothing catches it runs too, but then nothing follows.
		e.state = failed
		e.statements(f, node.Finally)
	}
	e.state = end
	return output.then(e.statements(f, node.Finally))
}

// jump notes the state for whatever the jump leaves. The statements after it are still followed.
func (e *evaluator) jump(f frame, node *syntax.Jump) value {
	var v value
	if node.Value != nil {
		v = e.eval(f.capturing(), node.Value)
	}
	switch node.Keyword {
	case "break", "continue":
		e.broke.note(e.state)
		return value{}
	case "return":
		e.returned.note(e.state)
		return v
	default:
		e.returned.note(e.state)
		f.isHidden = false
		return e.emit(f, v)
	}
}

func (e *evaluator) pipeline(f frame, node *syntax.Pipeline) value {
	var input *value
	for i, stage := range node.Stages {
		inner := f
		if !f.isNested {
			inner.Span = action.Span{Start: stage.Start, End: stage.End}
		}
		inner.isHidden = f.isHidden || i < len(node.Stages)-1
		input = new(e.stage(inner, stage, input))
		if _, isCommand := stage.Node.(*syntax.Command); !isCommand && len(node.Stages) > 1 {
			input = new(input.orNull())
		}
	}
	return *input
}

// stage follows one part of a pipeline. Input is nil for the first.
func (e *evaluator) stage(f frame, stage syntax.Stage, input *value) (output value) {
	inner := f
	files := make([]value, len(stage.Redirects))
	for i, redirect := range stage.Redirects {
		if redirect.File != nil {
			files[i] = e.eval(f.capturing(), redirect.File)
			inner.isHidden = inner.isHidden || takesOutput(redirect)
		}
	}
	switch node := stage.Node.(type) {
	case *syntax.Command:
		output = e.command(inner, node, input)
	case *syntax.Assignment:
		e.eval(inner, node)
	default:
		output = e.eval(inner, node)
	}
	for i, redirect := range stage.Redirects {
		content := command.UnknownStream
		if takesOutput(redirect) {
			content, output = output.stream(false), value{}
		}
		for _, name := range files[i].texts() {
			e.inEachPlace(func() value { return e.redirect(f, name, content, redirect.Appends) })
		}
	}
	return e.emit(f, output)
}

func takesOutput(redirect syntax.Redirect) bool {
	return redirect.File != nil && (redirect.Stream == '1' || redirect.Stream == '*')
}

func (e *evaluator) redirect(f frame, name word.Word, content command.Stream, appends bool) value {
	change := action.Overwrite
	if appends {
		change = action.Edit
	}
	for _, file := range e.expand(f, e.path(name)) {
		process := e.process(f)
		e.host.Open(&command.Command{Process: process, Scope: f.Scope}, command.Redirect{Name: file, Change: change, Content: content})
		if process.Abs(file).IsKnown() && !file.HasPrefix("/dev/") {
			at := e.places[0]
			at.plan = process.PlanWrite(process.Resolve(file.Text()), content, appends)
			e.places = []place{at}
		}
	}
	return value{}
}
