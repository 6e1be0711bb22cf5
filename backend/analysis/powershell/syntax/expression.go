package syntax

import (
	"strings"
	"unicode"

	"sayso/backend/text/words"
)

// commas says whether a comma makes a list, or ends the expression as it does among a method's arguments.
type commas bool

const (
	withCommas    commas = true
	withoutCommas commas = false
)

const (
	comparisons words.Set = "eq ne gt ge lt le like notlike match notmatch replace contains notcontains in notin split"
	unaryNames  words.Set = "-not -bnot -split -isplit -csplit -join"
)

// precedence is 0 for what is no binary operator.
func precedence(operator string) int {
	switch operator {
	case "-and", "-or", "-xor":
		return 1
	case "-band", "-bor", "-bxor":
		return 2
	case "-is", "-isnot", "-as", "-join", "-shl", "-shr":
		return 3
	case "??":
		return 4
	case "+", "-":
		return 5
	case "*", "/", "%":
		return 6
	case "-f":
		return 7
	case "..":
		return 8
	}
	// An i or a c before a comparison says how it treats letter case.
	if name, _ := strings.CutPrefix(operator, "-"); comparisons.Has(name) || len(name) > 1 && isOneOf(rune(name[0]), "ic") && comparisons.Has(name[1:]) {
		return 3
	}
	return 0
}

// operator consumes what may be an operator, and returns it in lower case.
func (p *parser) operator() string {
	switch c := p.peek(); {
	case c == '-' && unicode.IsLetter(p.peekSecond()):
		p.next()
		return "-" + strings.ToLower(p.takeWhile(unicode.IsLetter))
	case p.sees("??="), p.startsRedirect(), p.peekSecond() == '=':
		return ""
	case isOneOf(c, "+-?.") && p.peekSecond() == c:
		p.next()
		p.next()
		return string(c) + string(c)
	default:
		p.next()
		return string(c)
	}
}

func (p *parser) expression(mode commas) Node {
	defer p.descend()()
	condition := p.binary(1, mode)
	if p.skipSpace(); p.sees("??=") || !p.accept("?") {
		return condition
	}
	choice := &If{Condition: condition, Then: []Node{p.expression(mode)}}
	p.expect(":")
	choice.Else = []Node{p.expression(mode)}
	return choice
}

func (p *parser) binary(lowest int, mode commas) Node {
	left := p.list(mode)
	for {
		p.skipSpace()
		ahead := *p
		operator := ahead.operator()
		level := precedence(operator)
		if level < lowest {
			return left
		}
		p.at = ahead.at
		left = &Operation{Operator: operator, Left: left, Right: p.binary(level+1, mode)}
	}
}

func (p *parser) list(mode commas) Node {
	items := []Node{p.unary()}
	for p.skipSpace(); mode == withCommas && p.accept(","); p.skipSpace() {
		items = append(items, p.unary())
	}
	if len(items) == 1 {
		return items[0]
	}
	return &List{Items: items}
}

func (p *parser) unary() Node {
	defer p.descend()()
	p.skipLines()
	ahead := *p
	switch operator := ahead.operator(); {
	case operator == ",":
		p.next()
		return &List{Items: []Node{p.unary()}}
	case operator == "++" || operator == "--":
		p.at = ahead.at
		return counted(p.unary(), operator)
	case operator == "!" || operator == "+" || operator == "-" || unaryNames.Has(operator):
		p.at = ahead.at
		return &Operation{Operator: operator, Right: p.unary()}
	case p.peek() == '[':
		return p.typeOrCast()
	default:
		return p.afterOperand(p.postfix(p.primary(), "\n"))
	}
}

func (p *parser) afterOperand(operand Node) Node {
	ahead := *p
	ahead.skipSpace()
	if operator := ahead.operator(); operator == "++" || operator == "--" {
		p.at = ahead.at
		return counted(operand, operator)
	}
	return operand
}

// counted is ++ or --.
func counted(target Node, operator string) Node {
	return &Assignment{Target: target, Operator: operator, Value: &Literal{Text: "1", IsNumber: true}}
}

func (p *parser) typeOrCast() Node {
	name := p.bracketed()
	ahead := *p
	ahead.skipSpace()
	c := ahead.peek()
	if isOneOf(c, `$(@'"{[!`) || isDigit(c) || c == '-' && !unicode.IsLetter(ahead.peekSecond()) {
		return &Cast{Type: name, Operand: p.unary()}
	}
	return p.postfix(&Type{Name: name}, "\n")
}

func (p *parser) primary() Node {
	switch c := p.peek(); {
	case p.sees("$("), p.sees("@("):
		return p.group()
	case p.sees("@{"):
		return p.table()
	case c == '@' && isOneOf(p.peekSecond(), `'"`):
		return p.hereString()
	case p.startsVariable():
		return p.variable()
	case c == '\'' || c == '"':
		return p.quoted()
	case c == '{':
		return p.scriptBlock()
	case p.accept("("):
		group := &Group{Body: []Node{p.chain()}}
		if assignment, isAssignment := group.Body[0].(*Assignment); isAssignment {
			group.Body = append(group.Body, assignment.Target) // in parentheses it has a value
		}
		p.expect(")")
		return group
	}
	number := p.number()
	if number == nil {
		p.fail("a value is missing")
	}
	return number
}

func (p *parser) group() Node {
	group := &Group{IsArray: p.next() == "@"}
	p.next()
	p.statements(&group.Body)
	p.expect(")")
	return group
}

const numberSuffixes words.Set = "d l u ul n y uy s us kb mb gb tb pb"

// number returns nil where a word only starts like one, as 7z does.
func (p *parser) number() *Literal {
	start := p.at
	if p.accept("0x") || p.accept("0X") || p.accept("0b") {
		p.takeWhile(func(c rune) bool { return isDigit(c) || isOneOf(c, "abcdefABCDEF") })
	} else {
		p.takeWhile(isDigit)
		if p.peek() == '.' && isDigit(p.peekSecond()) {
			p.next()
			p.takeWhile(isDigit)
		}
		if p.at > start && isOneOf(p.peek(), "eE") && isDigit(p.peekSecond()) {
			p.next()
			p.takeWhile(isDigit)
		}
	}
	if p.at == start {
		return nil
	}
	if suffix := p.takeWhile(unicode.IsLetter); suffix != "" && !numberSuffixes.Has(strings.ToLower(suffix)) {
		return nil
	}
	if !endsWord(p.peek()) && !isOneOf(p.peek(), "!#%*+-/<=>]?:") && !p.sees("..") {
		return nil
	}
	return &Literal{Text: p.text[start:p.at], IsNumber: true}
}

func (p *parser) table() Node {
	p.at += len("@{")
	table := &Table{}
	for p.skipSeparators(); !p.accept("}"); p.skipSeparators() {
		if unicode.IsLetter(p.peek()) || p.peek() == '_' {
			table.Keys = append(table.Keys, &Literal{Text: p.takeWhile(isNameChar)})
		} else {
			table.Keys = append(table.Keys, p.unary())
		}
		p.expect("=")
		table.Values = append(table.Values, p.statement())
	}
	return table
}

// postfix reads the members and indexes that follow an operand without a space. Gaps may stand after a dot.
func (p *parser) postfix(operand Node, gaps string) Node {
	for {
		switch {
		case p.accept("[") || p.accept("?["):
			operand = &Index{Of: operand, At: p.expression(withCommas)}
			p.expect("]")
		case p.accept("::"):
			operand = p.member(&Member{Of: operand, IsStatic: true})
		case p.sees(".."):
			return operand
		case p.startsMember(gaps) && (p.accept(".") || p.accept("?.")):
			operand = p.member(&Member{Of: operand})
		default:
			return operand
		}
	}
}

func (p *parser) startsMember(gaps string) bool {
	ahead := *p
	ahead.accept("?")
	if !ahead.accept(".") {
		return false
	}
	return isNameChar(ahead.peek()) || isOneOf(ahead.peek(), `$'"(`+gaps)
}

func (p *parser) member(member *Member) Node {
	if p.skipLines(); isNameChar(p.peek()) {
		member.Name = &Literal{Text: p.takeWhile(isNameChar)}
	} else {
		member.Name = p.primary()
	}
	switch {
	case p.peek() == '{':
		member.IsCall, member.Arguments = true, []Node{p.scriptBlock()}
	case p.accept("("):
		member.IsCall = true
		for p.skipLines(); !p.accept(")"); p.skipLines() {
			if len(member.Arguments) > 0 {
				p.expect(",")
			}
			member.Arguments = append(member.Arguments, p.expression(withoutCommas))
		}
	}
	return member
}
