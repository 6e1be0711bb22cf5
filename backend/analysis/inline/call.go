package inline

import (
	"slices"
	"strings"

	"sayso/backend/action"
	"sayso/backend/analysis/inline/syntax"
	"sayso/backend/text/words"
)

// call is one call in a program, as the rows of the tables see it.
type call struct {
	*evaluator
	// callee is what is called, and method the last part of its name.
	callee value
	method string
	// spelled is the callee as the code spells it, where that is one word.
	spelled string
	// receiver is the value whose method is called.
	receiver value
	args     arguments
	// result starts as an unknown value that keeps the callee's name, client and taint.
	result value
}

const (
	iterators words.Set = "forEach map flatMap filter each each_with_index"
	appenders words.Set = "append push extend"
)

func (e *evaluator) evaluateCall(n *syntax.Node) value {
	c := &call{evaluator: e, receiver: unknown}
	calleeNode := n.Children[0]
	ownName := calleeNode.Text
	if calleeNode.Kind == syntax.Member {
		c.receiver, c.callee = e.evaluateMember(calleeNode)
		ownName = "." + ownName
	} else {
		c.callee, c.spelled = e.evaluate(calleeNode), spelling(calleeNode)
	}
	_, c.method = cutLast(c.callee.name)
	c.result = value{text: action.Hole, name: c.callee.name, client: c.callee.client, taint: c.callee.taint, unfiltered: c.callee.unfiltered}

	isCallback := func(argument *syntax.Node) bool { return argument.Kind == syntax.Function }
	c.args = e.evaluateAll(slices.DeleteFunc(slices.Clone(n.Children[1:]), isCallback))
	if !e.spend(c.size() / copiedBytesPerStep) {
		return unknown
	}
	switch own := e.functions[ownName]; {
	case c.receiver.isList && appenders.Has(c.method):
		e.extend(calleeNode.Children[0], list(flattened(c.args, c.method == "extend")...))
	case own == nil:
		c.perform()
	case c.spelled != "":
		c.result = e.callOwn(own, c.args)
	default:
		// The receiver may be one of the program's own objects, or a library's with a method of the same name.
		if c.perform(); c.callee.client == nil {
			c.result.client = e.callOwn(own, c.args).client
		}
	}
	for _, argument := range n.Children[1:] {
		if isCallback(argument) {
			e.runCallback(argument, c)
		}
	}
	return c.result
}

// flattened returns the items of the one list among values, where they are to be taken apart.
func flattened(values []value, takesApart bool) []value {
	if takesApart && len(values) == 1 && values[0].isList {
		return values[0].items
	}
	return values
}

// size counts the arguments' bytes, since a short name may stand for a long value.
func (c *call) size() int {
	size := c.receiver.size()
	for _, argument := range c.args {
		size += argument.size()
	}
	return size
}

// perform does what the callee's client or the first row that fits says.
func (c *call) perform() {
	c.narrow()
	if c.callee.client != nil && c.callee.client.handle(c) {
		return
	}
	for _, row := range c.rowsFor(c.method) {
		if c.isNamed(row.names) && (row.when == nil || row.when(c)) {
			row.do(c)
			return
		}
	}
}

// rowsFor returns the rows that may fit a method.
func (e *evaluator) rowsFor(method string) []*knownCall {
	rows, isKnown := e.rows[method]
	if isKnown || method == "" {
		return rows
	}
	for _, table := range [][]knownCall{e.language.calls, dataCalls} {
		for i := range table {
			if strings.Contains(string(table[i].names), method) {
				rows = append(rows, &table[i])
			}
		}
	}
	e.rows[method] = rows
	return rows
}

func (c *call) isNamed(names words.Set) bool {
	for name := range strings.FieldsSeq(string(names)) {
		if whole, isWhole := strings.CutPrefix(name, "^"); isWhole && (whole == c.spelled || whole == c.callee.name) || endsWith(c.callee.name, name) {
			return true
		}
	}
	return false
}

// first is the first argument, which in Python may be named.
func (c *call) first() value { return c.args.at(0, "path file src url args") }

// subject is the first argument, or else the receiver, for what is a function in one language and a method in another.
func (c *call) subject() value {
	if len(c.args) > 0 {
		return c.args[0].withKey("")
	}
	return c.receiver
}

// arguments are those of one call.
type arguments []value

// at returns an argument by its position, or by one of its names.
func (a arguments) at(position int, keys words.Set) value {
	for i, argument := range a {
		if argument.key == "" && i == position || argument.key != "" && keys.Has(argument.key) {
			return argument.withKey("")
		}
	}
	return value{}
}

// option finds a named argument, also in an object of options. The keys are in lower case.
func (a arguments) option(keys words.Set) value {
	if found := (value{items: a}).entry(keys); found.key != "" {
		return found
	}
	for _, argument := range a {
		if found := argument.entry(keys); found.key != "" && argument.key == "" {
			return found
		}
	}
	return value{}
}
