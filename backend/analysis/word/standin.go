package word

import (
	"strings"
	"unicode/utf8"

	"sayso/backend/action"
)

// StandIns carries words through a parser that takes only text, as when `sh -c "rm $f"` is
// parsed. Hide numbers each unknown part, and Reveal puts the parts back into what the
// parser returns. Such text goes nowhere else. The zero value is ready to use.
type StandIns struct {
	parts   []Part
	numbers map[Part]rune
}

// firstNumber starts a private plane of Unicode, whose characters no syntax gives a meaning.
const firstNumber = 0xF0000

// Hide returns the word's Text, with a part's number after its Hole.
func (s *StandIns) Hide(w Word) string {
	if w.unknowns == nil {
		return w.text
	}
	var text strings.Builder
	for part := range w.Parts() {
		switch part := part.(type) {
		case Literal:
			text.WriteString(string(part))
		case Opaque:
			text.WriteString(action.Hole)
		default:
			text.WriteString(action.Hole + s.number(part))
		}
	}
	return text.String()
}

// number is empty once the plane is used up, which leaves the part Opaque.
func (s *StandIns) number(part Part) string {
	number, isNumbered := s.numbers[part]
	if !isNumbered {
		if number = rune(firstNumber + len(s.parts)); number > utf8.MaxRune {
			return ""
		}
		if s.numbers == nil {
			s.numbers = map[Part]rune{}
		}
		s.parts, s.numbers[part] = append(s.parts, part), number
	}
	return string(number)
}

// Reveal returns the word for a piece of text that came from Hide.
func (s *StandIns) Reveal(text string) Word {
	if len(s.parts) == 0 || action.Known(text) {
		return Of(text)
	}
	var b Builder
	for {
		literal, rest, hasHole := strings.Cut(text, action.Hole)
		if b.AddText(literal); !hasHole {
			return b.Word()
		}
		number, size := utf8.DecodeRuneInString(rest)
		if i := int(number) - firstNumber; i >= 0 && i < len(s.parts) {
			b.Add(From(s.parts[i]))
			text = rest[size:]
		} else {
			b.Add(Unknown)
			text = rest
		}
	}
}
