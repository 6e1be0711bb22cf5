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
		switch token[0] {
		case '!':
			if a.fitsFlag(token[1:]) {
				return false
			}
		case '-':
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
		return a.has(strings.Split(name, "|")...)
	}
	return slices.ContainsFunc(a.values(name), func(value string) bool { return fitsWord(strings.ToLower(value), strings.ToLower(pattern)) })
}

// namingVerbs end the search for a verb, since a name follows them, as in "migration new delete".
const namingVerbs = "create new add generate read describe extension"

func (a *arguments) fitsOperands(patterns []string, at int, skipsLoose bool) bool {
	if len(patterns) == 0 {
		return true
	}
	if patterns[0] == "$" {
		return at == len(a.operands)
	}
	skipsAny := patterns[0] == "..."
	isLeading := skipsAny && at == 0
	if skipsAny {
		patterns = patterns[1:]
	}
	for ; at < len(a.operands); at++ {
		if fitsWord(a.operands[at], patterns[0]) && a.fitsOperands(patterns[1:], at+1, skipsLoose) {
			return true
		}
		isLoose := slices.Contains(a.loose, at)
		if !skipsAny && (!skipsLoose || !isLoose) || isLeading && !isLoose && isAmong(a.operands[at], namingVerbs) {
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

// row returns the first row that fits, or nil. Where an operand may be the value
// of an undeclared flag both readings count, and one that a guard stops wins.
func (a *arguments) row() *row {
	found := a.firstFit()
	if len(a.loose) == 0 || found != nil && found.is&^permitting != 0 {
		return found
	}
	strict := *a
	strict.operands, strict.loose = nil, nil
	for i, operand := range a.operands {
		if !slices.Contains(a.loose, i) {
			strict.operands = append(strict.operands, operand)
		}
	}
	if other := strict.firstFit(); other != nil && other.is&^permitting != 0 {
		return other
	}
	return found
}

func (a *arguments) firstFit() *row {
	rows := a.leaf().rows
	if i := slices.IndexFunc(rows, func(r row) bool { return a.fits(&r) }); i >= 0 {
		return &rows[i]
	}
	return nil
}
