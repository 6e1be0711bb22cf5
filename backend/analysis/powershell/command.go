package powershell

import (
	"path"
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

// runProgram follows both versions of PowerShell where they differ about a list among the arguments.
func (c *invocation) runProgram() value {
	spelled := *c
	spelled.arguments = nil
	for _, a := range c.arguments {
		spelled.arguments = append(spelled.arguments, a.asSpelled()...)
	}
	if !slices.ContainsFunc(c.arguments, func(a argument) bool { return a.listSource.ContainsAny(" '\"$(") }) {
		return spelled.startProgram()
	}
	return c.e.either(c.startProgram, spelled.startProgram)
}

// asSpelled returns the arguments that PowerShell 7 makes of a list: the items that have spaces, up to the first other, and then its text.
func (a argument) asSpelled() []argument {
	if a.listSource.IsEmpty() || a.name != "" {
		return []argument{a}
	}
	var arguments []argument
	for _, text := range a.value.texts() {
		if !text.Contains(" ") {
			return append(arguments, argument{value: array(a.listSource.Fields(" ")), hasValue: true, isBare: true})
		}
		arguments = append(arguments, positional(textValue(text)))
	}
	return arguments
}

func (c *invocation) startProgram() value {
	e := c.e
	return e.inEachPlace(func() value {
		name := c.name
		if name.ContainsAny(`/\`) {
			name = e.path(name)
		} else if e.isOnWindows {
			name = name.Map(strings.ToLower)
		}
		argv := []word.Word{name}
		for _, a := range c.arguments {
			argv = append(argv, c.programWords(a)...)
		}
		stdin := e.stdin
		if c.input != nil {
			stdin = c.input.stream(false)
		}
		return c.runOnHost(argv, nil, stdin)
	})
}

// programWords returns the words that a program gets for an argument.
func (c *invocation) programWords(a argument) []word.Word {
	v := a.value
	if v.isScalar() && v.items[0].block != nil && word.Fits(strings.ToLower(action.ProgramName(c.name.Text())), "pwsh|powershell") {
		return []word.Word{c.e.StandIns.Reveal(v.items[0].block.Source)}
	}
	if hasBlock(v) {
		v = derived(c.e.callBlocks(c.frame, v, unknown()))
	}
	switch {
	case a.name != "" && !a.hasValue:
		return word.List("-" + a.name)
	case a.name != "":
		return []word.Word{word.Concat(word.Of("-"+a.name+":"), v.joined(word.Of(",")))}
	case v.isLoose && slices.ContainsFunc(v.texts(), func(text word.Word) bool { return !text.IsListed() }):
		a.value = value{items: v.items[:v.fixed]}
		return append(c.programWords(a), derived(v).text())
	}
	var texts []word.Word
	for _, it := range v.items {
		if isNull := it.inner != nil && len(it.inner.items) == 0 && !it.inner.isArray; !isNull {
			texts = append(texts, c.e.programArgument(c.frame, it.text, a.isBare)...)
		}
	}
	return texts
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

// runScript has the host find a script's text, which it hands back through Source.
func (c *invocation) runScript() value {
	_, grammar := c.e.cmdlets(".")
	return c.e.inEachPlace(func() value {
		called := *c
		called.name = c.e.path(c.name)
		line := &cmdline.Line{Chain: []cmdline.Grammar{grammar}, Operands: []word.Word{called.name}, Dashes: -1}
		return called.runOnHost(called.argv(), line, command.Stream{Closed: true})
	})
}

// scriptEnd is how a script leaves the shell that has run it.
type scriptEnd struct {
	state  state
	output value
}

// Source implements command.Caller.
func (c *invocation) Source(cmd *command.Command, text word.Word, _ []word.Word) command.Result {
	e := c.e
	script := *c
	script.frame = frame{Scope: cmd.Scope, isNested: true, isHidden: c.frame.isHidden, file: cmd.Abs(c.name).Map(path.Clean)}
	if !word.Fits(strings.ToLower(c.name.Text()), "*.ps1|*.psm1") {
		return c.Eval(cmd, text)
	}
	outer := e.scriptDepth
	if !c.isDotted {
		e.scriptDepth = e.depth + 1
	}
	output := script.callBlock(e.script(script.frame, text))
	e.scriptDepth = outer
	return command.Result{{Worked: action.Maybe, Output: output.stream(false), Plan: e.places[0].plan, ShellState: &scriptEnd{e.state, output}}}
}

// Eval implements command.Caller. The commands that need it are bash's, which PowerShell does not have.
func (c *invocation) Eval(cmd *command.Command, _ word.Word) command.Result {
	c.e.unsupported(c.frame, "a builtin of bash")
	return c.Builtin(cmd)
}

// Builtin implements command.Caller.
func (c *invocation) Builtin(cmd *command.Command) command.Result {
	return command.Result{{Worked: action.Maybe, Output: command.Stream{Text: word.Either(cmd.Argv...)}, Plan: cmd.Plan}}
}

// Adopt implements command.Caller.
func (c *invocation) Adopt(cmd *command.Command) command.Result {
	adopted := c.e.state
	adopted.env = cmd.Env
	return command.Result{{Worked: action.Maybe, Plan: cmd.Plan, ShellState: &scriptEnd{state: adopted}}}
}
