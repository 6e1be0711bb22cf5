package powershell

import (
	"slices"
	"strings"

	"sayso/backend/action"
	"sayso/backend/analysis/cmdline"
	"sayso/backend/analysis/command"
	"sayso/backend/analysis/powershell/syntax"
	"sayso/backend/analysis/word"
)

// invocation is a command with its arguments worked out. To the host it is the command's command.Caller.
type invocation struct {
	e         *evaluator
	frame     frame
	name      word.Word
	arguments []argument
	// input is nil where nothing is piped in.
	input    *value
	isDotted bool
}

func (e *evaluator) command(f frame, node *syntax.Command, input *value) value {
	target := e.eval(f.capturing(), node.Name)
	c := &invocation{e: e, frame: f, name: target.text(), input: input, isDotted: node.IsDotted}
	for _, written := range node.Arguments {
		c.arguments = append(c.arguments, e.argument(f.capturing(), written)...)
	}
	switch {
	case target.isScalar() && target.items[0].block != nil:
		return c.callBlock(target.items[0].block)
	case c.name.IsEmpty():
		return value{}
	case node.IsProgram:
		return c.runProgram()
	default:
		return c.resolve(0)
	}
}

// run follows a command that stands for a piece of syntax.
func (e *evaluator) run(f frame, name string, values ...value) value {
	f.seesOnlyCmdlets = true
	c := &invocation{e: e, frame: f, name: word.Of(name)}
	for _, v := range values {
		c.arguments = append(c.arguments, positional(v))
	}
	return c.resolve(0)
}

func (e *evaluator) argument(f frame, written syntax.Argument) []argument {
	a := argument{name: written.Name, hasValue: written.Value != nil, isBare: true}
	if a.hasValue {
		a.value = e.eval(f, written.Value)
	}
	switch node := written.Value.(type) {
	case *syntax.Literal:
		if a.isBare = node.IsBare; a.isBare && a.value.isScalar() && strings.IndexAny(node.Text, "0123456789") == 0 {
			a.value = single(item{text: a.value.text(), kind: numberKind}) // it may be one, and then + adds
		}
	case *syntax.Text:
		a.isBare = node.IsBare
	case *syntax.List:
		a.listSource = e.StandIns.Reveal(node.Source)
	}
	if written.IsSplatted {
		return e.splat(f, a.value)
	}
	return []argument{a}
}

func (e *evaluator) splat(f frame, v value) []argument {
	var arguments []argument
	hasTables := slices.ContainsFunc(v.items, func(it item) bool { return it.table != nil })
	switch named := mergedTable(v); {
	case named != nil && word.Concat(named.keys...).IsKnown():
		for i, key := range named.keys {
			arguments = append(arguments, argument{name: key.Text(), value: named.values[i], hasValue: true})
		}
	case !v.isLoose && (v.isCounted() || v.certain() > 0) && !hasTables:
		arguments = argumentsOf(v.items)
	case v.certain() > 0 && !hasTables:
		rest := positional(value{items: v.items[v.certain():], isArray: true}.loose())
		arguments = append(argumentsOf(v.items[:v.certain()]), rest)
	default:
		arguments = []argument{positional(e.unsupported(f, "splatted arguments that are not known"))}
	}
	return arguments
}

// mergedTable returns one table for a value that is any of some tables, or nil for another value.
func mergedTable(v value) *table {
	if v.isArray || len(v.items) == 0 || slices.ContainsFunc(v.items, func(it item) bool { return it.table == nil }) {
		return nil
	}
	merged := &table{}
	for _, it := range v.items {
		for i, key := range it.table.keys {
			entry := it.table.values[i]
			for _, other := range v.items {
				if at := other.table.index(key); at >= 0 {
					entry = entry.merge(other.table.values[at])
				} else if entry.text().Is("True") {
					entry = entry.loose() // a switch that may be missing
				}
			}
			merged = merged.with(key, entry)
		}
	}
	return merged
}

// maxAliases ends a circle of aliases.
const maxAliases = 8

// resolve looks the name up in PowerShell's order: aliases, functions, cmdlets, and then scripts and programs.
func (c *invocation) resolve(aliases int) value {
	e, name := c.e, strings.ToLower(c.name.Text())
	if c.frame.seesOnlyCmdlets {
		return c.runBuiltIn()
	}
	if target, isAlias := e.find(aliasDrive+name, e.depth); isAlias && aliases < maxAliases {
		c.name = target.text()
		return c.resolve(aliases + 1)
	}
	definitions, isFunction := e.find(functionDrive+name, e.depth)
	if !isFunction {
		if cmdlet := standardAlias(name); cmdlet != "" {
			definitions, isFunction = e.find(functionDrive+strings.ToLower(cmdlet), e.depth)
		}
	}
	if !isFunction {
		return c.runBuiltIn()
	}
	var ways []func() value
	// A standard alias comes before a function of its name.
	if definitions.isLoose || len(definitions.items) == 0 || standardAlias(name) != "" {
		ways = append(ways, c.runBuiltIn)
	}
	for _, definition := range definitions.items {
		ways = append(ways, func() value {
			if definition.block == nil {
				return e.unsupported(c.frame, "a function whose text is not known")
			}
			return c.callBlock(definition.block)
		})
	}
	return e.either(ways...)
}

func (c *invocation) callBlock(called *block) value {
	if c.isDotted {
		return c.e.callHere(c.frame, called, c.arguments, c.input)
	}
	return c.e.call(c.frame, called, c.arguments, c.input)
}

// runBuiltIn follows a name that the call has not defined.
func (c *invocation) runBuiltIn() value {
	name := strings.ToLower(c.name.Text())
	if word.Fits(name, "*.ps1|*.psm1") {
		return c.runScript()
	}
	if module, cmdlet, found := strings.Cut(name, `\`); found && strings.HasPrefix(module, "microsoft.powershell.") {
		c.name, name = word.Of(cmdlet), cmdlet
	}
	spelled := c.name.Text()
	if cmdlet := standardAlias(name); cmdlet != "" {
		spelled = cmdlet
	}
	cmdlet, grammar := c.e.cmdlets(spelled)
	if grammar == nil {
		return c.runProgram()
	}
	b := bind(parametersOf(grammar.Syntax().Flags), c.arguments, parametersOf(commonParameters)...)
	if c.meansProgram(name, b) {
		return c.runProgram()
	}
	if word.IsAmong(name, "mkdir md") {
		b.given = append(b.given, given{parameter{names: []string{"ItemType"}}, textValue(word.Of("Directory"))})
	}
	called := *c
	called.name = word.Of(cmdlet)
	return called.runCmdlet(grammar, b)
}

// argv spells a cmdlet or a script as it was called.
func (c *invocation) argv() []word.Word {
	argv := []word.Word{c.name}
	for _, a := range c.arguments {
		argv = append(argv, a.asValue().texts()...)
	}
	return argv
}

// stepsPerCommand is what a command costs, beside a node of the tree.
const stepsPerCommand = 48

// runOnHost hands the command to the host in one place, and goes on from each way in which it may end.
func (c *invocation) runOnHost(argv []word.Word, line *cmdline.Line, stdin command.Stream) value {
	e, start := c.e, c.e.state
	e.Spend(stepsPerCommand)
	var end state
	var output value
	result := e.host.Run(&command.Command{Argv: argv, Line: line, Stdin: stdin, Process: e.process(c.frame), Scope: c.frame.Scope, Caller: c})
	e.removedListed = e.removedListed || c.name.Is("Remove-Item") && c.takesListing()
	for i, ending := range result {
		after, printed := start, fromStream(ending.Output)
		if inside, isOwn := ending.ShellState.(*scriptEnd); isOwn {
			after, printed = inside.state, inside.output
		} else {
			at := start.places[0]
			at.plan, at.worked = ending.Plan, ending.Worked
			after.places = []place{at}
		}
		if end = end.merge(after); i == 0 {
			output = printed
		} else if ending.Worked != action.No {
			output = output.merge(printed)
		}
	}
	if e.state = end; len(result) == 0 {
		e.state = start
	}
	if !c.frame.isHidden {
		return value{} // the host has shown it
	}
	return output
}

// takesListing reports whether the command is given the files that a listing found.
func (c *invocation) takesListing() bool {
	isListed := func(v value) bool { return slices.ContainsFunc(v.texts(), word.Word.IsListed) }
	return c.input != nil && isListed(*c.input) || slices.ContainsFunc(c.arguments, func(a argument) bool { return isListed(a.value) })
}
