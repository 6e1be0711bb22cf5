package syntax

import (
	"strings"

	"sayso/backend/text/words"
)

func (p *parser) skipSeparators() {
	for p.skipLines(); p.accept(";"); {
		p.skipLines()
	}
}

// statements reads up to a closing bracket. It appends as it goes, so that an error loses nothing before it.
func (p *parser) statements(list *[]Node) {
	for p.skipSeparators(); p.peek() != endOfText && !isOneOf(p.peek(), ")}"); p.skipSeparators() {
		*list = append(*list, p.statement())
	}
}

func (p *parser) block() []Node {
	var body []Node
	p.expect("{")
	p.statements(&body)
	p.expect("}")
	return body
}

func (p *parser) endsStatement() bool {
	p.skipSpace()
	return p.peek() == endOfText || isOneOf(p.peek(), "\n;)}")
}

func (p *parser) statement() Node {
	defer p.descend()()
	if p.skipLines(); p.peek() == ':' && isNameChar(p.peekSecond()) {
		p.next()
		p.takeWhile(isNameChar) // a loop's label
		if p.skipLines(); !words.Set("foreach for while do switch").Has(p.peekKeyword()) {
			p.fail("a label stands before no loop")
		}
	}
	start, keyword := p.at, p.peekKeyword()
	p.acceptKeyword(keyword)
	switch keyword {
	case "if":
		return p.ifStatement()
	case "foreach":
		return p.forEach()
	case "for":
		return p.forLoop()
	case "while":
		test := p.condition()
		return &Loop{Before: []Node{test}, Body: append(p.block(), test)}
	case "do":
		return p.doLoop()
	case "switch":
		return p.switchStatement()
	case "try":
		return p.try()
	case "function", "filter":
		return p.function(keyword == "filter")
	case "return", "exit", "throw", "break", "continue":
		return p.jump(keyword)
	case "trap", "class", "enum", "data", "workflow", "configuration":
		p.takeWhile(func(c rune) bool { return c != '{' })
		p.skipBalanced('{', '}')
		return &Unsupported{What: "the keyword " + keyword}
	default:
		p.at = start
		return p.wholeChain()
	}
}

// wholeChain reads pipelines up to the end of their statement.
func (p *parser) wholeChain() Node {
	chain := p.chain()
	if _, isAssignment := chain.(*Assignment); isAssignment || p.endsStatement() {
		return chain
	}
	if !p.accept("&") {
		p.fail(p.next() + " is not expected")
	}
	// What a background job changes may or may not be seen later.
	return &If{Condition: &Literal{}, Then: []Node{chain}}
}

// condition reads a pipeline in parentheses, whose value is tested and not printed.
func (p *parser) condition() Node {
	p.expect("(")
	test := p.chain()
	p.expect(")")
	return discarded(test)
}

func discarded(value Node) Node { return &Cast{Type: "void", Operand: value} }

func (p *parser) ifStatement() Node {
	defer p.descend()()
	statement := &If{Condition: p.condition(), Then: p.block()}
	if p.acceptKeyword("elseif") {
		statement.Else = []Node{p.ifStatement()}
	} else if p.acceptKeyword("else") {
		statement.Else = p.block()
	}
	return statement
}

func (p *parser) forEach() Node {
	p.expect("(")
	if p.skipLines(); !p.startsVariable() {
		p.fail("the loop's variable is missing")
	}
	loop := &ForEach{Variable: p.variable().Name}
	p.skipLines()
	if !strings.EqualFold(p.takeWhile(isNameChar), "in") {
		p.fail("in is missing")
	}
	loop.Items = p.chain()
	p.expect(")")
	loop.Body = p.block()
	return loop
}

func (p *parser) forLoop() Node {
	p.expect("(")
	var start, test, step []Node
	for _, part := range []*[]Node{&start, &test, &step} {
		if p.skipLines(); !p.endsStatement() {
			*part = []Node{discarded(p.chain())}
		}
		p.skipLines()
		p.accept(";")
	}
	p.expect(")")
	return &Loop{Before: append(start, test...), Body: append(append(p.block(), step...), test...)}
}

func (p *parser) doLoop() Node {
	body := p.block()
	if !p.acceptKeyword("while") && !p.acceptKeyword("until") {
		p.fail("while or until is missing")
	}
	return &Loop{Body: append(body, p.condition())}
}

// switchStatement returns a loop in which each clause may run.
func (p *parser) switchStatement() Node {
	loop := &ForEach{IsSwitch: true}
	for p.skipLines(); p.peek() == '-'; p.skipLines() {
		p.next()
		if option := strings.ToLower(p.takeWhile(isNameChar)); strings.HasPrefix(option, "f") {
			p.skipLines()
			read := &Command{Name: &Literal{Text: "Get-Content"}, Arguments: []Argument{{Value: p.argumentValue()}}}
			loop.Items = read
		}
	}
	if loop.Items == nil {
		p.expect("(")
		loop.Items = p.chain()
		p.expect(")")
	}
	p.expect("{")
	for p.skipSeparators(); !p.accept("}"); p.skipSeparators() {
		test := &Operation{Operator: "-match", Left: &Variable{Name: "_"}, Right: p.argumentValue()}
		loop.Body = append(loop.Body, &If{Condition: test, Then: p.block()})
	}
	return loop
}

func (p *parser) try() Node {
	statement := &Try{Body: p.block()}
	for p.acceptKeyword("catch") {
		for p.skipLines(); p.peek() == '['; p.skipLines() {
			p.bracketed()
			p.skipLines()
			p.accept(",")
		}
		statement.Catches = append(statement.Catches, p.block())
	}
	if p.acceptKeyword("finally") {
		statement.Finally = p.block()
	}
	return statement
}

func (p *parser) jump(keyword string) Node {
	jump := &Jump{Keyword: keyword}
	switch {
	case p.endsStatement():
	case keyword == "break" || keyword == "continue":
		jump.Value = p.argumentValue()
	default:
		jump.Value = p.chain()
	}
	return jump
}
