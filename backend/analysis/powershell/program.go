package powershell

import (
	"slices"
	"strings"

	"sayso/backend/action"
	"sayso/backend/analysis/word"
)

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
