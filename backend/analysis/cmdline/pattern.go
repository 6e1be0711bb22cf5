package cmdline

import (
	"slices"
	"strings"

	"sayso/backend/analysis/word"
)

// Pattern describes command lines by their leading operands and the flags that they have.
//
//	rm|remove   an operand, with alternatives and stars
//	...         any operands
//	$           the end of the operands
//	--force|y   a flag, by one of these names; the number of dashes does not matter
//	--method=D* a flag with this value, in any letter case
//	!--force    a flag that must be absent
type Pattern string

// Fits reports whether the line matches a pattern, with each operand taken as one.
func (l *Line) Fits(pattern Pattern) bool { return l.fits(pattern, false) }

// MayFit is Fits, but it may pass over operands that could be the values of undeclared flags.
func (l *Line) MayFit(pattern Pattern) bool { return l.fits(pattern, true) }

func (l *Line) fits(pattern Pattern, skipsLoose bool) bool {
	var operands []string
	for token := range strings.FieldsSeq(string(pattern)) {
		switch token[0] {
		case '!':
			if l.fitsFlag(token[1:]) {
				return false
			}
		case '-':
			if !l.fitsFlag(token) {
				return false
			}
		default:
			operands = append(operands, token)
		}
	}
	return l.fitsOperands(operands, 0, skipsLoose)
}

func (l *Line) fitsFlag(token string) bool {
	name, pattern, hasValue := strings.Cut(strings.TrimLeft(token, "-"), "=")
	if !hasValue {
		return l.Has(strings.Split(name, "|")...)
	}
	return slices.ContainsFunc(l.Values(name), func(value word.Word) bool {
		return word.Fits(strings.ToLower(value.Text()), strings.ToLower(pattern))
	})
}

// namingVerbs end the search for a verb, since a name follows them, as in "migration new delete".
const namingVerbs = "create new add generate read describe extension"

func (l *Line) fitsOperands(patterns []string, at int, skipsLoose bool) bool {
	if len(patterns) == 0 {
		return true
	}
	if patterns[0] == "$" {
		return at == len(l.Operands)
	}
	skipsAny := patterns[0] == "..."
	seeksVerb := skipsAny && at == 0
	if skipsAny {
		patterns = patterns[1:]
	}
	for ; at < len(l.Operands); at++ {
		if l.Operands[at].Fits(patterns[0]) && l.fitsOperands(patterns[1:], at+1, skipsLoose) {
			return true
		}
		isLoose := l.isLoose(at)
		maySkip := skipsAny || skipsLoose && isLoose
		if !maySkip || seeksVerb && !isLoose && word.IsAmong(l.Operands[at].Text(), namingVerbs) {
			break
		}
	}
	return false
}
