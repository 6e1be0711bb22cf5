package syntax

// PHP is the grammar of PHP.
var PHP = Grammar{
	lineComments:  []string{"//", "#"},
	blockComments: true,
	synonyms:      []synonym{{"?->", "."}, {"::", "."}, {"->", "."}, {`\`, "."}, {"...", "..."}, {".=", "+="}, {".", "+"}},
	interpolate:   splitAtVariables,
	backquotesRun: true,
	scanOwn:       scanPHP,
	parseOwn:      parsePHP,
}

func scanPHP(l *lexer) bool { return l.scanHeredoc("<<<") }

func parsePHP(p *parser) *Node {
	// A name can start with a backslash, and @ only silences a call's warnings.
	if p.peek(0).isName("new") && p.peek(1).is(".") {
		p.next()
	}
	if p.peek(1).kind == name {
		p.skip(".", "@")
	}
	switch first := p.peek(0); {
	case p.skipName("echo", "print"):
		return call(named(Name, "echo"), p.bareArguments()...)
	case first.isName("array") && p.peek(1).is("("):
		p.next()
		p.next()
		return collection(p.items(")"))
	case first.isName("foreach") && p.peek(1).is("("):
		return parsePHPLoop(p)
	case first.isName("use") && p.peek(1).kind == name && p.startsStatement():
		p.next()
		class := p.expression()
		if p.skipName("as") {
			return node(Assign, named(Name, p.next().text), class)
		}
		return node(Assign, named(Name, class.Text), class)
	default:
		return p.functionInBraces()
	}
}

// parsePHPLoop parses "foreach ($list as $key => $item)".
func parsePHPLoop(p *parser) *Node {
	p.next()
	p.skip("(")
	list := p.expression()
	p.skipName("as")
	p.key()
	item := p.targets()
	p.skip(")")
	return node(Loop, item, list)
}
