package syntax

// The grammars that need little of their own.

// R is the grammar of R.
var R = Grammar{
	lineComments:   []string{"#"},
	synonyms:       []synonym{{"<-", "="}, {"::", "."}},
	parseOwn:       parseR,
	namesArguments: true,
}

func parseR(p *parser) *Node {
	if !p.peek(0).isName("for") || !p.peek(3).isName("in") {
		return p.functionInBraces()
	}
	item := named(Name, p.peek(2).text)
	p.tokens = p.tokens[4:]
	return node(Loop, item, p.expression())
}

// Lua is the grammar of Lua.
var Lua = Grammar{
	lineComments:   []string{"--"},
	synonyms:       []synonym{{"..", "+"}, {":", "."}},
	parseOwn:       (*parser).forIn,
	parseOwnSuffix: parseLuaCall,
}

// parseLuaCall parses f "text", which needs no parentheses.
func parseLuaCall(p *parser, found *Node) *Node {
	if p.peek(0).kind != text || !p.startsBareArgument(found) {
		return nil
	}
	return call(found, p.primary())
}

// looseJavaScript reads what the real parser refuses: JSX, decorators, a shell's own commands, or code with a mistake.
var looseJavaScript = Grammar{
	lineComments:   []string{"//", "#!"},
	blockComments:  true,
	synonyms:       []synonym{{"?.", "."}, {"...", "..."}},
	scanOwn:        scanLooseJavaScript,
	parseOwn:       parseLooseJavaScript,
	parseOwnSuffix: parseLuaCall, // a tagged template has the same form
}

func scanLooseJavaScript(l *lexer) bool {
	if !l.startsWith("`") {
		return l.scanPattern()
	}
	l.scanString(text, "`", func(body string) []string { return splitAtBraces(body, "${") })
	return true
}

func parseLooseJavaScript(p *parser) *Node {
	if p.peek(0).kind != name || !p.peek(1).isName("of") {
		return p.functionInBraces()
	}
	item := named(Name, p.next().text)
	p.next()
	return node(Loop, item, p.expression())
}
