package inline

import (
	"slices"
	"strings"

	"sayso/backend/action"
)

// PerlOnlySubstitutes reports whether a Perl program is certainly nothing but s/a/b/, as many times as it likes.
func PerlOnlySubstitutes(code string) bool {
	return action.Known(code) && !slices.ContainsFunc(Perl.tokens(code), func(t token) bool { return t.kind != substitution && !t.is(";", "\n") })
}

// scanPattern cuts off /a/, m|a| or s/a/b/, whose quotes are no code. It leaves one that may hold code to be read as such.
func scanPattern(code string, before []token) (pattern token, rest string, found bool) {
	switch {
	case code[0] == '/' && expectsValue(before):
		rest = skipPast(code[1:], '/')
	case len(code) < 2 || strings.IndexByte("/|#!", code[1]) < 0:
		return token{}, "", false
	case code[0] == 'm':
		rest = skipPast(code[2:], code[1])
	case code[0] == 's':
		rest, pattern.kind = skipPast(skipPast(code[2:], code[1]), code[1]), substitution
	default:
		return token{}, "", false
	}
	body, flags := code[:len(code)-len(rest)], rest[:nameLength(rest)]
	if pattern.kind != substitution {
		pattern.kind = symbol
	}
	return pattern, rest[len(flags):], !strings.Contains(flags, "e") && !mayHoldCode(body)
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
