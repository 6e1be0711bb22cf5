package syntax

import (
	"slices"
	"strings"

	"sayso/backend/action"
)

// Perl is the grammar of Perl.
var Perl = Grammar{
	lineComments:   []string{"#"},
	synonyms:       []synonym{{"::", "."}, {"->", "."}, {".=", "+="}, {".", "+"}},
	interpolate:    splitAtVariables,
	backquotesRun:  true,
	scanOwn:        scanPerl,
	parseOwn:       parsePerl,
	parseOwnSuffix: parsePerlSuffix,
}

// PerlOnlySubstitutes reports whether a Perl program is certainly nothing but s/a/b/, as many times as it likes.
func PerlOnlySubstitutes(code string) bool {
	isOther := func(t token) bool { return t.kind != substitution && !t.is(";", "\n") }
	return action.Known(code) && !slices.ContainsFunc(Perl.tokenize(code), isOther)
}

func scanPerl(l *lexer) bool {
	return scanPerlPattern(l) || l.scanHeredoc("<<") ||
		l.scanQuoteLike("qw", wordList, nil) || l.scanQuoteLike("qx", command, splitAtVariables) ||
		l.scanQuoteLike("qq", text, splitAtVariables) || l.scanQuoteLike("q", text, nil)
}

// scanPerlPattern cuts off /a/, m|a| or s/a/b/, whose quotes are no code. It leaves one that may hold code to be read as such.
func scanPerlPattern(l *lexer) bool {
	// Each pattern that is left is scanned again from its next slash, so this bounds the work.
	const longest = 4096
	code := l.code[:min(longest, len(l.code))]
	kind, length := pattern, l.patternLength()
	if len(code) > 1 && (code[0] == 'm' || code[0] == 's') && strings.ContainsAny(code[1:2], "/|#!") {
		length = closingQuote(code, 2, code[1:2]) + 1
		if code[0] == 's' {
			kind, length = substitution, closingQuote(code, length, code[1:2])+1
		}
	}
	if length == 0 || length > len(code) {
		return false
	}
	flags := code[length : length+nameLength(code[length:])]
	if strings.Contains(flags, "e") || mayHoldCode(code[:length]) {
		return false
	}
	l.emit(token{kind: kind}, length+len(flags))
	return true
}

// mayHoldCode looks for (?{…}) and for a variable with a subscript, which is an expression.
func mayHoldCode(pattern string) bool {
	for i := 0; i < len(pattern); i++ {
		switch rest := pattern[i+1:]; pattern[i] {
		case '\\':
			i++
		case '?', '*':
			if strings.HasPrefix(rest, "{") {
				return true
			}
		case '$', '@':
			return strings.ContainsAny(rest, "[{")
		}
	}
	return false
}

func parsePerl(p *parser) *Node {
	p.skipName("my", "our")
	switch first := p.peek(0); {
	case first.isName("for", "foreach") && (p.peek(1).isName("my") || p.peek(2).is("(")):
		p.next()
		p.skipName("my")
		return node(Loop, named(Name, p.next().text), p.primary())
	case p.peek(1).kind == name && p.skip("@"):
		// An item of @list is written $list[0], so both go by one name.
		return named(Name, "$"+p.next().text)
	default:
		return nil
	}
}

func parsePerlSuffix(p *parser, found *Node) *Node {
	switch next := p.peek(0); {
	case next.is(".") && p.peek(1).is("{"):
		p.next()
		p.next()
		return index(found, p.items("}"))
	case found.Kind == Name && found.Text[0] == '$' && p.skip("{"):
		return index(found, p.items("}"))
	case p.startsBareArgument(found):
		return call(found, p.bareArguments()...)
	case isMethod(found) && !next.is("("):
		return call(found)
	default:
		return nil
	}
}
