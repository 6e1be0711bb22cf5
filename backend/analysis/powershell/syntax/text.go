package syntax

import (
	"strconv"
	"strings"
)

// textBuilder gathers the parts of a string.
type textBuilder struct {
	parts   []Node
	literal strings.Builder
}

func (b *textBuilder) add(part Node) {
	if literal, isLiteral := part.(*Literal); isLiteral {
		b.literal.WriteString(literal.Text)
		return
	}
	b.flush()
	b.parts = append(b.parts, part)
}

func (b *textBuilder) flush() {
	if b.literal.Len() > 0 {
		b.parts = append(b.parts, &Literal{Text: b.literal.String()})
		b.literal.Reset()
	}
}

func (b *textBuilder) node(isBare bool) Node {
	if b.parts == nil {
		return &Literal{Text: b.literal.String(), IsBare: isBare}
	}
	b.flush()
	return &Text{Parts: b.parts, IsBare: isBare}
}

// quoted reads '…' or "…", in which a doubled quote stands for one.
func (p *parser) quoted() Node {
	var text textBuilder
	quote := p.peek()
	p.next()
	for {
		switch c := p.peek(); {
		case c == endOfText:
			p.fail("a closing quote is missing")
		case c == quote:
			if p.next(); p.peek() != quote {
				return text.node(false)
			}
			text.literal.WriteString(p.next())
		case quote == '"':
			p.expandable(&text)
		default:
			text.literal.WriteString(p.next())
		}
	}
}

// hereString reads @'…'@ or @"…"@, whose marks stand on lines of their own.
func (p *parser) hereString() Node {
	var text textBuilder
	p.next()
	quote := p.peek()
	p.next()
	p.takeWhile(func(c rune) bool { return c == ' ' })
	if p.peek() != '\n' {
		p.fail("text follows the start of a here-string")
	}
	for isFirst := true; ; isFirst = false {
		newline := "\r\n"
		if !p.accept(newline) {
			newline = p.next()
		}
		if p.peek() == quote && p.peekSecond() == '@' {
			p.next()
			p.next()
			return text.node(false)
		}
		if !isFirst {
			text.literal.WriteString(newline)
		}
		p.hereLine(&text, quote == '"')
	}
}

func (p *parser) hereLine(text *textBuilder, expands bool) {
	for p.peek() != '\n' {
		switch {
		case p.peek() == endOfText:
			p.fail("the end of a here-string is missing")
		case expands:
			p.expandable(text)
		default:
			text.literal.WriteString(p.next())
		}
	}
}

// bareWord reads an argument that starts without a quote, though it may have quoted parts.
func (p *parser) bareWord() Node {
	var text textBuilder
	isBare := true
	for !endsWord(p.peek()) {
		if isOneOf(p.peek(), `'"`) {
			text.add(p.quoted())
			isBare = false
		} else {
			p.expandable(&text)
		}
	}
	return text.node(isBare)
}

// expandable reads one character, escape, variable or $(…).
func (p *parser) expandable(text *textBuilder) {
	switch {
	case p.accept("`"):
		text.literal.WriteString(p.escape())
	case p.sees("$("):
		text.add(p.group())
	case p.startsVariable():
		text.add(p.variable())
	default:
		text.literal.WriteString(p.next())
	}
}

// escape reads what follows a backtick.
func (p *parser) escape() string {
	if p.accept("u{") {
		code, err := strconv.ParseUint(p.takeWhile(isNameChar), 16, 21)
		if err != nil || !p.accept("}") {
			p.fail("a Unicode escape is not valid")
		}
		return string(rune(code))
	}
	written := p.next()
	if at := strings.Index("0abefnrtv", written); at >= 0 && written != "" {
		return "\x00\a\b\x1b\f\n\r\t\v"[at : at+1]
	}
	return written
}

func (p *parser) startsVariable() bool {
	return p.peek() == '$' && (isNameChar(p.peekSecond()) || isOneOf(p.peekSecond(), "{?$^:"))
}

func (p *parser) variable() *Variable {
	p.next()
	if isOneOf(p.peek(), "?$^") {
		return &Variable{Name: p.next()}
	}
	if p.sees("::") {
		p.fail("a variable's name is missing")
	}
	if !p.accept("{") {
		return &Variable{Name: p.takeWhile(func(c rune) bool { return isNameChar(c) || c == '?' || c == ':' && !p.sees("::") })}
	}
	var name strings.Builder
	for !p.accept("}") {
		switch {
		case p.peek() == endOfText:
			p.fail("} is missing")
		case p.accept("`"):
			name.WriteString(p.escape())
		default:
			name.WriteString(p.next())
		}
	}
	return &Variable{Name: name.String()}
}
