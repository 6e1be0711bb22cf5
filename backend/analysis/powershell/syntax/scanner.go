package syntax

import (
	"fmt"
	"strings"
	"unicode"
	"unicode/utf8"
)

// parser reads characters, not tokens: what a token is depends on whether a command or an expression is being read.
type parser struct {
	text  string
	at    int
	depth int
	// cmdGroups counts the open parentheses in text of cmd.exe.
	cmdGroups int
}

// Error is a place at which the text is not PowerShell.
type Error struct {
	Line    int
	Problem string
}

func (e *Error) Error() string { return fmt.Sprintf("line %d: %s", e.Line, e.Problem) }

// fail ends the parsing. Parse recovers.
func (p *parser) fail(problem string) {
	panic(&Error{1 + strings.Count(p.text[:p.at], "\n"), problem})
}

const maxDepth = 256

// descend guards the stack. Its result is deferred.
func (p *parser) descend() (ascend func()) {
	if p.depth++; p.depth > maxDepth {
		p.fail(fmt.Sprintf("it nests deeper than the limit of %d levels", maxDepth))
	}
	return func() { p.depth-- }
}

const endOfText = -1

// charAt returns a character and its size. Typographic quotes, dashes and spaces count as the plain ones.
func (p *parser) charAt(offset int) (rune, int) {
	if offset >= len(p.text) {
		return endOfText, 0
	}
	switch c, size := utf8.DecodeRuneInString(p.text[offset:]); {
	case c == '\r':
		return '\n', size
	case c == '\t', c == '\v', c == '\f', c >= utf8.RuneSelf && unicode.IsSpace(c):
		return ' ', size
	case '‘' <= c && c <= '‛':
		return '\'', size
	case '“' <= c && c <= '„':
		return '"', size
	case '–' <= c && c <= '―':
		return '-', size
	default:
		return c, size
	}
}

func (p *parser) peek() rune {
	c, _ := p.charAt(p.at)
	return c
}

func (p *parser) peekSecond() rune {
	_, size := p.charAt(p.at)
	c, _ := p.charAt(p.at + size)
	return c
}

// next consumes a character, and returns it as it is written.
func (p *parser) next() string {
	_, size := p.charAt(p.at)
	p.at += size
	return p.text[p.at-size : p.at]
}

func (p *parser) sees(text string) bool { return strings.HasPrefix(p.text[p.at:], text) }

func (p *parser) accept(text string) bool {
	found := p.sees(text)
	if found {
		p.at += len(text)
	}
	return found
}

// expect consumes a bracket or a keyword, which may stand on a later line.
func (p *parser) expect(text string) {
	if p.skipLines(); !p.accept(text) {
		p.fail(text + " is missing")
	}
}

func (p *parser) takeWhile(belongs func(rune) bool) string {
	start := p.at
	for p.peek() != endOfText && belongs(p.peek()) {
		p.next()
	}
	return p.text[start:p.at]
}

// skipSpace passes over spaces, comments and continued lines.
func (p *parser) skipSpace() {
	for {
		switch c := p.peek(); {
		case c == ' ':
			p.next()
		case c == '#':
			p.takeWhile(func(c rune) bool { return c != '\n' })
		case p.accept("<#"):
			length := strings.Index(p.text[p.at:], "#>")
			if length < 0 {
				p.fail("#> is missing")
			}
			p.at += length + len("#>")
		case p.accept("`\r\n"):
		case c == '`' && isOneOf(p.peekSecond(), " \n"):
			p.next()
			p.next()
		default:
			return
		}
	}
}

func (p *parser) skipLines() {
	for p.skipSpace(); p.peek() == '\n'; p.skipSpace() {
		p.next()
	}
}

// peekKeyword returns the word ahead in lower case, if it stands by itself.
func (p *parser) peekKeyword() string {
	ahead := *p
	if name := ahead.takeWhile(unicode.IsLetter); endsWord(ahead.peek()) {
		return strings.ToLower(name)
	}
	return ""
}

// acceptKeyword consumes a keyword on this line or a later one.
func (p *parser) acceptKeyword(keyword string) bool {
	ahead := *p
	if ahead.skipLines(); ahead.peekKeyword() != keyword {
		return false
	}
	ahead.takeWhile(unicode.IsLetter)
	p.at = ahead.at
	return true
}

func isOneOf(c rune, set string) bool { return c != endOfText && strings.ContainsRune(set, c) }

// endsWord reports whether a character ends a bare word.
func endsWord(c rune) bool { return c == endOfText || isOneOf(c, " \n&(),;{|}") }

func isNameChar(c rune) bool { return c == '_' || unicode.IsLetter(c) || unicode.IsDigit(c) }

func isDigit(c rune) bool { return '0' <= c && c <= '9' }
