package powershell

import (
	"slices"
	"strings"

	"sayso/backend/analysis/cmdline"
	"sayso/backend/analysis/word"
)

// argument is -name, a value, or both.
type argument struct {
	name     string
	value    value
	hasValue bool
	// isBare is set for all but text in quotes.
	isBare bool
	// isExtra is set for a value that takes no position.
	isExtra bool
	// listSource is the text of a list that is spelled out.
	listSource word.Word
}

func positional(v value) argument { return argument{value: v, hasValue: true} }

// argumentsOf reads a splatted array, or the words that another program hands to a script.
func argumentsOf(items []item) []argument {
	arguments := make([]argument, len(items))
	for i, it := range items {
		if name, v, hasValue := it.text.Cut(":"); it.inner == nil && name.Len() > 1 && name.HasPrefix("-") && name.IsKnown() {
			arguments[i] = argument{name: name.Text()[1:], value: textValue(v), hasValue: hasValue}
		} else {
			arguments[i] = argument{value: single(it), hasValue: true, isBare: !it.text.Is("--")}
		}
	}
	return arguments
}

// asValue returns the argument as $args has it.
func (a argument) asValue() value {
	switch {
	case a.name == "":
		return a.value
	case a.hasValue:
		return textValue(word.Of("-" + a.name + ":")).then(a.value)
	default:
		return textValue(word.Of("-" + a.name))
	}
}

// parameter is one that a cmdlet or a function declares.
type parameter struct {
	// names has the usual name first.
	names    []string
	isSwitch bool
	position int
}

const noPosition = -1

// commonParameters belong to every cmdlet. A start of a name fits them only where it fits none of the cmdlet's own.
const commonParameters = "ErrorAction,ea= WarningAction,wa= InformationAction,infa= ProgressAction,proga= ErrorVariable,ev= " +
	"WarningVariable,wv= InformationVariable,iv= OutVariable,ov= OutBuffer,ob= PipelineVariable,pv= Verbose,vb Debug,db WhatIf,wi Confirm,cf"

// parametersOf reads declarations in the form of cmdline.Syntax. A digit among the names is a position.
func parametersOf(flags string) []parameter {
	var parameters []parameter
	for declaration := range strings.FieldsSeq(flags) {
		names := strings.TrimRight(declaration, "=<>")
		p := parameter{names: strings.Split(names, ","), isSwitch: names == declaration, position: noPosition}
		if at := strings.IndexAny(names, "0123"); at > 0 && names[at-1] == ',' {
			p.position = int(names[at] - '0')
		}
		parameters = append(parameters, p)
	}
	return parameters
}

// named returns the parameters that a name or its start may mean.
func named(parameters []parameter, name string) []parameter {
	var found []parameter
	for _, p := range parameters {
		if slices.ContainsFunc(p.names, func(own string) bool { return strings.EqualFold(own, name) }) {
			return []parameter{p}
		}
		if own := p.names[0]; len(own) > len(name) && strings.EqualFold(own[:len(name)], name) {
			found = append(found, p)
		}
	}
	return found
}

// binding is arguments by the parameters that take them.
type binding struct {
	given []given
	// extra holds the arguments that no parameter takes.
	extra []argument
	// isFaulty is set where PowerShell itself would refuse the arguments of a cmdlet with just these parameters.
	isFaulty bool
}

type given struct {
	parameter
	value value
}

func (b *binding) lookup(name string) (value, bool) {
	for _, g := range b.given {
		if g.names[0] == name {
			return g.value, true
		}
	}
	return value{}, false
}

// value returns what all of these parameters were given.
func (b *binding) value(names ...string) value {
	var all value
	for _, name := range names {
		v, _ := b.lookup(name)
		all = all.then(v)
	}
	return all
}

func (b *binding) has(name string) bool {
	v, isGiven := b.lookup(name)
	return isGiven && !v.text().Is("False")
}

// rest returns the values that no parameter takes.
func (b *binding) rest() []value {
	var values []value
	for _, extra := range b.extra {
		if extra.hasValue {
			values = append(values, extra.value)
		}
	}
	return values
}

// bind gives out the named arguments first, and then the others by position.
func bind(parameters []parameter, arguments []argument, fallback ...parameter) *binding {
	b := &binding{}
	var unnamed []argument
	for i := 0; i < len(arguments); i++ {
		a := arguments[i]
		if a.name == "" {
			unnamed = append(unnamed, a)
			continue
		}
		found := named(parameters, a.name)
		if common := named(fallback, a.name); len(found) == 0 || len(common) == 1 && slices.Contains(common[0].names[1:], strings.ToLower(a.name)) {
			found = common
		}
		b.isFaulty = b.isFaulty || len(found) != 1
		takesNext := !a.hasValue && i+1 < len(arguments) && arguments[i+1].name == ""
		switch {
		case len(found) == 0 && takesNext && fallback == nil:
			// A function gets a name that it does not declare in $args, with the value after it.
			i++
			next := arguments[i]
			next.isExtra = true
			unnamed = append(unnamed, a, next)
		case len(found) == 0:
			unnamed = append(unnamed, a)
		case found[0].isSwitch:
			b.given = append(b.given, given{found[0], switchValue(a)})
		case takesNext:
			i++
			b.given = append(b.given, given{found[0], arguments[i].value})
		default:
			b.isFaulty = b.isFaulty || !a.hasValue
			b.given = append(b.given, given{found[0], a.value})
		}
	}
	b.bindPositions(parameters, unnamed)
	return b
}

func switchValue(a argument) value {
	switch text := a.value.text(); {
	case !a.hasValue:
		return boolean(true)
	case text.Fits("|False|0"):
		return boolean(false)
	default:
		return a.value
	}
}

func (b *binding) bindPositions(parameters []parameter, unnamed []argument) {
	open := slices.DeleteFunc(slices.Clone(parameters), func(p parameter) bool {
		_, isGiven := b.lookup(p.names[0])
		_, hasLiteralPath := b.lookup("LiteralPath")
		return p.position == noPosition || isGiven || hasLiteralPath && p.isPath()
	})
	slices.SortStableFunc(open, func(a, b parameter) int { return a.position - b.position })
	for _, a := range unnamed {
		switch {
		case a.name == "" && a.isBare && a.value.text().Is("--"):
		case a.name != "" || a.isExtra || len(open) == 0:
			b.extra, b.isFaulty = append(b.extra, a), true
		default:
			b.given, open = append(b.given, given{open[0], a.value}), open[1:]
		}
	}
}

// isPath reports whether the parameter names the files that its cmdlet works on.
func (p parameter) isPath() bool { return word.IsAmong(p.names[0], "Path LiteralPath") }

// otherPaths are the further parameters that name a file or a folder, in any cmdlet.
const otherPaths = "Destination DestinationPath FilePath OutFile InFile WorkingDirectory Attachments " +
	"RedirectStandardInput RedirectStandardOutput RedirectStandardError"

// line returns the binding as the host reads it: paths are operands, and each other value is one use of a flag.
func (e *evaluator) line(f frame, grammar cmdline.Grammar, b *binding) *cmdline.Line {
	line := &cmdline.Line{Chain: []cmdline.Grammar{grammar}, Dashes: -1}
	for _, g := range b.given {
		name, texts := g.names[0], fields(g.value)
		switch {
		case g.isPath():
			line.Operands = append(line.Operands, e.paths(f, g.parameter, texts)...)
			continue
		case word.IsAmong(name, otherPaths):
			for i, text := range texts {
				texts[i] = e.path(text)
			}
		case g.isSwitch:
			texts = []word.Word{g.value.text()}
		}
		for _, text := range texts {
			flag := cmdline.Flag{Name: name, Value: text, IsDeclared: true}
			if !g.isSwitch {
				flag.Takes = cmdline.Value
			}
			line.Flags = append(line.Flags, flag)
		}
	}
	for _, extra := range b.extra {
		if extra.name != "" {
			line.Flags = append(line.Flags, cmdline.Flag{Name: extra.name})
		}
		for _, text := range fields(extra.value) {
			line.Operands = append(line.Operands, e.path(text))
		}
	}
	return line
}

// fields returns a word for each item, and key=value for each entry of a table.
func fields(v value) []word.Word {
	var texts []word.Word
	for _, it := range v.flat().items {
		if it.table == nil {
			texts = append(texts, it.text)
			continue
		}
		for i, key := range it.table.keys {
			texts = append(texts, word.Concat(key.Append("="), it.table.values[i].text()))
		}
	}
	return texts
}
