package syntax

import "strings"

// Parse reads a text. With an error it returns the statements that stand before it.
func Parse(text string) (*Script, error) { return parse(text, (*parser).scriptBody) }

func parse(text string, body func(*parser, *Script)) (script *Script, err error) {
	p, script := &parser{text: text}, &Script{Source: text}
	defer func() {
		if cause := recover(); cause != nil {
			problem, isSyntax := cause.(*Error)
			if !isSyntax {
				panic(cause)
			}
			err = problem
		}
	}()
	p.accept("\uFEFF")
	if body(p, script); p.peek() != endOfText {
		p.fail(p.next() + " is not expected")
	}
	return script, nil
}

func (p *parser) scriptBlock() *Script {
	p.expect("{")
	script, start := &Script{}, p.at
	p.scriptBody(script)
	script.Source = p.text[start:p.at]
	p.expect("}")
	return script
}

func (p *parser) scriptBody(script *Script) {
	for p.acceptKeyword("using") {
		if !p.acceptKeyword("namespace") {
			script.Begin = append(script.Begin, &Unsupported{What: "a using statement"})
		}
		p.arguments()
		p.skipSeparators()
	}
	ahead := *p
	for ahead.skipLines(); ahead.peek() == '[' && strings.Contains(ahead.bracketed(), "("); {
		ahead.skipLines()
	}
	if ahead.acceptKeyword("param") {
		p.at = ahead.at
		p.parameters(script)
	}
	for p.skipSeparators(); p.namedBlock(script); {
		p.skipSeparators()
	}
	p.statements(&script.End)
}

func (p *parser) namedBlock(script *Script) bool {
	var section *[]Node
	keyword := p.peekKeyword()
	switch keyword {
	case "begin", "dynamicparam":
		section = &script.Begin
	case "process":
		section = &script.Process
	case "end", "clean":
		section = &script.End
	default:
		return false
	}
	p.acceptKeyword(keyword)
	*section = append(*section, p.block()...)
	return true
}

func (p *parser) parameters(script *Script) {
	p.expect("(")
	for p.skipLines(); !p.accept(")"); p.skipLines() {
		var parameter Parameter
		for ; p.peek() == '['; p.skipLines() {
			attribute := strings.ToLower(p.bracketed())
			parameter.IsSwitch = parameter.IsSwitch || attribute == "switch"
			for _, setting := range [...]string{"position", "alias(", "valuefrom", "parametersetname"} {
				parameter.IsIrregular = parameter.IsIrregular || strings.Contains(attribute, setting)
			}
			if strings.HasPrefix(attribute, "validatescript") {
				script.Begin = append(script.Begin, &Unsupported{What: "a script that validates a parameter"})
			}
		}
		if !p.startsVariable() {
			p.fail("a parameter is missing")
		}
		parameter.Name = p.variable().Name
		if p.skipLines(); p.accept("=") {
			parameter.Default = p.expression(withoutCommas)
		}
		script.Parameters = append(script.Parameters, parameter)
		p.skipLines()
		p.accept(",")
	}
}

// bracketed reads a type or an attribute, and returns what stands between its brackets.
func (p *parser) bracketed() string {
	start := p.at
	p.skipBalanced('[', ']')
	return strings.TrimSpace(p.text[start+1 : p.at-1])
}

func (p *parser) skipBalanced(open, closing rune) {
	for depth := 0; ; {
		switch p.skipLines(); p.peek() {
		case endOfText:
			p.fail(string(closing) + " is missing")
		case '\'', '"':
			p.quoted()
			continue
		case open:
			depth++
		case closing:
			if depth--; depth == 0 {
				p.next()
				return
			}
		}
		p.next()
	}
}

func (p *parser) function(isFilter bool) Node {
	p.skipLines()
	function := &Function{Name: p.takeWhile(func(c rune) bool { return !endsWord(c) })}
	if strings.ContainsAny(function.Name, "`'\"$") {
		p.fail("a function has an odd name")
	}
	var head Script
	if p.skipLines(); p.peek() == '(' {
		p.parameters(&head)
	}
	body := p.scriptBlock()
	body.Parameters, body.Begin = append(head.Parameters, body.Parameters...), append(head.Begin, body.Begin...)
	if isFilter && body.Process == nil {
		body.Process, body.End = body.End, nil
	}
	function.Body = body
	return function
}
