package program

import (
	"slices"
	"strings"

	wildcard "github.com/tidwall/match"
)

// fits reports whether the command matches a row's pattern.
func (a *arguments) fits(r *row) bool {
	var operands []string
	for token := range strings.FieldsSeq(r.when) {
		switch {
		case token[0] == '!':
			if a.fitsFlag(token[1:]) {
				return false
			}
		case token[0] == '-':
			if !a.fitsFlag(token) {
				return false
			}
		default:
			operands = append(operands, token)
		}
	}
	// A row that lets a command run may not overlook an operand.
	return a.fitsOperands(operands, 0, !r.is.Has(permitting))
}

func (a *arguments) fitsFlag(token string) bool {
	name, pattern, hasValue := strings.Cut(strings.TrimLeft(token, "-"), "=")
	if !hasValue {
		return a.has(name)
	}
	return slices.ContainsFunc(a.values(name), func(value string) bool { return fitsWord(strings.ToLower(value), strings.ToLower(pattern)) })
}

func (a *arguments) fitsOperands(patterns []string, at int, skipsLoose bool) bool {
	if len(patterns) == 0 {
		return true
	}
	skipsAny := patterns[0] == "..."
	if skipsAny {
		patterns = patterns[1:]
	}
	for ; at < len(a.operands); at++ {
		if fitsWord(a.operands[at], patterns[0]) && a.fitsOperands(patterns[1:], at+1, skipsLoose) {
			return true
		}
		if !skipsAny && (!skipsLoose || !slices.Contains(a.loose, at)) {
			break
		}
	}
	return false
}

// fitsWord matches a word against alternatives with stars, as in "rm|delete*".
func fitsWord(word, patterns string) bool {
	for pattern := range strings.SplitSeq(patterns, "|") {
		if word == pattern || strings.Contains(pattern, "*") && wildcard.Match(word, pattern) {
			return true
		}
	}
	return false
}
