package cmdline

import (
	"slices"
	"strings"

	"sayso/backend/action"
	"sayso/backend/analysis/word"
)

// Matches implements action.Meaning: a rule's words are read by the same grammar as the line.
func (l *Line) Matches(words []string, exact bool) action.Answer {
	var grammar Grammar
	if len(l.Chain) > 0 {
		grammar = l.Chain[0]
	}
	rule := Parse(grammar, word.List(words[1:]...))
	if len(rule.Chain) > len(l.Chain) && l.Operand(0).StartsUnknown() {
		return action.Maybe
	}
	if len(rule.Chain) > len(l.Chain) || !slices.Equal(rule.Chain, l.Chain[:len(rule.Chain)]) {
		return action.No
	}
	isDeeper := len(l.Chain) > len(rule.Chain)
	if isDeeper && (exact || len(rule.Operands) > 0) || exact && len(l.Operands)-len(l.loose) > len(rule.Operands) {
		return action.No
	}
	// An operand that is not known may turn out to be any flag.
	mayHaveAnyFlag := min(action.Maybe, action.Is(slices.ContainsFunc(l.Operands, word.Word.StartsUnknown)))
	answer := l.hasOperands(rule.Operands)
	for _, wanted := range rule.Flags {
		answer = min(answer, max(l.hasFlag(wanted), mayHaveAnyFlag))
	}
	return answer
}

func (l *Line) hasFlag(wanted Flag) action.Answer {
	if !wanted.IsDeclared {
		wanted.Name = l.flag(wanted.Name).Name // the rule may leave out the subcommand that declares it
	}
	answer := action.No
	for _, f := range l.Flags {
		isAbbreviation := !f.IsDeclared && l.Style().Has(Abbreviates) && len(f.Name) > 1 && strings.HasPrefix(wanted.Name, f.Name)
		switch {
		case f.Name != wanted.Name && !isAbbreviation:
		case wanted.Value.IsEmpty():
			return action.Yes
		default:
			answer = max(answer, f.Value.Names(wanted.Value.Text()))
		}
	}
	return answer
}

func (l *Line) hasOperands(wanted []word.Word) action.Answer {
	isOrdered := !l.Style().Has(Unordered) || len(l.Chain) > 1
	answer, next := action.Yes, 0
	for _, operand := range wanted {
		best := action.No
		for i := next; i < len(l.Operands) && best != action.Yes; i++ {
			if found := l.Operands[i].Names(operand.Text()); found > best {
				best = found
				if isOrdered {
					next = i + 1
				}
			}
			if isOrdered && !l.isLoose(i) {
				break
			}
		}
		answer = min(answer, best)
	}
	return answer
}
