package words

import (
	"slices"
	"strings"
)

// Set is words separated by spaces. As a constant, it costs nothing at start-up.
type Set string

// Has reports whether word is in the set.
func (s Set) Has(word string) bool { return Lists(string(s), ' ', word) }

// Lists reports whether word stands in a list between separators.
func Lists(list string, separator byte, word string) bool {
	if word == "" || strings.IndexByte(word, separator) >= 0 {
		return false
	}
	for from := 0; ; {
		at := strings.Index(list[from:], word)
		if at < 0 {
			return false
		}
		start, end := from+at, from+at+len(word)
		if (start == 0 || list[start-1] == separator) && (end == len(list) || list[end] == separator) {
			return true
		}
		from = start + 1
	}
}

// HasAny reports whether one of the words is in the set.
func (s Set) HasAny(words []string) bool {
	return slices.ContainsFunc(words, s.Has)
}
