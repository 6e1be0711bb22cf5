package word

import (
	"iter"
	"slices"
	"strings"

	"sayso/backend/action"
	"sayso/backend/text/words"
)

// The functions in this file are those of package strings, for words. Offsets are those of Text.

// Builder joins words. The zero value is ready to use.
type Builder struct {
	text     strings.Builder
	holes    int
	unknowns []Part
}

// Add appends a word.
func (b *Builder) Add(w Word) {
	if w.unknowns != nil {
		b.pad()
		b.unknowns = append(b.unknowns, w.unknowns...)
	}
	b.text.WriteString(w.text)
	b.holes += countHoles(w.text)
}

// AddText appends text.
func (b *Builder) AddText(text string) { b.Add(Of(text)) }

// Len is the length of the text so far.
func (b *Builder) Len() int { return b.text.Len() }

// Word returns what was added.
func (b *Builder) Word() Word {
	if b.unknowns != nil {
		b.pad()
	}
	return Word{b.text.String(), slices.Clip(b.unknowns)}
}

// pad fills in the Opaque parts that were left out so far.
func (b *Builder) pad() {
	for len(b.unknowns) < b.holes {
		b.unknowns = append(b.unknowns, Opaque{})
	}
}

func countHoles(text string) int { return strings.Count(text, action.Hole) }

// Join puts a separator between words, and makes one of them.
func Join(list []Word, separator string) Word {
	if len(list) == 1 {
		return list[0]
	}
	var b Builder
	for i, w := range list {
		if i > 0 {
			b.AddText(separator)
		}
		b.Add(w)
	}
	return b.Word()
}

// Concat makes one word of several.
func Concat(list ...Word) Word { return Join(list, "") }

// Append adds text at the end.
func (w Word) Append(text string) Word { return Concat(w, Of(text)) }

// Quote spells words as shell text that gives the same words back.
func Quote(list []Word) Word {
	return Join(list, " ").Map(func(string) string { return words.Join(Texts(list)) })
}

// Map changes the text by a function that keeps its Holes in order. If
// it adds or drops any, what was known about them is forgotten.
func (w Word) Map(change func(string) string) Word {
	text := change(w.text)
	if w.unknowns != nil && countHoles(text) == len(w.unknowns) {
		return Word{text, w.unknowns}
	}
	return Of(text)
}

// From returns the word from an offset on.
func (w Word) From(offset int) Word {
	if w.unknowns == nil {
		return Of(w.text[offset:])
	}
	return withUnknowns(w.text[offset:], w.unknowns[countHoles(w.text[:offset]):])
}

// Until returns the word up to an offset.
func (w Word) Until(offset int) Word {
	if w.unknowns == nil {
		return Of(w.text[:offset])
	}
	return withUnknowns(w.text[:offset], w.unknowns[:countHoles(w.text[:offset])])
}

func withUnknowns(text string, unknowns []Part) Word {
	if len(unknowns) == 0 {
		return Of(text)
	}
	return Word{text, unknowns}
}

// Cut cuts the word around the first separator.
func (w Word) Cut(separator string) (before, after Word, found bool) {
	at := strings.Index(w.text, separator)
	if at < 0 {
		return w, Word{}, false
	}
	return w.Until(at), w.From(at + len(separator)), true
}

// CutPrefix returns the word without a prefix, and whether it had that.
func (w Word) CutPrefix(prefix string) (Word, bool) {
	if !w.HasPrefix(prefix) {
		return w, false
	}
	return w.From(len(prefix)), true
}

func (w Word) TrimPrefix(prefix string) Word {
	rest, _ := w.CutPrefix(prefix)
	return rest
}

func (w Word) TrimSuffix(suffix string) Word { return w.Until(len(strings.TrimSuffix(w.text, suffix))) }

func (w Word) TrimLeft(chars string) Word {
	return w.From(len(w.text) - len(strings.TrimLeft(w.text, chars)))
}

func (w Word) TrimRight(chars string) Word { return w.Until(len(strings.TrimRight(w.text, chars))) }

func (w Word) Trim(chars string) Word { return w.TrimLeft(chars).TrimRight(chars) }

func (w Word) HasPrefix(prefix string) bool { return strings.HasPrefix(w.text, prefix) }

func (w Word) HasSuffix(suffix string) bool { return strings.HasSuffix(w.text, suffix) }

func (w Word) Contains(text string) bool { return strings.Contains(w.text, text) }

func (w Word) ContainsAny(chars string) bool { return strings.ContainsAny(w.text, chars) }

// Split yields the words between the separators, which may not be empty.
func (w Word) Split(separator string) iter.Seq[Word] {
	return func(yield func(Word) bool) {
		for rest, more := w, true; more; {
			var first Word
			if first, rest, more = rest.Cut(separator); !yield(first) {
				return
			}
		}
	}
}

// Fields returns the words between runs of any of the separators, which are single bytes.
func (w Word) Fields(separators string) []Word {
	var fields []Word
	for w = w.TrimLeft(separators); !w.IsEmpty(); w = w.TrimLeft(separators) {
		end := strings.IndexAny(w.text, separators)
		if end < 0 {
			end = w.Len()
		}
		fields, w = append(fields, w.Until(end)), w.From(end)
	}
	return fields
}

// ReplaceAll puts a word in the place of each occurrence of old.
func (w Word) ReplaceAll(old string, replacement Word) Word {
	if old == "" || !w.Contains(old) {
		return w
	}
	var b Builder
	for {
		before, after, found := w.Cut(old)
		if b.Add(before); !found {
			return b.Word()
		}
		b.Add(replacement)
		w = after
	}
}

// ReplaceInEach is ReplaceAll for each word of a list.
func ReplaceInEach(list []Word, old string, replacement Word) []Word {
	replaced := make([]Word, len(list))
	for i, w := range list {
		replaced[i] = w.ReplaceAll(old, replacement)
	}
	return replaced
}

// Prepend returns a command line: a program's name, and then its arguments.
func Prepend(name string, args []Word) []Word { return append([]Word{Of(name)}, args...) }
