package sql

import (
	"errors"
	"io"
	"strings"
	"unicode/utf8"

	"sayso/backend/action"
)

type tokenKind uint8

const (
	endOfInput tokenKind = iota
	// blank is white space or a comment.
	blank
	word
	quotedName
	literalString
	symbol
	// hole is text that is not known.
	hole
	terminator
	// clientCommand is a line for the client and not the database, such as \dt or .read.
	clientCommand
)

type token struct {
	kind tokenKind
	text string
}

// is reports whether the token is one of these keywords or symbols, in any letter case.
func (t token) is(keywords ...string) bool {
	for _, keyword := range keywords {
		if len(keyword) == len(t.text) && strings.EqualFold(keyword, t.text) {
			return true
		}
	}
	return false
}

// lexer cuts a stream into tokens. It holds only a window of the stream in memory.
type lexer struct {
	dialect Dialect
	// delimiter ends a statement. MySQL's client can change it.
	delimiter string
	window    string
	// source is nil once the window holds all that is left.
	source io.Reader
	err    error
	// midLine is set once the current line has had a token.
	midLine bool
}

const (
	windowSize = 64 << 10
	// lookAhead is how far past its end the text can decide what a token is.
	lookAhead = 128
)

func (l *lexer) refill() {
	// The window doubles while one token fills it, so that a long token is not scanned over and over.
	var grown strings.Builder
	more := max(windowSize, len(l.window))
	grown.Grow(len(l.window) + more)
	grown.WriteString(l.window)
	if _, err := io.CopyN(&grown, l.source, int64(more)); err != nil {
		if l.source = nil; !errors.Is(err, io.EOF) {
			l.err = err
		}
	}
	l.window = grown.String()
}

// next returns the next token that is not blank.
func (l *lexer) next(startsStatement bool) token {
	for {
		kind, length := l.scan(startsStatement)
		if l.source != nil && length+lookAhead > len(l.window) {
			l.refill()
			continue
		}
		found := token{kind, l.window[:length]}
		l.window = l.window[length:]
		if kind != blank {
			l.midLine = true
			return found
		}
		l.midLine = l.midLine && found.text != "\n"
	}
}

// skipRows passes quickly over the plain values that an INSERT lists, which are most of a dump.
func (l *lexer) skipRows() {
	for l.delimiter == ";" {
		length := 0
		for length < len(l.window) {
			step := plainValueLength(l.window[length:], l.dialect)
			if step == 0 || l.source != nil && length+step+lookAhead > len(l.window) {
				break
			}
			length += step
		}
		if l.window = l.window[length:]; l.source == nil || len(l.window) > 2*lookAhead && length == 0 {
			return
		}
		if len(l.window) <= 2*lookAhead {
			l.refill()
		}
	}
}

// plainValueLength measures a string, a NULL, a digit or the punctuation between them. For anything else it is 0.
func plainValueLength(text string, dialect Dialect) int {
	switch char := text[0]; {
	case char == '\'':
		return quotedLength(text, '\'', dialect.has(backslashEscapes))
	case char >= '0' && char <= '9', char == ' ', char == ',', char == '(', char == ')', char == '.':
		return 1
	case strings.HasPrefix(text, "NULL,"):
		return len("NULL,")
	default:
		return 0
	}
}

// skipCopyData passes over the rows that follow COPY … FROM stdin in a dump.
func (l *lexer) skipCopyData() {
	const end = "\n\\."
	for {
		if _, rest, found := strings.Cut(l.window, end); found || l.source == nil {
			l.window = rest
			return
		}
		l.window = l.window[max(0, len(l.window)-len(end)):]
		l.refill()
	}
}

const byteOrderMark = "\ufeff"

// scan returns the kind and the length of the token that the window starts with.
func (l *lexer) scan(startsStatement bool) (tokenKind, int) {
	text := l.window
	if text == "" {
		return endOfInput, 0
	}
	switch char := text[0]; {
	case char == l.delimiter[0] && strings.HasPrefix(text, l.delimiter):
		return terminator, len(l.delimiter)
	case char == action.Hole[0]:
		return hole, holeLength(text)
	case char <= ' ':
		return blank, 1
	case char == '\'':
		return literalString, quotedLength(text, '\'', l.dialect.has(backslashEscapes))
	case char == '"' && l.dialect.has(doubleQuotedStrings):
		return literalString, quotedLength(text, '"', l.dialect.has(backslashEscapes))
	case char == '"' || char == '`':
		return quotedName, quotedLength(text, char, false)
	case char == '[' && l.dialect.has(bracketedNames):
		return quotedName, quotedLength(text, ']', false)
	case char == '$' && l.dialect.has(dollarQuotes) && dollarTag(text) != "":
		return literalString, lengthThrough(text, dollarTag(text), len(dollarTag(text)))
	case char == '\\':
		return clientCommand, backslashCommandLength(text)
	case startsStatement && startsLineCommand(text):
		return clientCommand, lineLength(text)
	case strings.HasPrefix(text, byteOrderMark):
		return blank, len(byteOrderMark)
	case isWordByte(char):
		return l.scanWord(text)
	}
	if length := l.commentLength(text); length > 0 {
		return blank, length
	}
	return symbol, operatorLength(text)
}

func (l *lexer) scanWord(text string) (tokenKind, int) {
	length := 1
	for length < len(text) && isWordByte(text[length]) && (text[length] != '$' || l.delimiter[0] != '$') {
		length++
	}
	name, rest := token{word, text[:length]}, text[length:]
	quoted := len(rest) > 1 && rest[0] == '\''
	switch {
	case quoted && l.dialect.has(escapePrefix) && name.is("E"):
		return literalString, length + quotedLength(rest, '\'', true)
	case quoted && l.dialect.has(alternativeQuotes) && name.is("Q", "NQ"):
		closer := strings.NewReplacer("[", "]", "(", ")", "{", "}", "<", ">").Replace(rest[1:2])
		return literalString, length + lengthThrough(rest, closer+"'", 2)
	case !l.midLine && name.is("GO") && strings.TrimSpace(rest[:lineLength(rest)]) == "":
		return terminator, length
	default:
		return word, length
	}
}

// commentLength is 0 where text starts with no comment.
func (l *lexer) commentLength(text string) int {
	switch {
	case strings.HasPrefix(text, "--") && (!l.dialect.has(spacedDashComments) || len(text) == 2 || text[2] <= ' '),
		text[0] == '#' && l.dialect.has(hashComments):
		return lineLength(text)
	case l.dialect.has(runnableComments) && (strings.HasPrefix(text, "/*!") || strings.HasPrefix(text, "/*M!")):
		// Only the opening and its version number are skipped.
		return len(text) - len(strings.TrimLeft(text[strings.IndexByte(text, '!')+1:], "0123456789"))
	case l.dialect.has(runnableComments) && strings.HasPrefix(text, "*/") && !strings.HasPrefix(text, "*/*"):
		return len("*/")
	case !strings.HasPrefix(text, "/*"):
		return 0
	case !l.dialect.has(nestedComments):
		return lengthThrough(text, "*/", len("/*"))
	}
	depth := 0
	for i := 0; i+1 < len(text); i++ {
		switch text[i : i+2] {
		case "/*":
			depth, i = depth+1, i+1
		case "*/":
			if depth, i = depth-1, i+1; depth == 0 {
				return i + 1
			}
		}
	}
	return len(text)
}

func isWordByte(char byte) bool {
	letter := char | 0x20
	return letter >= 'a' && letter <= 'z' || char >= '0' && char <= '9' || char == '_' || char == '$' || char >= utf8.RuneSelf
}

// holeLength includes the private character with which the shell notes where unknown text comes from.
func holeLength(text string) int {
	const firstPrivate = 0xF0000
	if mark, size := utf8.DecodeRuneInString(text[len(action.Hole):]); mark >= firstPrivate {
		return len(action.Hole) + size
	}
	return len(action.Hole)
}

func operatorLength(text string) int {
	if len(text) > 1 && (token{text: text[:2]}).is("<=", ">=", "<>", "!=", "==", "||", "&&", "::") {
		return 2
	}
	return 1
}

// quotedLength measures text in quotes, in which a doubled quote stands for itself.
func quotedLength(text string, closer byte, backslashes bool) int {
	for i := 1; i < len(text); i++ {
		switch {
		case text[i] == '\\' && backslashes, text[i] == closer && i+1 < len(text) && text[i+1] == closer:
			i++
		case text[i] == closer:
			return i + 1
		}
	}
	return len(text)
}

// dollarTag returns the $$ or $name$ that text starts with, or "".
func dollarTag(text string) string {
	for i := 1; i < min(len(text), lookAhead) && isWordByte(text[i]); i++ {
		if text[i] == '$' {
			return text[:i+1]
		}
		if i == 1 && text[i] >= '0' && text[i] <= '9' {
			break // a parameter, as in $1
		}
	}
	return ""
}

// lengthThrough measures text up to and including the first closer after start.
func lengthThrough(text, closer string, start int) int {
	if at := strings.Index(text[start:], closer); at >= 0 {
		return start + at + len(closer)
	}
	return len(text)
}

func lineLength(text string) int {
	line, _, _ := strings.Cut(text, "\n")
	return len(line)
}

// content returns what a string holds, near enough to read it as SQL.
func (t token) content() string {
	if tag := dollarTag(t.text); t.text[0] == '$' {
		return strings.TrimSuffix(t.text[len(tag):], tag)
	}
	start := strings.IndexAny(t.text, `'"`)
	quote := t.text[start : start+1]
	return strings.NewReplacer(quote+quote, quote, `\`+quote, quote).Replace(strings.TrimSuffix(t.text[start+1:], quote))
}
