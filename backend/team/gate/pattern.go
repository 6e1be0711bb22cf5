package gate

import (
	"regexp"
	"regexp/syntax"
	"slices"
	"strings"
	"unicode/utf8"
)

// pattern is a regular expression that skips the lines which lack its words.
// Running the expression on every line would take most of the gate's time.
type pattern struct {
	*regexp.Regexp
	// words are in lower case, and each match holds one of them. Nil says nothing.
	words []string
}

func compile(expression string) (pattern, error) {
	tree, err := syntax.Parse(expression, syntax.Perl)
	if err != nil {
		return pattern{}, err
	}
	compiled, err := regexp.Compile(expression)
	return pattern{compiled, requiredWords(tree)}, err
}

// matches takes a line, and what foldASCII made of it.
func (p pattern) matches(text, folded string) bool {
	if folded != "" && p.words != nil && !slices.ContainsFunc(p.words, func(word string) bool { return strings.Contains(folded, word) }) {
		return false
	}
	return p.MatchString(text)
}

// foldASCII returns text in lower case, or "" where it has one of the two letters
// beyond ASCII that an expression folds into it.
func foldASCII(text string) string {
	if strings.ContainsRune(text, 'ſ') || strings.ContainsRune(text, '\u212a') {
		return ""
	}
	return strings.ToLower(text)
}

func requiredWords(tree *syntax.Regexp) []string {
	switch tree.Op {
	case syntax.OpLiteral:
		if slices.Max(tree.Rune) >= utf8.RuneSelf {
			return nil
		}
		return []string{strings.ToLower(string(tree.Rune))}
	case syntax.OpCapture, syntax.OpPlus:
		return requiredWords(tree.Sub[0])
	case syntax.OpAlternate:
		var words []string
		for _, choice := range tree.Sub {
			own := requiredWords(choice)
			if own == nil {
				return nil
			}
			words = append(words, own...)
		}
		return words
	case syntax.OpConcat:
		var best []string
		for _, part := range tree.Sub {
			if words := requiredWords(part); shortest(words) > shortest(best) {
				best = words
			}
		}
		return best
	default:
		return nil
	}
}

func shortest(words []string) int {
	if words == nil {
		return 0
	}
	return len(slices.MinFunc(words, func(a, b string) int { return len(a) - len(b) }))
}
