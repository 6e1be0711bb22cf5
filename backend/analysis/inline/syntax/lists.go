package syntax

import "slices"

// The lists that the tolerant parser reads: of items, of arguments, of parameters and of a body's statements.

// items parses up to a closing bracket.
func (p *parser) items(closer string) []*Node {
	p.brackets++
	defer func() { p.brackets-- }()
	var items []*Node
	for len(p.tokens) > 0 && !p.skip(closer) {
		if !p.skip(",", "\n") {
			items = append(items, p.item(closer))
		}
	}
	return items
}

// item parses up to a comma. What is more than one expression has no known value.
func (p *parser) item(closer string) *Node {
	key := p.key()
	// A list that is spread into arguments stands for them.
	spreads := p.skip("*", "...", "@")
	p.skip("*")
	var loops, parts []*Node
	for len(p.tokens) > 0 && !p.peek(0).is(",", closer) {
		if p.skip("\n") {
			continue
		}
		// In [f(x) for x in y], x needs its values before f is read.
		if part := p.statement(); part.Kind == Loop && p.namesArguments && closer != "}" {
			loops = append(loops, part)
		} else {
			parts = append(parts, part)
		}
	}
	found := node(Opaque, slices.Concat(loops, parts)...)
	if len(found.Children) == 1 {
		found = found.Children[0]
	}
	found.Key, found.Spreads = key, spreads
	return found
}

// key parses the name before a value, as in a: 1, "a" => 1, :a => 1 and a=1.
func (p *parser) key() string {
	if p.peek(0).is(":") && p.peek(2).is("=>") {
		p.next()
	}
	first, second := p.peek(0), p.peek(1)
	if first.kind != name && first.kind != text || !second.is(":", "=>") && (!second.is("=") || !p.namesArguments) {
		return ""
	}
	p.next()
	p.next()
	return first.text
}

// bareArguments parses a list with no brackets, which ends at the first item that no comma follows.
func (p *parser) bareArguments() []*Node {
	var arguments []*Node
	for {
		key := p.key()
		argument := p.expression()
		if p.peek(0).is("?", "==", "!=", "=~", "&&") {
			argument = node(Opaque, argument) // only tested
		}
		argument.Key = key
		if arguments = append(arguments, argument); !p.skip(",") {
			return arguments
		}
		p.skip("\n")
	}
}

// targets parses the names that a loop or an assignment binds, as in "a" and "a, (b, c)".
func (p *parser) targets() *Node {
	list := node(List)
	for {
		switch first := p.peek(0); {
		case first.kind == name:
			list.Children = append(list.Children, named(Name, p.next().text))
		case first.is("(", "["):
			list.Children = append(list.Children, p.primary())
		}
		if !p.skip(",") {
			break
		}
	}
	if len(list.Children) == 1 {
		return list.Children[0]
	}
	return list
}

// forIn parses "for a, b in c", or returns nil.
func (p *parser) forIn() *Node {
	if !p.skipName("for") {
		return nil
	}
	targets := p.targets()
	if !p.skipName("in") {
		return node(Opaque, targets)
	}
	return node(Loop, targets, p.expression())
}

// multipleAssignment parses "a, b = c, d", or returns nil.
func (p *parser) multipleAssignment() *Node {
	if !p.startsStatement() {
		return nil
	}
	ahead := 0
	for p.peek(ahead).kind == name && p.peek(ahead+1).is(",") {
		ahead += 2
	}
	if ahead == 0 || !p.peek(ahead+1).is("=") {
		return nil
	}
	targets := p.targets()
	p.skip("=")
	values := p.bareArguments()
	if len(values) == 1 {
		return node(Assign, targets, values[0])
	}
	return node(Assign, targets, node(List, values...))
}

// parameters parses those of a function up to the closer, without their types and defaults.
func (p *parser) parameters(closer string) *Node {
	list := node(List)
	for len(p.tokens) > 0 && !p.skip(closer) {
		if p.skip(",", "\n") {
			continue
		}
		spreads := p.skip("*", "...")
		// PHP writes a type before the name.
		if p.peek(0).kind == name && p.peek(1).kind == name {
			p.next()
		}
		if first := p.peek(0); first.kind == name {
			list.Children = append(list.Children, &Node{Kind: Name, Text: first.text, Spreads: spreads})
		}
		for depth := 0; len(p.tokens) > 0 && (depth > 0 || !p.peek(0).is(",", closer)); {
			if t := p.next(); t.is("(", "[", "{") {
				depth++
			} else if t.is(")", "]", "}") {
				depth--
			}
		}
	}
	return list
}

// indentedBody parses the rest of the line, and the lines below that are indented further than the header.
func (p *parser) indentedBody(header token) *Node {
	return p.body(func() bool {
		return p.peek(0).is("\n") && !p.peek(1).is("\n") && p.peek(1).indent <= header.indent
	})
}

// bodyUntilEnd parses a body that the word "end" closes. One of several lines is told by its indentation.
func (p *parser) bodyUntilEnd(header token) *Node {
	if p.peek(0).is("\n") {
		return p.indentedBody(header)
	}
	return p.body(func() bool { return p.skipName("end") })
}

// bodyInBraces parses up to the closing brace, after the opening one.
func (p *parser) bodyInBraces() *Node { return p.body(func() bool { return p.skip("}") }) }

func (p *parser) body(done func() bool) *Node {
	outer := p.brackets
	p.brackets = 0
	defer func() { p.brackets = outer }()
	return p.statementsUntil(done)
}

// functionInBraces parses "function name(a, b) { … }", in which the name may be missing, or returns nil.
func (p *parser) functionInBraces() *Node {
	if !p.skipName("function") {
		return nil
	}
	function := node(Function, node(List), node(Block))
	if p.peek(0).kind == name {
		function.Text = p.next().text
	}
	if p.skip("(") {
		function.Children[0] = p.parameters(")")
	}
	// The type of the result can stand between.
	const longestType = 8 // tokens
	if brace := slices.IndexFunc(p.tokens[:min(longestType, len(p.tokens))], func(t token) bool { return t.is("{", ";") }); brace >= 0 && p.tokens[brace].is("{") {
		p.tokens = p.tokens[brace+1:]
		function.Children[1] = p.bodyInBraces()
	}
	return function
}

// startsBareArgument reports whether an argument with no parentheses follows. Keywords are none.
func (p *parser) startsBareArgument(callee *Node) bool {
	if callee.Kind != Name && callee.Kind != Member || callee.Text[0] == '$' || isKeyword(callee.Text) {
		return false
	}
	switch next := p.peek(0); next.kind {
	case text, command, wordList:
		return true
	case name:
		return !isKeyword(next.text) && !p.peek(1).is("=", "+=")
	default:
		return next.is("@") && p.peek(1).kind == name
	}
}

// isKeyword knows those of Ruby and Perl that can stand beside a value.
func isKeyword(word string) bool {
	switch word {
	case "and", "begin", "class", "cmp", "def", "do", "else", "elsif", "end", "ensure", "eq", "for", "foreach", "if", "in", "module", "ne", "not",
		"or", "package", "rescue", "sub", "then", "unless", "until", "use", "when", "while":
		return true
	default:
		return false
	}
}
