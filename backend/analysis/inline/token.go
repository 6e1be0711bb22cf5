package inline

import (
	"slices"
	"strconv"
	"strings"
)

type tokenKind uint8

const (
	end tokenKind = iota
	name
	text
	// command is a string that the language hands to a shell.
	command
	// wordList is a list that is written as words, as in %w[a b].
	wordList
	// substitution is Perl's s/a/b/, where neither part holds code.
	substitution
	symbol
)

type token struct {
	kind tokenKind
	text string
	// parts, for a string with expressions in it, alternates plain text and their code.
	parts []string
}

func (t token) is(symbols ...string) bool {
	return t.kind == symbol && slices.Contains(symbols, t.text)
}

func (t token) isName(names ...string) bool { return t.kind == name && slices.Contains(names, t.text) }

func (l *Language) tokens(code string) []token {
	if l.isJavaScript {
		return javascriptTokens(code)
	}
	var tokens []token
	for code != "" {
		var next token
		if l == &Perl {
			if pattern, rest, found := scanPattern(code, tokens); found {
				tokens, code = append(tokens, pattern), rest
				continue
			}
		}
		if next, code = l.scan(code); next.kind != end {
			tokens = append(tokens, next)
		}
	}
	if l == &Python {
		return hoistLoops(tokens)
	}
	return tokens
}

// hoistLoops turns each [f(x) for x in y] round, so that x has its values by the time that f is read.
func hoistLoops(tokens []token) []token {
	const deepest = 8
	type bracket struct{ start, loop int }
	var open []bracket
	turned := make([]token, 0, len(tokens))
	for _, t := range tokens {
		switch last := len(open) - 1; {
		case t.is("(", "[", "{"):
			open = append(open, bracket{start: len(turned) + 1})
		case last < 0:
		case t.isName("for") && open[last].loop == 0:
			open[last].loop = len(turned)
		case t.is(")", "]", "}"):
			if b := open[last]; b.loop > 0 && last < deepest {
				turned = append(turned[:b.start], slices.Concat(turned[b.loop:], []token{{kind: symbol, text: ";"}}, turned[b.start:b.loop])...)
			}
			open = open[:last]
		}
		turned = append(turned, t)
	}
	return turned
}

func isNameByte(char byte) bool {
	return char == '_' || char == '$' || char >= '0' && char <= '9' || char|0x20 >= 'a' && char|0x20 <= 'z' || char >= 0x80
}

func nameLength(code string) int {
	length := 0
	for length < len(code) && isNameByte(code[length]) {
		length++
	}
	return length
}

// scan cuts one token, or a blank or a comment, off the code.
func (l *Language) scan(code string) (token, string) {
	word := code[:nameLength(code)]
	after := code[len(word):]
	switch char := code[0]; {
	case char == ' ' || char == '\t' || char == '\r':
		return token{}, code[1:]
	case strings.HasPrefix(code, l.comment):
		return token{}, code[len(firstLine(code)):]
	case l.prefixedStrings && len(word) <= 2 && strings.Trim(word, "rbfuRBFU") == "" && startsString(after):
		return l.scanString(after, strings.ToLower(word))
	case l.bareCalls && isAmong(code[:min(2, len(code))], "qx", "%x", "qw", "%w") && bracketOf(code[2:]) != "":
		return scanBracketed(code)
	case word != "":
		return token{kind: name, text: word}, after
	case startsString(code) || char == '`' && l.backquotesRun:
		return l.scanString(code, "")
	case strings.HasPrefix(code, "::") || strings.HasPrefix(code, "->"):
		return token{kind: symbol, text: "."}, code[2:]
	case char == '.' && l.dotJoins:
		return token{kind: symbol, text: "+"}, code[1:]
	case len(code) > 1 && isAmong(code[:2], "==", "!=", "<=", ">=", "=>", ">>", "||", "&&", "+="):
		return token{kind: symbol, text: code[:2]}, code[2:]
	default:
		return token{kind: symbol, text: code[:1]}, code[1:]
	}
}

func firstLine(code string) string {
	line, _, _ := strings.Cut(code, "\n")
	return line
}

// bracketOf returns what closes the quote with which code starts, as in qx(…) and %x{…}, or "".
func bracketOf(code string) string {
	for _, pair := range [...]string{"()", "{}", "[]", "//"} {
		if strings.HasPrefix(code, pair[:1]) {
			return pair[1:]
		}
	}
	return ""
}

func scanBracketed(code string) (token, string) {
	body, rest, _ := strings.Cut(code[3:], bracketOf(code[2:]))
	if code[1] == 'w' {
		return token{kind: wordList, text: body}, rest
	}
	return token{kind: command, text: body}, rest
}

func startsString(code string) bool { return code != "" && (code[0] == '"' || code[0] == '\'') }

func (l *Language) scanString(code, prefix string) (token, string) {
	quote := code[:1]
	if l.tripleQuotes && strings.HasPrefix(code, strings.Repeat(quote, 3)) {
		quote = code[:3]
	}
	length := len(quote)
	for length < len(code) && !strings.HasPrefix(code[length:], quote) {
		if code[length] == '\\' {
			length++
		}
		length++
	}
	length = min(length, len(code))
	body, rest := code[len(quote):length], code[min(length+len(quote), len(code)):]
	if !strings.Contains(prefix, "r") {
		body = unescape(body)
	}
	found := token{kind: text, text: body}
	if quote == "`" {
		found.kind = command
	}
	if strings.Contains(prefix, "f") {
		found.parts = splitExpressions(body, "{")
	} else if l.interpolation != "" && quote != "'" {
		found.parts = splitExpressions(body, l.interpolation)
	}
	return found, rest
}

func unescape(body string) string {
	var plain strings.Builder
	for body != "" {
		before, after, found := strings.Cut(body, `\`)
		if plain.WriteString(before); !found || after == "" {
			break
		}
		char, _, tail, err := strconv.UnquoteChar(`\`+after, 0)
		if err != nil {
			char, tail = rune(after[0]), after[1:]
		}
		plain.WriteRune(char)
		body = tail
	}
	return plain.String()
}

// splitExpressions cuts a string at each expression, which ends at a brace or, after "$", with its name.
func splitExpressions(body, opener string) []string {
	var parts []string
	for {
		before, after, found := strings.Cut(body, opener)
		if parts = append(parts, before); !found {
			return parts
		}
		var code string
		if opener != "$" {
			code, body, _ = strings.Cut(after, "}")
		} else if length := nameLength(after); strings.HasPrefix(after[length:], "{") && strings.Contains(after, "}") {
			length = strings.IndexByte(after, '}') + 1
			code, body = "$"+after[:length], after[length:]
		} else {
			code, body = "$"+after[:length], after[length:]
		}
		parts = append(parts, code)
	}
}
