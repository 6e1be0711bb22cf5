package word

import (
	"path"
	"slices"
	"strings"

	wildcard "github.com/tidwall/match"

	"sayso/backend/action"
	"sayso/backend/text/words"
)

// Is reports whether the word is exactly this text.
func (w Word) Is(text string) bool { return w.text == text }

// Fits reports whether the word matches one of the patterns: see the function Fits.
func (w Word) Fits(patterns string) bool { return Fits(w.text, patterns) }

// Fits matches text against alternatives that may have stars, as in "rm|delete*".
func Fits(text, patterns string) bool {
	for pattern := range strings.SplitSeq(patterns, "|") {
		if text == pattern || strings.Contains(pattern, "*") && wildcard.Match(text, pattern) {
			return true
		}
	}
	return false
}

// Index returns the index of the first word that fits the patterns, or -1.
func Index(list []Word, patterns string) int {
	return slices.IndexFunc(list, func(w Word) bool { return w.Fits(patterns) })
}

// AnyFits reports whether one of the words fits the patterns.
func AnyFits(list []Word, patterns string) bool { return Index(list, patterns) >= 0 }

// IsAmong reports whether text is one of the space-separated items of a list.
// Long lists are such strings, because a map would have to be built at start-up.
func IsAmong(text, list string) bool { return words.Set(list).Has(text) }

// Names tells whether the word is a name, also where it is spelled as another path to the same place.
func (w Word) Names(name string) action.Answer {
	if !w.IsKnown() {
		return action.MayMatch(w.text, name)
	}
	return action.Is(w.text == name || path.Clean(w.text) == path.Clean(name))
}
