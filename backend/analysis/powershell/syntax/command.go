package syntax

import (
	"strings"
	"unicode"
)

// chain reads an assignment, or pipelines with && and || between them.
func (p *parser) chain() Node {
	defer p.descend()()
	left := p.pipeline()
	for p.skipSpace(); p.sees("&&") || p.sees("||"); p.skipSpace() {
		onSuccess := p.sees("&&")
		p.at += len("&&")
		left = &Chain{Left: left, Right: p.pipeline(), OnSuccess: onSuccess}
	}
	return left
}

func (p *parser) pipeline() Node {
	pipeline := &Pipeline{}
	for more := true; more; more = p.acceptPipe() {
		p.skipLines()
		stage := Stage{Start: p.at}
		if len(pipeline.Stages) > 0 || !p.startsExpression() {
			stage.Node, stage.Redirects = p.command()
		} else {
			stage.Node = p.expression(withCommas)
			if operator, assigns := p.assignmentOperator(); assigns {
				stage.Node = &Assignment{Target: stage.Node, Operator: operator, Value: p.statement()}
				return stage.Node
			}
			for p.skipSpace(); p.startsRedirect(); p.skipSpace() {
				stage.Redirects = append(stage.Redirects, p.redirect())
			}
		}
		stage.End = stage.Start + len(strings.TrimRight(p.text[stage.Start:p.at], " \t"))
		pipeline.Stages = append(pipeline.Stages, stage)
	}
	return pipeline
}

// acceptPipe also finds a pipe at the start of the next line.
func (p *parser) acceptPipe() bool {
	ahead := *p
	if ahead.skipLines(); ahead.sees("||") || !ahead.accept("|") {
		return false
	}
	p.at = ahead.at
	return true
}

func (p *parser) assignmentOperator() (operator string, found bool) {
	p.skipSpace()
	switch {
	case p.accept("="):
		return "", true
	case p.accept("??="):
		return "??", true
	case isOneOf(p.peek(), "+-*/%") && p.peekSecond() == '=':
		operator = string(p.peek())
		p.next()
		p.next()
		return operator, true
	default:
		return "", false
	}
}

func (p *parser) startsExpression() bool {
	switch c := p.peek(); {
	case c == '$':
		return p.startsVariable() || p.sees("$(")
	case c == '!':
		return !unicode.IsLetter(p.peekSecond())
	case isOneOf(c, `(@'"{[,+-`):
		return true
	default:
		ahead := *p
		return ahead.number() != nil
	}
}

func (p *parser) command() (*Command, []Redirect) {
	command := &Command{}
	command.IsDotted = p.peek() == '.' && isOneOf(p.peekSecond(), ` $"'({`)
	hasOperator := command.IsDotted || p.peek() == '&'
	if hasOperator {
		p.next()
		p.skipSpace()
	}
	command.Name = p.argumentValue()
	if _, isLiteral := command.Name.(*Literal); !isLiteral && !hasOperator {
		p.fail("a command's name is no plain text")
	}
	var redirects []Redirect
	command.Arguments, redirects = p.arguments()
	return command, redirects
}

func (p *parser) arguments() (arguments []Argument, redirects []Redirect) {
	for takesNames := true; !p.endsStatement() && !isOneOf(p.peek(), "|&"); {
		switch {
		case p.startsRedirect():
			redirects = append(redirects, p.redirect())
		case p.peek() == '@' && isNameChar(p.peekSecond()):
			arguments = append(arguments, p.splat())
		case takesNames && p.startsParameter():
			arguments = append(arguments, p.parameter())
		case p.startsParameter():
			start := p.at
			p.takeWhile(isParameterChar)
			p.accept(":")
			arguments = append(arguments, Argument{Value: &Literal{Text: p.text[start:p.at], IsBare: true}})
		default:
			value := p.argumentList()
			if isBare(value, "--%") {
				return append(arguments, p.verbatimArguments()...), redirects
			}
			takesNames = takesNames && !isBare(value, "--")
			arguments = append(arguments, Argument{Value: value})
		}
	}
	return arguments, redirects
}

func isBare(value Node, text string) bool {
	literal, isLiteral := value.(*Literal)
	return isLiteral && literal.IsBare && literal.Text == text
}

func (p *parser) splat() Argument {
	ahead := *p
	if variable := ahead.variable(); endsWord(ahead.peek()) {
		p.at = ahead.at
		return Argument{Value: variable, IsSplatted: true}
	}
	return Argument{Value: p.argumentList()}
}

func isParameterChar(c rune) bool { return !endsWord(c) && !isOneOf(c, `.[:'"`) }

// startsParameter is false for a word such as -m"text", which is a value.
func (p *parser) startsParameter() bool {
	if second := p.peekSecond(); p.peek() != '-' || !unicode.IsLetter(second) && !isOneOf(second, "_?") {
		return false
	}
	ahead := *p
	ahead.takeWhile(isParameterChar)
	return !isOneOf(ahead.peek(), `'"`)
}

func (p *parser) parameter() Argument {
	p.next()
	argument := Argument{Name: p.takeWhile(isParameterChar)}
	if p.accept(":") {
		p.skipLines()
		argument.Value = p.argumentList()
	}
	return argument
}

// verbatimArguments reads what follows --%, where only double quotes and %VARIABLES% mean anything.
func (p *parser) verbatimArguments() []Argument {
	inQuotes := false
	line := p.takeWhile(func(c rune) bool {
		inQuotes = inQuotes != (c == '"')
		return c != '\n' && (inQuotes || c != '|' && !p.sees("&&"))
	})
	var arguments []Argument
	for _, field := range SplitCommandLine(line) {
		arguments = append(arguments, Argument{Value: WithPercentVariables(field)})
	}
	return arguments
}

func (p *parser) argumentList() Node {
	start := p.at
	list := &List{Items: []Node{p.argumentValue()}}
	for {
		list.Source = p.text[start:p.at]
		if p.skipSpace(); !p.accept(",") {
			break
		}
		p.skipLines()
		list.Items = append(list.Items, p.argumentValue())
	}
	if len(list.Items) == 1 {
		return list.Items[0]
	}
	return list
}

// argumentValue reads an expression where one starts, and otherwise a bare word.
func (p *parser) argumentValue() Node {
	switch c := p.peek(); {
	case isOneOf(c, `('"{`), p.sees("$("), c == '@' && isOneOf(p.peekSecond(), `({'"`):
		return p.argumentExpression()
	case p.startsVariable():
		ahead := *p
		if ahead.variable(); endsWord(ahead.peek()) || isOneOf(ahead.peek(), ".[=") || ahead.sees("::") {
			return p.argumentExpression()
		}
	case endsWord(c), isOneOf(c, "<>]"), c == '.' && isOneOf(p.peekSecond(), `$'"`):
		p.fail("a name or a value is missing")
	}
	startsWithColon, value := p.peek() == ':', p.bareWord()
	if _, isLiteral := value.(*Literal); startsWithColon && !isLiteral {
		p.fail("a word with a variable starts with a colon")
	}
	return value
}

// argumentExpression differs from other expressions in that a line's end after a dot ends the command.
func (p *parser) argumentExpression() Node {
	expression := p.postfix(p.primary(), "")
	if p.sees(".,") {
		p.fail("a member's name is missing")
	}
	return expression
}

func (p *parser) startsRedirect() bool {
	return p.peek() == '>' || isOneOf(p.peek(), "123456*") && p.peekSecond() == '>'
}

func (p *parser) redirect() Redirect {
	redirect, hasFile := p.redirectOperator()
	if hasFile {
		p.skipSpace()
		redirect.File = p.argumentValue()
	}
	return redirect
}

func (p *parser) redirectOperator() (redirect Redirect, hasFile bool) {
	redirect.Stream = '1'
	if p.peek() != '>' {
		redirect.Stream = p.next()[0]
	}
	p.next()
	if p.accept("&1") || p.accept("&2") {
		return redirect, false
	}
	redirect.Appends = p.accept(">")
	return redirect, true
}
