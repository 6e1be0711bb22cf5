package syntax

import "strings"

// Grammar is what sets one language apart for the tolerant parser.
type Grammar struct {
	lineComments  []string
	blockComments bool
	// synonyms are the language's own spellings of operators, the longest first.
	synonyms []synonym
	// interpolate finds the expressions in a double-quoted string.
	interpolate func(body string) []string
	// backquotesRun is set where `text` runs a shell.
	backquotesRun bool
	// scanOwn cuts off a token that only this language has, and reports whether there was one.
	scanOwn func(*lexer) bool

	// parseOwn parses a statement or an expression that only this language has. Otherwise it returns nil.
	parseOwn func(*parser) *Node
	// parseOwnSuffix does the same for what can follow an expression.
	parseOwnSuffix func(*parser, *Node) *Node
	// namesArguments is set where f(a=1) names an argument and assigns nothing.
	namesArguments bool
}

type synonym struct{ spelling, meaning string }

// Parse returns the tree of some code.
func (g *Grammar) Parse(code string) *Node {
	p := parser{Grammar: g, tokens: g.tokenize(code)}
	program := p.statementsUntil(func() bool { return false })
	if p.tooDeep {
		program.Children = append(program.Children, node(TooDeep))
	}
	return program
}

type parser struct {
	*Grammar
	tokens   []token
	previous token
	depth    int
	// brackets counts those that are open.
	brackets int
	tooDeep  bool
}

func (p *parser) peek(ahead int) token {
	if ahead < len(p.tokens) {
		return p.tokens[ahead]
	}
	return token{}
}

func (p *parser) next() token {
	p.previous = p.peek(0)
	p.tokens = p.tokens[min(1, len(p.tokens)):]
	return p.previous
}

func (p *parser) skip(symbols ...string) bool {
	found := p.peek(0).is(symbols...)
	if found {
		p.next()
	}
	return found
}

func (p *parser) skipNewlines() {
	for p.peek(0).is("\n") {
		p.next()
	}
}

func (p *parser) skipName(names ...string) bool {
	found := p.peek(0).isName(names...)
	if found {
		p.next()
	}
	return found
}

func (p *parser) startsStatement() bool {
	return p.brackets == 0 && (p.previous.kind == end || p.previous.is("\n", ";"))
}

func (p *parser) statementsUntil(done func() bool) *Node {
	block := node(Block)
	for len(p.tokens) > 0 && !done() {
		if !p.skip("\n", ";") {
			block.Children = append(block.Children, p.statement())
		}
	}
	return block
}

// statement parses an expression, or else skips a token, so that it always moves on.
func (p *parser) statement() *Node {
	before := len(p.tokens)
	found := p.expression()
	if len(p.tokens) == before && p.next().is("&&", "?") {
		return node(Branch)
	}
	return found
}

func (p *parser) expression() *Node {
	if p.depth++; p.depth > MaxDepth {
		p.tokens, p.tooDeep = nil, true
	}
	defer func() { p.depth-- }()
	before := len(p.tokens)
	left := p.sum()
	switch {
	case len(p.tokens) == before:
		return left
	case p.skip("||", "??") || p.skipName("or"):
		return node(Fallback, left, p.expression())
	case p.skip("="):
		return assignment(left, p.expression())
	case p.skip("+="):
		return node(Append, left, p.expression())
	default:
		return left
	}
}

func (p *parser) sum() *Node {
	left := p.operand()
	for p.peek(0).is("+", "/", "%") {
		operator := p.next().text
		p.skipNewlines()
		left = named(Operation, operator, left, p.operand())
	}
	return left
}

func (p *parser) operand() *Node {
	for p.peek(1).kind == name && p.peek(0).isName("await", "new", "const", "let", "var", "local") {
		p.next()
	}
	if p.parseOwn != nil {
		if own := p.parseOwn(p); own != nil {
			return own
		}
	}
	switch {
	case p.skipName("if", "unless", "elif", "elsif", "else", "case", "when", "except", "catch", "rescue"):
		return node(Branch)
	case p.skipName("return"):
		return node(Return, p.expression())
	}
	before := len(p.tokens)
	if found := p.primary(); len(p.tokens) < before {
		return p.suffixes(found)
	}
	return node(Opaque)
}

func (p *parser) primary() *Node {
	switch first := p.peek(0); {
	case first.kind == text:
		// Strings that stand side by side are one.
		joined := node(Template)
		for p.peek(0).kind == text {
			joined.Children = append(joined.Children, p.template(p.next()))
			if p.brackets > 0 && p.namesArguments {
				p.skipNewlines()
			}
		}
		return joined
	case first.kind == command:
		return node(Command, p.template(p.next()))
	case first.kind == wordList:
		list := node(List)
		for word := range strings.FieldsSeq(p.next().text) {
			list.Children = append(list.Children, named(String, word))
		}
		return list
	case first.kind == pattern:
		p.next()
		return named(Name, "RegExp")
	case first.kind == name:
		return named(Name, p.next().text)
	case p.skip("["):
		return collection(p.items("]"))
	case p.skip("{"):
		return node(Object, p.items("}")...)
	case p.skip("("):
		isTuple := p.peek(1).is(",")
		items := p.items(")")
		if len(items) == 1 && items[0].Key == "" && !isTuple {
			return items[0]
		}
		return collection(items)
	default:
		return node(Opaque)
	}
}

// collection is a list, or an object where the items have keys, as in PHP's ['a' => 1].
func collection(items []*Node) *Node {
	if len(items) > 0 && items[0].Key != "" {
		return node(Object, items...)
	}
	return node(List, items...)
}

func (p *parser) template(t token) *Node {
	if t.parts == nil {
		return named(String, t.text)
	}
	joined := node(Template)
	for i, part := range t.parts {
		piece := named(String, part)
		if i%2 == 1 {
			inner := parser{Grammar: p.Grammar, tokens: p.tokenize(part), depth: p.depth, brackets: 1}
			// What follows "!" in Python only says how the value is written.
			if piece = inner.expression(); len(inner.tokens) > 0 && !inner.peek(0).is("!") {
				piece = node(Opaque, piece, inner.statementsUntil(func() bool { return false }))
			}
			p.tooDeep = p.tooDeep || inner.tooDeep
		}
		joined.Children = append(joined.Children, piece)
	}
	return joined
}

// suffixes parses the members, calls and indexes that follow a value.
func (p *parser) suffixes(found *Node) *Node {
	for {
		if p.peek(0).is("\n") && p.peek(1).is(".") {
			p.next()
		}
		if p.parseOwnSuffix != nil {
			if own := p.parseOwnSuffix(p, found); own != nil {
				found = own
				continue
			}
		}
		switch {
		case p.peek(1).kind == name && p.skip("."):
			found = named(Member, p.next().text, found)
		case p.skip("("):
			found = call(found, p.items(")")...)
		case p.peek(0).is("[") && p.peek(2).is(":") && p.peek(3).is("]"):
			found = node(Tail, found, named(Name, p.peek(1).text))
			p.tokens = p.tokens[4:]
		case p.skip("["):
			found = index(found, p.items("]"))
		default:
			return found
		}
	}
}

func call(callee *Node, arguments ...*Node) *Node {
	return node(Call, append([]*Node{callee}, arguments...)...)
}

func index(collection *Node, keys []*Node) *Node {
	if len(keys) != 1 || keys[0].Key != "" {
		return node(Opaque, append([]*Node{collection}, keys...)...)
	}
	return node(Index, collection, keys[0])
}
