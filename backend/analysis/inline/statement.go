package inline

import (
	"slices"
)

type variable struct {
	value
	// conditions is the reader's count when the variable was assigned.
	conditions int
}

type parameter struct {
	name      string
	choice    int
	takesRest bool
}

func (r *reader) program() {
	for len(r.tokens) > 0 {
		r.statement()
	}
}

// statement reads what binds a name, or else an expression, and always moves on.
func (r *reader) statement() value {
	r.dropAnnotation()
	first, second, third := r.peek(0), r.peek(1), r.peek(2)
	switch {
	case first.kind == name && second.is("="):
		return r.assignment()
	case (first.kind == name || first.kind == text) && second.is(":", "=>") && r.depth > 0:
		r.drop(2)
		entry := r.expression()
		entry.key = first.text
		return entry
	case first.kind == name && second.is("+="):
		r.drop(2)
		r.extend(first.text, r.expression())
	case first.kind == name && r.variables[first.text].isList && second.is(".") && third.isName("append", "push", "extend") && r.peek(3).is("("):
		r.drop(4)
		more := tuple(r.items(")")...)
		if len(more.items) == 1 && third.text == "extend" {
			more = more.items[0]
		}
		r.extend(first.text, more)
	case first.isName("for", "const", "let") && second.kind == name && third.isName("in", "of"):
		r.drop(3)
		r.assign(second.text, r.anyOf(r.expression()))
	case first.isName("for") && third.is(","), first.isName("const", "let") && second.is("["):
		r.next()
		r.unpack()
	case first.kind == name && second.is(",") && r.language == &Python && r.startsLine():
		r.unpack()
	case first.isName("def", "function") && second.kind == name && third.is("("):
		r.drop(3)
		r.define(second.text, ")")
	case first.isName("from") && r.language == &Python:
		r.importFrom()
	case first.isName("import", "const", "let", "var") && second.is("{") && r.language.isJavaScript:
		r.destructure()
	case first.isName("import") && third.isName("from") && r.language.isJavaScript:
		r.drop(3)
		r.assign(second.text, r.module(r.next().text))
	case first.kind == name && second.isName("as") && third.kind == name:
		r.drop(3)
		r.assign(third.text, r.named(first.text))
	case first.is("*", "...") && (second.kind == name || second.kind == wordList || second.is("[")):
		r.next() // a list that is spread into arguments stands for them
		return r.expression()
	default:
		before := len(r.tokens)
		found := r.expression()
		if len(r.tokens) == before {
			r.next()
		}
		if r.language == &Python && r.peek(0).isName("as") && r.peek(1).kind == name {
			r.assign(r.peek(1).text, found)
			r.drop(2)
		}
		return found
	}
	return unknown
}

func (r *reader) startsLine() bool {
	return r.depth == 0 && (r.previous.kind == end || r.previous.is("\n", ";"))
}

// unpack binds several names at once, as in "a, b = c, d" and "for a, b in pairs".
func (r *reader) unpack() {
	var names []string
	for r.skip("["); r.peek(0).kind == name && !r.peek(0).isName("in", "of"); r.skip(",") {
		names = append(names, r.next().text)
	}
	var rows []value
	switch r.skip("]"); {
	case r.peek(0).isName("in", "of"):
		r.next()
		rows = r.expression().items
	case r.skip("="):
		if rows = r.bareArguments(); len(rows) > 1 {
			rows = []value{tuple(rows...)}
		}
	}
	for i, target := range names {
		if !r.Spend(len(rows) / 16) {
			return
		}
		var column []value
		for _, row := range rows {
			if row.isList && i < len(row.items) {
				column = append(column, row.items[i])
			}
		}
		r.assign(target, r.anyOf(tuple(column...)))
	}
}

// dropAnnotation takes the type out of "name: Type = value".
func (r *reader) dropAnnotation() {
	const longest = 16 // tokens
	first := r.peek(0)
	if first.kind != name || !r.peek(1).is(":") || first.isName("else", "try", "except", "finally") || !r.startsLine() && !r.previous.isName("const", "let", "var") {
		return
	}
	ahead := r.tokens[:min(longest, len(r.tokens))]
	if at := slices.IndexFunc(ahead, func(t token) bool { return t.is("=", "\n", ";", "(") }); at > 0 && ahead[at].is("=") {
		r.drop(at - 1)
		r.tokens[0] = first
	}
}

func (r *reader) assignment() value {
	target := r.peek(0).text
	r.drop(2)
	// In Python's brackets this names an argument.
	binds := r.depth == 0 || r.language != &Python
	if binds && r.defineAssigned(target) {
		return unknown
	}
	assigned := r.expression()
	if binds {
		r.assign(target, assigned)
	}
	assigned.key = target
	return assigned
}

func (r *reader) assign(target string, assigned value) {
	assigned.key = ""
	r.variables[target] = variable{assigned, r.conditions}
}

// extend adds to a variable. What is added behind a condition is not certain, and so unknown.
func (r *reader) extend(target string, more value) {
	before, isSet := r.variables[target]
	if before.conditions != r.conditions {
		more, isSet = unknown, before.isList
	}
	if before.value = r.operate(before.value, "+", more); !isSet {
		before.value = unknown
	}
	r.variables[target] = before
}

// defineAssigned reads the parameters of a function that is assigned to a name, if one follows.
func (r *reader) defineAssigned(function string) bool {
	const longest = 32 // tokens
	if r.peek(0).isName("async") {
		r.next()
	}
	closer := slices.IndexFunc(r.tokens[:min(longest, len(r.tokens))], func(t token) bool { return t.is(")") })
	switch first := r.peek(0); {
	case first.isName("lambda"):
		r.next()
		r.define(function, ":")
	case first.isName("function") && r.peek(1).is("("):
		r.drop(2)
		r.define(function, ")")
	case first.kind == name && r.peek(1).is("=>"):
		r.define(function, "=>")
	case first.is("(") && r.peek(closer+1).is("=>"):
		r.next()
		r.define(function, ")")
	default:
		return false
	}
	return true
}

// define reads a function's parameters. Its body is then read like any other code.
func (r *reader) define(function, closer string) {
	var parameters []parameter
	if r.peek(0).isName("self") && r.peek(1).is(",") {
		r.drop(2)
		function = "." + function
	}
	for ; len(r.tokens) > 0 && !r.peek(0).is(closer); r.skip(",") {
		takesRest := r.skip("*", "...")
		if first := r.peek(0); first.kind == name {
			stand, choice := r.choose()
			r.assign(first.text, stand)
			parameters = append(parameters, parameter{first.text, choice, takesRest})
		}
		for len(r.tokens) > 0 && !r.peek(0).is(",", closer) {
			r.next()
		}
	}
	r.next()
	delete(r.variables, function)
	r.functions[function] = parameters
}

// pass offers a call's arguments to the parameters of the function that it names.
func (r *reader) pass(parameters []parameter, args arguments) {
	if !r.Spend(len(parameters) * len(args) / 16) {
		return
	}
	for i, p := range parameters {
		option := args.at(i, p.name)
		if p.takesRest && i < len(args) {
			option = tuple(args[i:]...)
		}
		if option.text != "" {
			r.choices[p.choice] = append(r.choices[p.choice], option)
		}
	}
}

// importFrom reads Python's "from os.path import join, dirname as up".
func (r *reader) importFrom() {
	r.next()
	if module := r.expression(); r.peek(0).isName("import") {
		r.next()
		r.bindMembers(module, r.importedNames(r.skip("(")))
	}
}

// destructure reads `import {a as b} from "c"` and `const {a: b} = require("c")`.
func (r *reader) destructure() {
	r.drop(2)
	names := r.importedNames(true)
	switch r.skip("}"); {
	case r.peek(0).isName("from"):
		r.next()
		r.bindMembers(r.module(r.next().text), names)
	case r.skip("="):
		r.bindMembers(r.expression(), names)
	}
}

// importedNames reads pairs of a member and the name that it goes by.
func (r *reader) importedNames(inBrackets bool) (names [][2]string) {
	for {
		switch first := r.peek(0); {
		case r.skip(","), inBrackets && r.skip("\n"):
		case first.kind != name:
			return names
		case r.peek(1).isName("as") || r.peek(1).is(":"):
			names = append(names, [2]string{first.text, r.peek(2).text})
			r.drop(3)
		default:
			names = append(names, [2]string{first.text, r.next().text})
		}
	}
}

// wellKnownModules have members, such as remove and join, that mean something only with the module's name.
var wellKnownModules = []string{"os", "os.path", "shutil", "requests", "fileinput", "path", "fs", "fs-extra", "dotenv", "process", "process.env"}

func (r *reader) bindMembers(of value, names [][2]string) {
	for _, pair := range names {
		if slices.Contains(wellKnownModules, of.name) || len(of.items) > 0 {
			r.assign(pair[1], r.member(of, pair[0]))
		} else {
			r.assign(pair[1], r.named(pair[0]))
		}
	}
}
