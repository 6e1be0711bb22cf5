package inline

import (
	"slices"
	"strconv"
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

var unknown = value{text: action.Hole}

const (
	maxDepth = 200
	maxValue = 1 << 16
)

// reader works out the expressions of a program, and notes the calls that have an effect.
type reader struct {
	language  *Language
	tokens    []token
	home      string
	args      []string
	spend     func(steps int) bool
	variables map[string]value
	functions map[string][]parameter
	choices   [][]value
	// isScratch is set once the program has opened a database in memory.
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
	first := r.peek(0)
	r.tokens = r.tokens[min(1, len(r.tokens)):]
	return first
}

func (t token) is(symbols ...string) bool {
	for _, s := range symbols {
		if t.kind == symbol && t.text == s {
			return true
		}
	}
	return false
}

func (r *reader) skip(symbols ...string) bool {
	if !r.peek(0).is(symbols...) {
		return false
	}
	r.next()
	return true
}

func (r *reader) program() {
	for len(r.tokens) > 0 {
		r.statement()
	}
}

// statement reads an assignment or an expression, and always moves on.
func (r *reader) statement() value {
	first, second := r.peek(0), r.peek(1)
	switch {
	case first.kind == name && second.is("=", ":", "=>"):
		r.tokens = r.tokens[2:]
		assigned := r.expression()
		if second.is("=") {
			r.variables[first.text] = assigned
		}
		assigned.key = first.text
		return assigned
	case first.kind == name && second.is("+="):
		r.variables[first.text] = unknown
	case first.kind == name && isAmong(first.text, "for", "const", "let") && second.kind == name && isAmong(r.peek(2).text, "in", "of"):
		r.tokens = r.tokens[3:]
		r.variables[second.text] = r.anyOf(r.expression())
		return unknown
	case first.text == "for" && r.peek(2).is(",") && r.peek(6).text == "in":
		// The three variables of os.walk are a folder, and the names in it.
		r.tokens = r.tokens[7:]
		r.variables[second.text] = r.anyOf(r.expression())
		return unknown
	case first.kind == name && isAmong(first.text, "def", "function") && second.kind == name && r.peek(2).is("("):
		r.tokens = r.tokens[2:]
		r.define(second.text)
		return unknown
	case first.is("*", "...") && (second.kind == name || second.kind == wordList || second.is("[")):
		r.next() // a list that is spread into arguments stands for them
	case second.text == "as" && first.kind == name && r.peek(2).kind == name:
		r.variables[r.peek(2).text] = value{text: action.Hole, name: first.text}
	}
	before := len(r.tokens)
	found := r.expression()
	if len(r.tokens) == before {
		r.next()
	}
	return found
}

func isAmong(word string, words ...string) bool { return slices.Contains(words, word) }

func (r *reader) expression() value {
	if r.depth++; r.depth > maxDepth {
		r.tokens = nil
	}
	defer func() { r.depth-- }()
	left := r.postfix(r.primary())
	for r.peek(0).is("+", "/", "%") {
		operator := r.next().text
		right := r.postfix(r.primary())
		switch {
		case len(left.text)+len(right.text) > maxValue || len(left.items)+len(right.items) > maxValue:
			left = unknown
		case operator == "/":
			left = value{text: joinPath(left.text, right.text)}
		case operator == "%":
			left = value{text: strings.ReplaceAll(left.text, "%s", action.Hole)}
		case left.isList && right.isList:
			left.items = append(slices.Clip(left.items), right.items...)
		case left.isList:
			left.items = append(slices.Clip(left.items), unknown)
		default:
			left = value{text: left.text + right.text}
		}
	}
	return left
}

func joinPath(folder, name string) string {
	if strings.HasPrefix(name, "/") || folder == "" {
		return name
	}
	return strings.TrimSuffix(folder, "/") + "/" + name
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
	case first.kind == name:
		if known, assigned := r.variables[r.next().text]; assigned {
			known.key = ""
			return known
		}
		return r.named(first.text)
	case r.skip("["):
		return value{text: action.Hole, items: r.items("]"), isList: true}
	case r.skip("{"):
		return value{text: action.Hole, items: r.items("}")}
	case r.skip("("):
		items := r.items(")")
		if len(items) == 1 {
			return items[0]
		}
		return value{text: action.Hole, items: items, isList: true}
	}
	return unknown
}

func (r *reader) named(dotted string) value {
	found := value{text: action.Hole, name: dotted}
	if isHome := strings.HasSuffix(dotted, ".HOME") || strings.HasSuffix(dotted, "Dir.home"); isHome {
		found.text = r.home
	}
	return found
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
			if part = r.expression().text; len(r.tokens) > 0 {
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
			if r.language.bareCalls && !r.peek(0).is("(") && r.peek(0).kind != text {
				found = r.call(found, receiver, nil)
			}
		case r.skip("("):
			found = r.call(found, receiver, r.items(")"))
		case r.skip("["):
			found = r.index(found, r.items("]"))
		case strings.HasSuffix(found.name, "ENV") && r.skip("{"):
			found = r.index(found, r.items("}"))
		case found.name != "" && (next.kind == text || next.kind == name && next.text == "glob" && r.language == &Perl) && (r.language.bareCalls || r.language.isJavaScript):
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
			r.variables[next.text] = r.anyOf(list)
			return
		}
	}
}

func (r *reader) member(of value, name string) value {
	if name == "parent" && action.Known(of.text) {
		return value{text: of.text + "/.."}
	}
	return r.named(of.name + "." + name)
}

// index reads ENV["HOME"] as ENV.HOME.
func (r *reader) index(of value, keys []value) value {
	key := unknown
	if len(keys) == 1 {
		key = keys[0]
	}
	if n, err := strconv.Atoi(key.name); err == nil && strings.HasSuffix(strings.ToLower(of.name), "argv") {
		if n -= r.language.firstArgument; n >= 0 && n < len(r.args) {
			return value{text: r.args[n]}
		}
	}
	return r.named(of.name + "." + strings.Trim(key.text+key.name, action.Hole))
}

func (r *reader) bareArguments() []value {
	arguments := []value{r.expression()}
	for r.skip(",") {
		arguments = append(arguments, r.expression())
	}
	return arguments
}

func (r *reader) note(kind EffectKind, word string) {
	r.effects = append(r.effects, Effect{Kind: kind, Words: []string{word}})
}
