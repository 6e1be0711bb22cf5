// Package word holds text of which only some parts are known beforehand: the words of
// a command, the values of variables, and what flows through a pipe.
//
// A part that is not known keeps what is known about it, such as the variable that it came
// from or the folder in which find listed it. Cutting and joining words carries that along,
// which is how a secret is followed to the command that prints it.
package word

import (
	"iter"
	"slices"
	"strings"

	"sayso/backend/action"
)

// Word is a sequence of parts. The zero value is the empty word.
type Word struct {
	// text has an action.Hole in the place of each part that is no Literal.
	text string
	// unknowns holds the part behind each Hole. It is nil where all of them are Opaque.
	unknowns []Part
}

// Unknown is a word of which nothing is known.
var Unknown = Word{text: action.Hole}

// Of returns the word that text spells. A Hole in it is an Opaque part.
func Of(text string) Word { return Word{text: text} }

// List returns a word for each text.
func List(texts ...string) []Word {
	words := make([]Word, len(texts))
	for i, text := range texts {
		words[i] = Of(text)
	}
	return words
}

// From returns the word that has these parts.
func From(parts ...Part) Word {
	var b Builder
	for _, part := range parts {
		switch part := part.(type) {
		case Literal:
			b.AddText(string(part))
		case Opaque:
			b.Add(Unknown)
		default:
			b.Add(Word{action.Hole, []Part{part}})
		}
	}
	return b.Word()
}

// Parts yields the parts in order.
func (w Word) Parts() iter.Seq[Part] {
	return func(yield func(Part) bool) {
		for i, rest := 0, w.text; rest != ""; i++ {
			literal, after, hasHole := strings.Cut(rest, action.Hole)
			if literal != "" && !yield(Literal(literal)) || hasHole && !yield(w.unknown(i)) {
				return
			}
			rest = after
		}
	}
}

// unknown returns the part behind the Hole with this index.
func (w Word) unknown(i int) Part {
	if w.unknowns == nil {
		return Opaque{}
	}
	return w.unknowns[i]
}

// Text is the word as actions hold it, with an action.Hole for each part that is not known.
func (w Word) Text() string { return w.text }

// Texts returns the Text of each word.
func Texts(words []Word) []string {
	if len(words) == 0 {
		return nil
	}
	texts := make([]string, len(words))
	for i, w := range words {
		texts[i] = w.text
	}
	return texts
}

// String renders the word for a person.
func (w Word) String() string { return action.Show(w.text) }

// Len is the length of Text.
func (w Word) Len() int { return len(w.text) }

// IsEmpty reports whether the word has no parts.
func (w Word) IsEmpty() bool { return w.text == "" }

// IsKnown reports whether all of the word is known.
func (w Word) IsKnown() bool { return action.Known(w.text) }

// IsUnknown reports whether the word is a single part that is not known.
func (w Word) IsUnknown() bool { return w.text == action.Hole }

// StartsUnknown reports whether the first part is not known, so that a path could lie anywhere.
func (w Word) StartsUnknown() bool { return strings.HasPrefix(w.text, action.Hole) }

// IsAnything reports whether the word could be any text at all, and so also several words or none.
func (w Word) IsAnything() bool {
	if !w.IsUnknown() {
		return false
	}
	switch w.unknown(0).(type) {
	case Opaque, Variable:
		return true
	default:
		return false
	}
}

// Equal reports whether two words have the same parts.
func (w Word) Equal(other Word) bool {
	if w.text != other.text {
		return false
	}
	for i := range max(len(w.unknowns), len(other.unknowns)) {
		if w.unknown(i) != other.unknown(i) {
			return false
		}
	}
	return true
}

// EqualLists reports whether two lists hold equal words.
func EqualLists(a, b []Word) bool { return slices.EqualFunc(a, b, Word.Equal) }

// Or returns the word, or fallback where it is empty.
func (w Word) Or(fallback Word) Word {
	if w.IsEmpty() {
		return fallback
	}
	return w
}
