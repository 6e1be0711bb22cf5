package syntax

import (
	"slices"
	"strings"

	"sayso/backend/action"
)

var awk = Grammar{lineComments: []string{"#"}, parseOwn: parseAwk, parseOwnSuffix: parseAwkConcatenation}

// Awk returns the tree of an awk program. Its statements that read, write and start commands appear as calls.
func Awk(code string) *Node {
	blanked, _ := blankRegularExpressions(code)
	return awk.Parse(blanked)
}

func parseAwk(p *parser) *Node {
	switch {
	case p.skipName("getline"):
		if p.peek(0).kind == name {
			p.next()
		}
		if p.skip("<") {
			return call(named(Name, "getline"), p.primary())
		}
		return node(Opaque)
	case p.skipName("print", "printf"):
		return parseAwkPrint(p)
	case p.peek(0).isName("for") && p.peek(3).isName("in") && p.peek(4).isName("ENVIRON"):
		// The loop's variable stands for the name of every variable at once.
		key := named(Name, p.peek(2).text)
		p.tokens = p.tokens[5:]
		return node(Assign, key, named(String, EveryKey))
	default:
		return p.functionInBraces()
	}
}

// EveryKey is the value of a variable that runs through all the names in the environment.
const EveryKey = "*"

func parseAwkPrint(p *parser) *Node {
	shown := p.bareArguments()
	if !p.skip(">", ">>", "|") {
		return call(named(Name, "print"), shown...)
	}
	return node(Opaque, shown...)
}

// parseAwkConcatenation joins two values that stand side by side.
func parseAwkConcatenation(p *parser, left *Node) *Node {
	next := p.peek(0)
	endsValue := left.Kind == Template || left.Kind == Index || left.Kind == Name && next.kind == text
	if !endsValue || next.kind != text && next.kind != name || next.isName("in", "print", "printf", "else") {
		return nil
	}
	return node(Template, left, p.expression())
}

// AwkOnlyPrints reports whether an awk program certainly neither writes, reads other files or the environment, nor starts a command.
func AwkOnlyPrints(code string) bool {
	blanked, certain := blankRegularExpressions(code)
	if !certain || !action.Known(code) {
		return false
	}
	inPrint, depth := false, 0
	for _, t := range awk.tokenize(blanked) {
		switch {
		case t.isName("system", "getline", "ARGV", "ENVIRON"), t.is("|", "@"), inPrint && depth == 0 && t.is(">", ">>"):
			return false
		case t.isName("print", "printf"):
			inPrint, depth = true, 0
		case t.is("("):
			depth++
		case t.is(")"):
			depth--
		case t.is(";", "}"):
			inPrint = false
		}
	}
	return true
}

// AwkShowsInput reports whether an awk program prints a line or a field as it is. Where
// the lines are split at a separator, the first field is taken for a name and not a value.
func AwkShowsInput(code string, splits bool) bool {
	blanked, _ := blankRegularExpressions(code)
	p := parser{tokens: awk.tokenize(blanked)}
	shows, inPrint := !strings.Contains(blanked, "print"), false
	for len(p.tokens) > 0 {
		switch t, next := p.next(), p.peek(0); {
		case t.kind != name:
			inPrint = inPrint && !t.is(";", "}")
		case t.isName("sub", "gsub"), t.text[0] == '$' && next.is("="):
			return false
		case t.isName("length", "substr") && next.is("("):
			p.next()
			p.next()
		case t.isName("print", "printf"):
			inPrint, shows = true, shows || next.is(";", "}")
		case inPrint && t.text[0] == '$' && !next.is("?", "==", "!=", "~"):
			shows = shows || t.text != "$1" || !splits
		}
	}
	return shows
}

// AwkIsPlain reports whether an awk program assigns nothing, and has no pattern without an action, which would print its lines.
func AwkIsPlain(code string) bool {
	blanked, _ := blankRegularExpressions(strings.TrimSpace(code))
	depth, inPattern := 0, false
	for _, char := range blanked {
		switch {
		case char == '{':
			depth, inPattern = depth+1, false
		case char == '}':
			depth--
		case depth > 0, char == ' ', char == '\t':
		case char != ';' && char != '\n':
			inPattern = true
		case inPattern:
			return false
		}
	}
	return depth == 0 && !inPattern && !slices.ContainsFunc(awk.tokenize(blanked), func(t token) bool { return t.is("=") })
}

// blankRegularExpressions empties each /…/, whose quotes and bars are no code.
// It is not certain where what it takes for two divisions could be one that hides the rest of the line.
func blankRegularExpressions(code string) (result string, certain bool) {
	blanked := []byte(code)
	var closer, previous byte
	for i := 0; i < len(code); i++ {
		switch char := code[i]; {
		case closer != 0 && char == '\\' && i+1 < len(code):
			if i++; closer == '/' {
				blanked[i-1], blanked[i] = ' ', ' '
			}
		case closer != 0 && (char == closer || char == '\n'):
			closer, previous = 0, '"'
		case closer == '/':
			blanked[i] = ' '
		case closer != 0, char == ' ':
		case char == '"', char == '/' && !isNameByte(previous) && strings.IndexByte(`)]"+-.`, previous) < 0:
			closer = char
		case char == '/' && couldHide(code[i+1:]):
			return code, false
		default:
			previous = char
		}
	}
	return string(blanked), true
}

func couldHide(afterSlash string) bool {
	between, _, closed := strings.Cut(afterSlash, "/")
	return closed && (strings.Count(between, `"`)%2 == 1 || strings.ContainsAny(between, "#'\\"))
}
