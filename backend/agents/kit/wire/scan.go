package wire

import (
	"strconv"
	"strings"
	"unicode"
	"unicode/utf16"

	"github.com/tidwall/gjson"
)

// gjson decodes every string that it passes in an object, and makes two copies of each. The content of a file
// can be a string of 100 MB, so members are cut out here as they stand, and decoded with one copy when they are asked for.

// cutValue splits JSON text after its first value. What separates values is skipped before it.
func cutValue(text string) (value, rest string) {
	text = strings.TrimLeft(text, " \t\r\n,:")
	depth := 0
	for at := 0; at < len(text); at++ {
		switch text[at] {
		case '"':
			at = closingQuote(text, at)
		case '{', '[':
			depth++
		case '}', ']':
			if depth--; depth < 0 {
				return text[:at], text[at:]
			}
		case ',', ':', ' ', '\t', '\r', '\n':
			if depth == 0 {
				return text[:at], text[at:]
			}
		}
	}
	return text, ""
}

func closingQuote(text string, opening int) int {
	at := opening + 1
	for ; at < len(text) && text[at] != '"'; at++ {
		if text[at] == '\\' {
			at++
		}
	}
	return at
}

// decode is gjson.Parse.
func decode(value string) gjson.Result {
	if len(value) < 2 || value[0] != '"' {
		return gjson.Parse(value)
	}
	return gjson.Result{Type: gjson.String, Raw: value, Str: unescape(value[1 : len(value)-1])}
}

func unescape(text string) string {
	if !strings.Contains(text, `\`) {
		return text
	}
	var plain strings.Builder
	plain.Grow(len(text))
	for text != "" {
		before, escaped, _ := strings.Cut(text, `\`)
		plain.WriteString(before)
		if escaped == "" {
			break
		}
		var char rune
		char, text = cutEscaped(escaped)
		plain.WriteRune(char)
	}
	return plain.String()
}

// cutEscaped reads the character that follows a backslash.
func cutEscaped(text string) (char rune, rest string) {
	if at := strings.IndexByte("bfnrt", text[0]); at >= 0 {
		return rune("\b\f\n\r\t"[at]), text[1:]
	}
	char, rest, isCoded := cutCode(text)
	if !isCoded {
		return rune(text[0]), text[1:]
	}
	if utf16.IsSurrogate(char) && strings.HasPrefix(rest, `\`) {
		low, after, _ := cutCode(rest[1:])
		if pair := utf16.DecodeRune(char, low); pair != unicode.ReplacementChar {
			return pair, after
		}
	}
	return char, rest
}

// cutCode reads a code such as u00e9.
func cutCode(text string) (code rune, rest string, found bool) {
	const length = len("u00e9")
	if len(text) < length || text[0] != 'u' {
		return 0, text, false
	}
	number, err := strconv.ParseUint(text[1:length], 16, 16)
	return rune(number), text[length:], err == nil
}
