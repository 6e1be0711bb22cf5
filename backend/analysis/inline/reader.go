package inline

import (
	"slices"
	"strings"

	"sayso/backend/action"
)

// value is what an expression is known to be.
type value struct {
	// text is a string or a path, with Holes.
	text string
	// items are set for a list or an object.
	items  []value
	isList bool
	// name is the dotted name that the expression spells, as in "os.path".
	name string
	// key is the name before the value, as in shell=True or {recursive: true}.
	key string
}

// size is roughly how many bytes it takes to go through the value.
func (v value) size() int { return len(v.text) + 16*len(v.items) }

var unknown = value{text: action.Hole}

const (
	maxDepth = 200
	maxValue = 1 << 16
)

// reader works out the expressions of a program, and notes the calls that have an effect.
type reader struct {
	Process
	language *Language
	tokens   []token
	previous token
	// conditions counts the words such as "if" that have been read.
	conditions int
	variables  map[string]variable
	// functions holds the program's own, and its methods with a dot before their names.
	functions map[string][]parameter
	choices   [][]value
	// isScratch is set while the last database that the program opened is one that nobody would miss.
	isScratch bool
	effects   []Effect
	depth     int
}

func (r *reader) peek(ahead int) token {
	if ahead < len(r.tokens) {
		return r.tokens[ahead]
	}
	return token{}
}

func (r *reader) next() token {
	r.previous = r.peek(0)
	if r.previous.isName("if", "unless", "else", "case", "except", "catch") || r.previous.is("&&", "||", "?") {
		r.conditions++
	}
	r.drop(1)
	return r.previous
}

func (r *reader) drop(count int) { r.tokens = r.tokens[min(count, len(r.tokens)):] }

func (r *reader) skip(symbols ...string) bool {
	if !r.peek(0).is(symbols...) {
		return false
	}
	r.next()
	return true
}

func isAmong(word string, words ...string) bool { return slices.Contains(words, word) }

func (r *reader) expression() value {
	if r.depth++; r.depth > maxDepth || !r.Spend(0) {
		r.tokens = nil
	}
	defer func() { r.depth-- }()
	left := r.postfix(r.primary())
	for r.peek(0).is("+", "/", "%") {
		operator := r.next().text
		left = r.operate(left, operator, r.postfix(r.primary()))
	}
	return left
}

func (r *reader) primary() value {
	for r.peek(0).kind == name && r.peek(0).text == "await" {
		r.next()
	}
	switch first := r.peek(0); {
	case first.kind == text:
		var joined strings.Builder
		for r.peek(0).kind == text && joined.Len() <= maxValue {
			joined.WriteString(r.interpolate(r.next()))
		}
		return value{text: joined.String()}
	case first.kind == wordList:
		return splitWords(r.next().text)
	case first.kind == command:
		r.note(RunsText, r.interpolate(r.next()))
	case first.isName("getline") && r.language == &Awk:
		r.next()
		r.getline()
	case first.kind == name:
		if known, assigned := r.variables[r.next().text]; assigned {
			return known.value
		}
		return r.named(first.text)
	case r.skip("["):
		return tuple(r.items("]")...)
	case r.skip("{"):
		return value{text: action.Hole, items: r.items("}")}
	case r.skip("("):
		isTuple := r.peek(1).is(",")
		items := r.items(")")
		if len(items) == 1 && !isTuple {
			return items[0]
		}
		return tuple(items...)
	}
	return unknown
}

func (r *reader) interpolate(t token) string {
	if t.parts == nil {
		return t.text
	}
	var joined strings.Builder
	for i, part := range t.parts {
		if i%2 == 1 {
			outer := r.tokens
			r.tokens = r.language.tokens(part)
			if part = r.expression().text; len(r.tokens) > 0 && !r.peek(0).is("!") {
				part = action.Hole
			}
			r.tokens = outer
		}
		if joined.WriteString(part); joined.Len() > maxValue {
			return action.Hole
		}
	}
	return joined.String()
}

// items reads up to a closing bracket. An item that is more than one expression is unknown.
func (r *reader) items(closer string) []value {
	var items []value
	expressions := 0
	for len(r.tokens) > 0 && !r.skip(closer) {
		switch {
		case r.skip(","):
			expressions = 0
		case r.skip("\n"):
		case expressions == 0:
			items, expressions = append(items, r.statement()), 1
		case r.peek(0).is("||", "??") || r.peek(0).isName("or"):
			// A value with a fallback is mostly itself, which matters for a secret.
			r.next()
			if r.statement(); action.Known(items[len(items)-1].text) {
				items[len(items)-1] = unknown
			}
		default:
			r.statement()
			items[len(items)-1] = unknown
		}
	}
	return items
}

// postfix reads the members, calls and indexes that follow a value.
func (r *reader) postfix(found value) value {
	receiver := unknown
	for {
		if r.peek(0).is("\n") && r.peek(1).is(".") {
			r.next()
		}
		switch next := r.peek(0); {
		case next.is(".", "?.") && r.peek(1).kind == name:
			r.next()
			receiver, found = found, r.member(found, r.next().text)
			r.bindItem(found.name, receiver)
			if r.language.bareCalls && !r.peek(0).is("(") && !r.startsBareArgument() {
				found = r.call(found, receiver, nil)
			}
		case r.skip("("):
			found = r.call(found, receiver, r.items(")"))
		case r.skip("["):
			found = r.index(found, r.items("]"))
		case strings.HasSuffix(found.name, "ENV") && r.skip("{"):
			found = r.index(found, r.items("}"))
		case found.name != "" && r.startsBareArgument():
			found = r.call(found, receiver, r.bareArguments())
		default:
			return found
		}
	}
}

// bindItem gives the parameter of a callback, as in list.forEach(item => …) and list.each { |item| … }, its values.
func (r *reader) bindItem(method string, list value) {
	if !list.isList || !isCalled(method, "forEach", "map", "each") {
		return
	}
	for ahead := range 4 {
		if next := r.peek(ahead); next.kind == name && !isAmong(next.text, "async", "function", "do") {
			r.assign(next.text, r.anyOf(list))
			return
		}
	}
}

// startsBareArgument tells the argument of a call without parentheses, or of a tagged template, from a keyword.
func (r *reader) startsBareArgument() bool {
	next := r.peek(0)
	if !r.language.bareCalls || next.kind != name {
		return next.kind == text && (r.language.bareCalls || r.language.isJavaScript)
	}
	_, isVariable := r.variables[next.text]
	return !r.peek(1).is("=", "+=") && (isVariable || next.isName("glob", "ENV", "$ENV", "File", "Dir"))
}

func (r *reader) bareArguments() []value {
	arguments := []value{r.expression()}
	for r.skip(",") {
		arguments = append(arguments, r.expression())
	}
	return arguments
}
