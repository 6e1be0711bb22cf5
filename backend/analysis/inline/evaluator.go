package inline

import (
	"fmt"
	"slices"
	"strconv"
	"strings"

	"sayso/backend/action"
	"sayso/backend/analysis/inline/syntax"
)

// evaluator works out the expressions of a program, and notes the calls that have an effect.
type evaluator struct {
	Process
	language *Language
	scope    *scope
	// functions holds the program's own by name. Several classes can have a method of one name.
	functions map[string][]*function
	choices   []choice
	// branches counts the conditions that have been passed.
	branches int
	depth    int

	findings []*finding
	// databases are the connections that the program has opened.
	databases []*client
	// limit names the one that cut the program off.
	limit string

	// rows and libraries remember what the language's tables say about a name.
	rows      map[string][]*knownCall
	libraries map[string]*client
}

// bytesPerStep is how much code one step pays for. Text that is only copied costs less.
const (
	bytesPerStep       = 16
	copiedBytesPerStep = 256
)

func newEvaluator(language *Language, process Process) *evaluator {
	return &evaluator{
		Process: process, language: language, scope: &scope{variables: map[string]variable{}},
		functions: map[string][]*function{}, rows: map[string][]*knownCall{}, libraries: map[string]*client{},
	}
}

// spend counts steps, and reports whether any are left.
func (e *evaluator) spend(steps int) bool {
	if e.limit == "" && !e.Spend(steps) {
		e.limit = "the limit of steps"
	}
	return e.limit == ""
}

// runCode follows a program, or the text that a program evaluates.
func (e *evaluator) runCode(code string) value {
	if !e.spend(1 + len(code)/bytesPerStep) {
		return unknown
	}
	result := e.evaluate(e.language.parse(code))
	e.runUncalled()
	return result
}

func (e *evaluator) evaluate(n *syntax.Node) value {
	if e.depth >= syntax.MaxDepth || n.Kind == syntax.TooDeep {
		e.limit = fmt.Sprintf("the limit of %d levels", syntax.MaxDepth)
	}
	if e.limit != "" {
		return unknown
	}
	e.depth++
	found := e.evaluateKind(n)
	e.depth--
	return found.withKey(n.Key)
}

func (e *evaluator) evaluateKind(n *syntax.Node) value {
	switch n.Kind {
	case syntax.String:
		return textValue(n.Text)
	case syntax.Template:
		return e.concatenate(e.evaluateAll(n.Children))
	case syntax.Name:
		return e.lookUp(n.Text)
	case syntax.Module:
		return e.module(n.Text)
	case syntax.List:
		return list(e.evaluateAll(n.Children)...)
	case syntax.Object:
		return value{text: action.Hole, items: e.evaluateAll(n.Children)}
	case syntax.Member:
		_, found := e.evaluateMember(n)
		return found
	case syntax.Index:
		return e.index(e.evaluate(n.Children[0]), e.evaluate(n.Children[1]))
	case syntax.Tail:
		return tail(e.evaluate(n.Children[0]), n.Children[1].Text)
	case syntax.Call:
		return e.evaluateCall(n)
	case syntax.Operation:
		return e.operate(e.evaluate(n.Children[0]), n.Text, e.evaluate(n.Children[1]))
	case syntax.Fallback:
		// A value with a fallback is mostly itself, which matters for a secret.
		first := e.evaluate(n.Children[0])
		e.branches++
		return e.either(first, e.evaluate(n.Children[1]))
	default:
		return e.execute(n)
	}
}

func (e *evaluator) either(first, fallback value) value {
	switch {
	case first.isMissing():
		return fallback
	case fallback.text != "" && action.Known(fallback.text) && !strings.Contains(fallback.text, choiceMark):
		first.text = e.WithDefault(first.text, fallback.text)
	}
	return first
}

// execute runs the kinds of node that are there for what they do, and not for their value.
func (e *evaluator) execute(n *syntax.Node) value {
	switch n.Kind {
	case syntax.Block:
		return e.runBlock(n)
	case syntax.Branch:
		e.branches++
	case syntax.Command:
		e.note(RunsText, e.evaluate(n.Children[0]).text)
	case syntax.Assign:
		assigned := e.evaluate(n.Children[1])
		e.bind(n.Children[0], assigned)
		return assigned
	case syntax.Append:
		e.extend(n.Children[0], e.evaluate(n.Children[1]))
	case syntax.Loop:
		e.bindEach(n.Children[0], e.evaluate(n.Children[1]))
	case syntax.Function:
		e.define(n)
	case syntax.Return:
		e.scope.returns(e.evaluate(n.Children[0]))
	default:
		for _, child := range n.Children {
			e.evaluate(child)
		}
	}
	return unknown
}

func (e *evaluator) runBlock(block *syntax.Node) value {
	// A function can be called above the line that defines it.
	isDefinition := func(n *syntax.Node) bool { return n.Kind == syntax.Function && n.Text != "" }
	for _, statement := range block.Children {
		if isDefinition(statement) {
			e.define(statement)
		}
	}
	last := unknown
	for _, statement := range block.Children {
		if !isDefinition(statement) {
			last = e.evaluate(statement)
		}
	}
	return last
}

// evaluateAll returns the values of a list's or a call's items, with what is spread among them taken apart.
func (e *evaluator) evaluateAll(nodes []*syntax.Node) []value {
	values := make([]value, 0, len(nodes))
	for _, n := range nodes {
		if found := e.evaluate(n); n.Spreads && len(found.items) > 0 && e.spend(len(found.items)/bytesPerStep) {
			values = append(values, found.items...)
		} else {
			values = append(values, found)
		}
	}
	return values
}

func (e *evaluator) concatenate(parts []value) value {
	var joined value
	pieces := make([]string, len(parts))
	for i, part := range parts {
		pieces[i], joined.taint = part.text, joined.taint.with(part.taint)
	}
	joined.text = joinTexts(pieces, "")
	e.spend(len(joined.text) / copiedBytesPerStep)
	return joined
}

func (e *evaluator) operate(left value, operator string, right value) value {
	switch {
	case len(left.items)+len(right.items) > maxValue || !e.spend((left.size()+right.size())/copiedBytesPerStep):
		return unknown
	case operator == "/":
		return textValue(joinPath(left.text, right.text))
	case operator == "%" && right.isList:
		return e.fillPercents(left.text, right.items)
	case operator == "%":
		return e.fillPercents(left.text, []value{right})
	case left.isList && right.isList:
		return list(slices.Concat(left.items, right.items)...)
	case left.isList && strings.HasPrefix(right.text, choiceMark):
		return list(append(slices.Clip(left.items), textValue(right.text))...)
	case left.isList:
		return list(append(slices.Clip(left.items), unknown)...)
	default:
		return e.concatenate([]value{left, right})
	}
}

// fillPercents is printf's formatting, of which it knows only %s.
func (e *evaluator) fillPercents(format string, args []value) value {
	pieces := strings.Split(format, "%")
	parts := []value{textValue(pieces[0])}
	for i, piece := range pieces[1:] {
		filling := unknown
		if rest, isText := strings.CutPrefix(piece, "s"); isText && len(pieces)-1 == len(args) {
			filling, piece = args[i], rest
		}
		parts = append(parts, filling, textValue(piece))
	}
	return e.concatenate(parts)
}

// tail returns the end of a list, as in list[1:].
func tail(of value, start string) value {
	if n, err := strconv.Atoi(start); err == nil && of.isList && n >= 0 && n < len(of.items) {
		return list(of.items[n:]...)
	}
	return unknown
}
