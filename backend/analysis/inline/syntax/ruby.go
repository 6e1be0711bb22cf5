package syntax

// Ruby is the grammar of Ruby.
var Ruby = Grammar{
	lineComments:   []string{"#"},
	synonyms:       []synonym{{"::", "."}, {"&.", "."}},
	interpolate:    splitRubyString,
	backquotesRun:  true,
	scanOwn:        scanRuby,
	parseOwn:       parseRuby,
	parseOwnSuffix: parseRubyCall,
}

func splitRubyString(body string) []string { return splitAtBraces(body, "#{") }

func scanRuby(l *lexer) bool {
	return l.scanPattern() || l.scanHeredoc("<<") ||
		l.scanQuoteLike("%w", wordList, nil) || l.scanQuoteLike("%x", command, splitRubyString) ||
		l.scanQuoteLike("%q", text, nil) || l.scanQuoteLike("%Q", text, splitRubyString) || l.scanQuoteLike("%r", pattern, nil)
}

func parseRuby(p *parser) *Node {
	switch first := p.peek(0); {
	case first.isName("def"):
		p.next()
		function := named(Function, p.next().text, node(List))
		if p.skip("(") {
			function.Children[0] = p.parameters(")")
		}
		function.Children = append(function.Children, p.bodyUntilEnd(first))
		return function
	case first.isName("for"):
		return p.forIn()
	case p.peek(1).kind == name && p.skip(":"):
		return named(String, p.next().text)
	case p.peek(1).kind == name && p.skip("@"):
		return p.suffixes(named(Name, "@"+p.next().text))
	default:
		return p.multipleAssignment()
	}
}

// parseRubyCall parses a call with no parentheses, and the block that any call can have.
func parseRubyCall(p *parser, found *Node) *Node {
	switch next := p.peek(0); {
	case found.Kind == Call && (next.isName("do") || next.is("{")):
		found.Children = append(found.Children, parseRubyBlock(p))
		return found
	case p.startsBareArgument(found):
		return call(found, p.bareArguments()...)
	case isMethod(found) && !next.is("(", "=", "+="):
		return call(found)
	default:
		return nil
	}
}

// isMethod tells a member that is called by being named from a constant, which is capitalised.
func isMethod(found *Node) bool {
	return found.Kind == Member && (found.Text[0] < 'A' || found.Text[0] > 'Z')
}

func parseRubyBlock(p *parser) *Node {
	opener, parameters := p.next(), node(List)
	if p.skip("|") {
		parameters = p.parameters("|")
	}
	if opener.is("{") {
		return node(Function, parameters, p.bodyInBraces())
	}
	return node(Function, parameters, p.bodyUntilEnd(opener))
}
