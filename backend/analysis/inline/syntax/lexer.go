package syntax

import (
	"slices"
	"strconv"
	"strings"
	"unicode/utf8"

	"sayso/backend/action"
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
	// pattern is a regular expression, and substitution Perl's s/a/b/. Neither holds code.
	pattern
	substitution
	symbol
)

type token struct {
	kind tokenKind
	// indent is that of the token's line.
	indent int32
	text   string
	// parts, for a string with expressions in it, alternates plain text and their code.
	parts []string
}

func (t token) is(symbols ...string) bool {
	return t.kind == symbol && slices.Contains(symbols, t.text)
}

func (t token) isName(names ...string) bool { return t.kind == name && slices.Contains(names, t.text) }

// lexer cuts code into tokens.
type lexer struct {
	*Grammar
	code   string
	tokens []token
	indent int32
	// afterHeredocs is where the code goes on after this line, if the line has opened here-documents.
	afterHeredocs *string
}

func (g *Grammar) tokenize(code string) []token {
	l := lexer{Grammar: g, code: strings.TrimPrefix(code, "\ufeff"), tokens: make([]token, 0, len(code)/6)}
	for l.code != "" {
		if l.scanOwn == nil || !l.scanOwn(&l) {
			l.scan()
		}
	}
	return l.tokens
}

// emit adds a token, and moves on by length.
func (l *lexer) emit(t token, length int) {
	t.indent = l.indent
	l.tokens = append(l.tokens, t)
	l.code = l.code[min(length, len(l.code)):]
}

func (l *lexer) startsWith(prefix string) bool { return strings.HasPrefix(l.code, prefix) }

// scan cuts off one token, blank or comment of the kinds that all the languages have.
func (l *lexer) scan() {
	switch char := l.code[0]; {
	case char == ' ' || char == '\t' || char == '\r':
		l.code = l.code[1:]
	case char == '\n':
		l.scanNewline()
	case l.startsWith("\\\n"):
		l.code = l.code[2:]
	case slices.ContainsFunc(l.lineComments, l.startsWith):
		l.code = l.code[len(firstLine(l.code)):]
	case l.blockComments && l.startsWith("/*"):
		_, l.code, _ = strings.Cut(l.code[2:], "*/")
	case isNameByte(char):
		length := nameLength(l.code)
		l.emit(token{kind: name, text: l.code[:length]}, length)
	case char == '\'':
		l.scanString(text, "'", nil)
	case char == '"':
		l.scanString(text, `"`, l.interpolate)
	case char == '`' && l.backquotesRun:
		l.scanString(command, "`", l.interpolate)
	default:
		l.scanSymbol()
	}
}

func (l *lexer) scanNewline() {
	l.emit(token{kind: symbol, text: "\n"}, 1)
	if l.afterHeredocs != nil {
		l.code, l.afterHeredocs = *l.afterHeredocs, nil
	}
	l.indent = int32(len(l.code) - len(strings.TrimLeft(l.code, " \t")))
}

func (l *lexer) scanSymbol() {
	for _, synonym := range l.synonyms {
		if l.startsWith(synonym.spelling) {
			l.emit(token{kind: symbol, text: synonym.meaning}, len(synonym.spelling))
			return
		}
	}
	length := 1
	switch pair := l.code[:min(2, len(l.code))]; pair {
	case "==", "!=", "<=", ">=", "=>", "=~", ">>", "||", "&&", "??", "+=":
		length = 2
	}
	l.emit(token{kind: symbol, text: l.code[:length]}, length)
}

// scanString cuts off text in quotes. Interpolate, where it is set, finds the expressions in it.
func (l *lexer) scanString(kind tokenKind, quote string, interpolate func(string) []string) {
	length := closingQuote(l.code, len(quote), quote)
	l.emit(stringToken(kind, unescape(l.code[len(quote):length]), interpolate), length+len(quote))
}

func stringToken(kind tokenKind, body string, interpolate func(string) []string) token {
	if interpolate == nil {
		return token{kind: kind, text: body}
	}
	return token{kind: kind, text: body, parts: interpolate(body)}
}

// closingQuote returns where the first quote after start stands that no backslash escapes.
func closingQuote(code string, start int, quote string) int {
	for i := start; i < len(code); i++ {
		if code[i] == '\\' {
			i++
		} else if code[i] == quote[0] && strings.HasPrefix(code[i:], quote) {
			return i
		}
	}
	return len(code)
}

// scanPattern cuts off a /regular expression/, where a slash cannot be a division.
func (l *lexer) scanPattern() bool {
	length := l.patternLength()
	if length > 0 {
		l.emit(token{kind: pattern}, length)
	}
	return length > 0
}

// patternLength is 0 where the code starts with no regular expression that ends on its line.
func (l *lexer) patternLength() int {
	if !l.startsWith("/") || l.startsWith("//") || l.startsWith("/*") || !l.expectsValue() {
		return 0
	}
	const longest = 4096
	line := firstLine(l.code[:min(longest, len(l.code))])
	if closer := closingQuote(line, 1, "/"); closer < len(line) {
		return closer + 1
	}
	return 0
}

func (l *lexer) expectsValue() bool {
	if len(l.tokens) == 0 {
		return true
	}
	last := l.tokens[len(l.tokens)-1]
	return last.kind == symbol && !last.is(")", "]", "}") || last.isName("return", "if", "unless", "when", "and", "or", "not", "split", "grep")
}

// scanQuoteLike cuts off text that a prefix such as qx or %w opens, with brackets of the writer's choice.
func (l *lexer) scanQuoteLike(prefix string, kind tokenKind, interpolate func(string) []string) bool {
	const openers, closers = "([{/|", ")]}/|"
	rest, found := strings.CutPrefix(l.code, prefix)
	if !found || rest == "" || !strings.Contains(openers, rest[:1]) {
		return false
	}
	opener, closer := rest[0], closers[strings.IndexByte(openers, rest[0])]
	length := 1
	for depth := 1; length < len(rest); length++ {
		switch rest[length] {
		case closer:
			depth--
		case opener:
			depth++
		}
		if depth == 0 {
			break
		}
	}
	l.emit(stringToken(kind, rest[1:length], interpolate), len(prefix)+length+1)
	return true
}

// scanHeredoc cuts off an opener such as <<~SQL, and takes the document from the lines below.
func (l *lexer) scanHeredoc(opener string) bool {
	rest, found := strings.CutPrefix(l.code, opener)
	if !found {
		return false
	}
	quoted := strings.TrimLeft(rest, "~-")
	bare := strings.TrimLeft(quoted, `'"`)
	label := bare[:nameLength(bare)]
	if label == "" || label[0] < 'A' || label[0] > 'Z' {
		return false
	}
	_, below, _ := strings.Cut(l.code, "\n")
	if l.afterHeredocs != nil {
		below = *l.afterHeredocs
	}
	body, after := below, ""
	start := 0
	for line := range strings.Lines(below) {
		if tail, closes := strings.CutPrefix(strings.TrimLeft(line, " \t"), label); closes && nameLength(tail) == 0 {
			body, after = below[:start], below[start+len(line)-len(tail):]
			break
		}
		start += len(line)
	}
	interpolate := l.interpolate
	if quoted[0] == '\'' {
		interpolate = nil
	}
	l.afterHeredocs = &after
	l.emit(stringToken(text, body, interpolate), len(l.code)-len(bare)+len(label)+len(quoted)-len(bare))
	return true
}

func isNameByte(char byte) bool {
	letter := char | 0x20
	return letter >= 'a' && letter <= 'z' || char >= '0' && char <= '9' || char == '_' || char == '$' || char >= utf8.RuneSelf
}

func nameLength(code string) int {
	length := 0
	for length < len(code) && isNameByte(code[length]) {
		length++
	}
	return length
}

func firstLine(code string) string {
	line, _, _ := strings.Cut(code, "\n")
	return line
}

// unescape works out backslashes. A NUL that the code spells would end a path, so it becomes a Hole like any other.
func unescape(body string) string {
	if !strings.Contains(body, `\`) {
		return body
	}
	var plain strings.Builder
	for body != "" {
		before, after, found := strings.Cut(body, `\`)
		if plain.WriteString(before); !found || after == "" {
			break
		}
		char, _, tail, err := strconv.UnquoteChar(body[len(before):], 0)
		switch {
		case err != nil:
			plain.WriteByte(after[0])
			tail = after[1:]
		case char == 0:
			plain.WriteString(action.Hole)
		default:
			plain.WriteRune(char)
		}
		body = tail
	}
	return plain.String()
}

// splitAtBraces alternates a string's plain text and the code that stands between an opener and "}".
func splitAtBraces(body, opener string) []string {
	var parts []string
	for {
		before, after, found := strings.Cut(body, opener)
		if parts = append(parts, before); !found {
			return parts
		}
		var code string
		code, body, _ = strings.Cut(after, "}")
		parts = append(parts, code)
	}
}

// splitAtVariables alternates a string's plain text and its variables: $a, ${a}, $a{b}, $a[b] and PHP's {$a}.
func splitAtVariables(body string) []string {
	parts := []string{""}
	for {
		before, after, found := strings.Cut(body, "$")
		length := nameLength(after)
		code := after[:length]
		switch next := after[length:min(length+1, len(after))]; {
		case !found:
			parts[len(parts)-1] = before
			return parts
		case strings.HasSuffix(before, "{"):
			before = strings.TrimSuffix(before, "{")
			code, body, _ = strings.Cut(after, "}")
		case length == 0 && next == "{":
			code, body, _ = strings.Cut(after[1:], "}")
		case next == "{" || next == "[":
			closer := map[string]string{"{": "}", "[": "]"}[next]
			code, body, _ = strings.Cut(after, closer)
			code += closer
		default:
			body = after[length:]
		}
		parts[len(parts)-1] = before
		parts = append(parts, "$"+code, "")
	}
}
