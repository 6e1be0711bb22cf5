package powershell

import (
	"slices"
	"strings"

	"sayso/backend/analysis/cmdline"
	"sayso/backend/analysis/command"
	"sayso/backend/analysis/word"
)

// runCmdlet follows a cmdlet whose arguments are bound.
func (c *invocation) runCmdlet(grammar cmdline.Grammar, b *binding) value {
	e := c.e
	if b.value("WhatIf").text().Is("True") {
		c.note()
		return unknown()
	}
	output, isOwn := c.runInShell(b)
	if isOwn {
		c.note()
	} else {
		output = c.runRow(grammar, b)
	}
	for _, name := range b.value("ErrorVariable", "WarningVariable", "InformationVariable").texts() {
		e.set(c.frame, name.TrimPrefix("+").String(), unknown())
	}
	for _, name := range b.value("OutVariable", "PipelineVariable").texts() {
		if earlier, appends := name.CutPrefix("+"); appends {
			e.set(c.frame, earlier.String(), e.get(c.frame, earlier.String()).merge(output))
		} else {
			e.set(c.frame, name.String(), output.loose())
		}
	}
	return output
}

// note tells the host of a cmdlet that does nothing outside the shell, and keeps the status.
func (c *invocation) note() {
	c.e.Spend(stepsPerCommand / 4)
	_, grammar := c.e.cmdlets("Out-Null")
	c.e.host.Run(&command.Command{
		Argv: c.argv(), Line: &cmdline.Line{Chain: []cmdline.Grammar{grammar}, Dashes: -1},
		Process: c.e.process(c.frame.capturing()), Scope: c.frame.Scope,
	})
}

// piped is the input, which may also be given by name.
func (c *invocation) piped(b *binding) value {
	if c.input == nil {
		return b.value("InputObject")
	}
	return *c.input
}

// runRow hands a cmdlet to the host.
func (c *invocation) runRow(grammar cmdline.Grammar, b *binding) value {
	e, input := c.e, c.piped(b)
	subject := input
	if c.input == nil && len(input.items) == 0 {
		subject = unknown()
	}
	for i := range b.given {
		b.given[i].value = e.callBlocks(c.frame, b.given[i].value, subject)
	}
	for i := range b.extra {
		b.extra[i].value = e.callBlocks(c.frame, b.extra[i].value, subject)
	}
	stdin := command.Stream{Closed: true}
	if _, isNamed := b.lookup("InputObject"); !c.bindPaths(grammar, b, input) && (c.input != nil || isNamed) {
		stdin = input.stream(word.Has[word.Processes](word.Concat(input.texts()...)))
	}
	called := *c
	called.frame.isHidden = c.frame.isHidden || b.has("OutVariable") || b.has("Variable")
	output := e.inEachPlace(func() value {
		return called.runOnHost(c.argv(), e.line(c.frame, grammar, b), stdin)
	})
	switch name := c.name.Text(); {
	case name == "Tee-Object":
		if b.has("Variable") {
			e.set(c.frame, b.value("Variable").text().String(), input)
		}
		return input
	case name == "Select-String" && b.has("Path") && output.text().IsAnything():
		return (&table{keys: word.List("Path", "Line"), values: []value{b.value("Path").some(), output}}).value().loose().asArray()
	case word.IsAmong(name, "Get-ChildItem Get-Item Resolve-Path New-Item New-TemporaryFile Get-Command") && derived(output).text().Taint().IsEmpty():
		if name == "Get-ChildItem" && b.has("Name") {
			return output
		}
		return asFiles(output)
	default:
		return output
	}
}

// bindPaths gives the input to the parameter that is declared to take it: as "piped" any objects, or as "pipedFiles" only files.
func (c *invocation) bindPaths(grammar cmdline.Grammar, b *binding, input value) bool {
	if len(input.items) == 0 || b.has("Path") || b.has("LiteralPath") {
		return false
	}
	hasFiles := slices.ContainsFunc(input.items, func(it item) bool { return it.kind == fileKind })
	for _, p := range parametersOf(grammar.Syntax().Flags) {
		if slices.Contains(p.names, "piped") || hasFiles && slices.Contains(p.names, "pipedFiles") {
			paths := input.mapItems(func(it item) item {
				if it.table != nil {
					return item{inner: new(it.table.lookup(word.Of("Path")))}
				}
				return it
			})
			b.given = append(b.given, given{p, paths})
			return true
		}
	}
	return false
}

// runInShell follows the cmdlets that work on the shell's own state or on its objects, and reports whether this is one.
func (c *invocation) runInShell(b *binding) (output value, isOwn bool) {
	e, f := c.e, c.frame
	switch name := c.name.Text(); name {
	case "Set-Location", "Push-Location":
		return c.setLocation(b), true
	case "Pop-Location":
		return e.inEachPlace(e.popDir), true
	case "New-Guid":
		return random(), true
	case "Get-Random":
		if choices := c.piped(b).then(b.value("Maximum")); choices.isArray {
			return choices.some(), true
		}
		return random(), true
	case "Get-Location":
		return e.automatic(f, "pwd"), true
	case "Write-Output":
		output = c.piped(b)
		for _, extra := range b.extra {
			output = output.then(extra.asValue())
		}
		return output, true
	case "ForEach-Object":
		return c.forEachObject(b), true
	case "Where-Object":
		return c.whereObject(b), true
	case "Select-Object", "Sort-Object", "Get-Unique":
		return c.selectObject(b), true
	case "Join-Path":
		return c.joinPaths(b), true
	case "Split-Path":
		return c.splitPaths(b), true
	case "ConvertTo-Json":
		return textValue(asJSON(c.piped(b), 0)), true
	case "Invoke-Expression":
		return c.invokeExpression(b.value("Command").then(c.piped(b))), true
	case "Invoke-Command", "Start-Job", "Start-ThreadJob", "Measure-Command":
		return c.invokeCommand(b), true
	case "New-Object":
		return c.newObject(b), true
	case "Import-Module":
		c.importModule(b)
		return value{}, true
	case "Set-Variable", "New-Variable", "Get-Variable", "Clear-Variable", "Remove-Variable", "Set-Alias", "New-Alias":
		return c.accessVariables(b), true
	default:
		return c.accessDrive(b)
	}
}

func (c *invocation) setLocation(b *binding) value {
	e, pushes := c.e, c.name.Is("Push-Location")
	target := b.value("Path", "LiteralPath").then(c.piped(b)).text()
	if pushes {
		target = target.Or(word.Of("."))
	}
	return e.inEachPlace(func() value { return e.changeDir(c.frame, target.Or(word.Of("~")), pushes) })
}

func (c *invocation) invokeExpression(code value) value {
	f := c.frame
	f.isNested = true
	text := code.joined(word.Of("\n"))
	if text.IsUnknown() {
		c.e.host.Unreadable(f.Scope, "runs code that it has only just fetched or generated")
		return unknown()
	}
	return c.e.callHere(f, c.e.script(f, text), nil, nil)
}

// invokeCommand follows the cmdlets that run a script block, here or in the background.
func (c *invocation) invokeCommand(b *binding) value {
	e, code := c.e, b.value("ScriptBlock", "Expression")
	if !code.isScalar() || code.items[0].block == nil || b.isFaulty {
		return e.unsupported(c.frame, c.name.Text()+" with code that is not known, or that runs elsewhere")
	}
	var arguments []argument
	for _, it := range b.value("ArgumentList").items {
		arguments = append(arguments, positional(single(it)))
	}
	// A job's output is shown later, by Receive-Job.
	f := c.frame
	f.isHidden = f.isHidden && c.name.Is("Invoke-Command")
	return e.either(unknown, func() value {
		if dir := b.value("WorkingDirectory").text(); !dir.IsEmpty() {
			e.inEachPlace(func() value { return e.changeDir(f, dir, false) })
		}
		if c.name.Is("Measure-Command") || b.has("NoNewScope") {
			return e.callHere(f, code.items[0].block, arguments, c.input)
		}
		return e.call(f, code.items[0].block, arguments, c.input)
	})
}

func (c *invocation) newObject(b *binding) value {
	if b.has("ComObject") {
		return c.e.unsupported(c.frame, "a COM object")
	}
	var arguments []value
	for _, it := range b.value("ArgumentList").items {
		arguments = append(arguments, single(it))
	}
	object := c.e.callStatic(c.frame.capturing(), typeName(b.value("TypeName").text().String()), "new", arguments)
	if b.has("Property") {
		return derived(object, b.value("Property"))
	}
	return object
}

// importModule looks through a module that is a script. An installed one is like any other program.
func (c *invocation) importModule(b *binding) {
	for _, name := range b.value("Name").texts() {
		if word.Fits(strings.ToLower(name.Text()), "*.ps1|*.psm1") {
			(&invocation{e: c.e, frame: c.frame, name: name, isDotted: true}).runScript()
		}
	}
}

func (c *invocation) accessVariables(b *binding) value {
	e, f, name := c.e, c.frame, b.value("Name").text()
	verb, noun, _ := c.name.Cut("-")
	switch {
	case verb.Is("Get"):
		all := []value{unknown()}
		for at, v := range e.variables {
			if !name.IsKnown() || name.IsEmpty() || name.ContainsAny("*? ") || strings.EqualFold(at.name, name.Text()) {
				all = append(all, v)
			}
		}
		return derived(all...)
	case !name.IsKnown() || name.ContainsAny("*?[ ") || b.has("Scope") && e.depth > 0 || b.has("Option"):
		return e.unsupported(f, c.name.Text()+" in this form")
	case noun.Is("Alias"):
		e.set(f, aliasDrive+name.Text(), b.value("Value"))
	case verb.Is("Set"):
		e.set(f, name.Text(), b.value("Value").then(c.piped(b)))
	default:
		// New-Variable fails where the name is taken, and removing a variable uncovers another.
		e.set(f, name.Text(), derived(b.value("Value"), e.get(f, name.Text())))
	}
	return value{}
}

// accessDrive follows the cmdlets for items where they are given one variable of the environment.
func (c *invocation) accessDrive(b *binding) (output value, isOwn bool) {
	paths := b.value("Path", "LiteralPath")
	variable, isEnv := cutEnv(paths.text().Text())
	if !isEnv || !paths.isScalar() || variable == "" || strings.ContainsAny(variable, "*?[") {
		return value{}, false
	}
	name := paths.text().From(paths.text().Len() - len(variable))
	switch c.name.Text() {
	case "Get-Item", "Get-ChildItem", "Get-Content":
		if !name.IsKnown() {
			return value{}, false
		}
		if c.name.Is("Get-Content") {
			return c.e.get(c.frame, "env:"+variable), true
		}
		return (&table{keys: word.List("Name", "Value"), values: []value{textValue(name), c.e.get(c.frame, "env:"+variable)}}).value(), true
	case "Set-Item", "Set-Content", "New-Item", "Remove-Item", "Clear-Item":
		c.e.setenv(c.frame, name, b.value("Value").then(c.piped(b)))
		return value{}, true
	default:
		return value{}, false
	}
}
