package program

import (
	"path"
	"slices"
	"strings"

	"sayso/backend/action"
)

// Matches implements action.Meaning: the rule's words are read by the same table as the command.
func (a *arguments) Matches(words []string, exact bool) action.Answer {
	var entry *program
	if len(a.chain) > 0 {
		entry = a.chain[0]
	}
	rule := parse(entry, words[1:])
	unknown := min(action.Maybe, action.Is(slices.ContainsFunc(a.operands, func(word string) bool { return strings.HasPrefix(word, action.Hole) })))
	if len(rule.chain) > len(a.chain) && strings.HasPrefix(a.operand(0), action.Hole) {
		return action.Maybe
	}
	if len(rule.chain) > len(a.chain) || !slices.Equal(rule.chain, a.chain[:len(rule.chain)]) {
		return action.No
	}
	deeper := len(a.chain) > len(rule.chain)
	if deeper && (exact || len(rule.operands) > 0) || exact && len(a.operands)-len(a.loose) > len(rule.operands) {
		return action.No
	}
	answer := a.hasOperands(rule.operands)
	for _, wanted := range rule.flags {
		answer = min(answer, max(a.hasFlag(wanted), unknown))
	}
	return answer
}

func (a *arguments) hasFlag(wanted flag) action.Answer {
	if !wanted.declared {
		wanted.name = a.declaration(wanted.name).name // the rule may leave out the subcommand that declares it
	}
	answer := action.No
	for _, f := range a.flags {
		abbreviated := !f.declared && a.style()&abbreviates != 0 && len(f.name) > 1 && strings.HasPrefix(wanted.name, f.name)
		switch {
		case f.name != wanted.name && !abbreviated:
		case wanted.value == "":
			return action.Yes
		default:
			answer = max(answer, sameWord(f.value, wanted.value))
		}
	}
	return answer
}

func (a *arguments) hasOperands(wanted []string) action.Answer {
	// The operands of a program such as rm are a set of files. Those of others start with verbs.
	unordered := a.leaf().is.Has(plain|readOnly) && len(a.chain) == 1
	answer, next := action.Yes, 0
	for _, word := range wanted {
		best := action.No
		for i := next; i < len(a.operands) && best != action.Yes; i++ {
			if found := sameWord(a.operands[i], word); found > best {
				if best = found; !unordered {
					next = i + 1
				}
			}
			if !unordered && !slices.Contains(a.loose, i) {
				break
			}
		}
		answer = min(answer, best)
	}
	return answer
}

func sameWord(word, wanted string) action.Answer {
	if !action.Known(word) {
		return action.MayMatch(word, wanted)
	}
	return action.Is(word == wanted || path.Clean(word) == path.Clean(wanted))
}
