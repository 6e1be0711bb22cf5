// Package display makes untrusted text safe to show: nothing in it can steer a
// terminal, reorder its neighbours, or hide.
package display

import (
	"fmt"
	"strings"
	"unicode"
	"unicode/utf8"
)

const (
	maxBlankLines = 2
	maxSpaces     = 48
)

// Text spells out control, bidirectional and invisible characters, and folds
// long runs of blank lines and spaces. Line breaks and tabs stay.
func Text(text string) string {
	var shown strings.Builder
	for text != "" {
		blank := text[:len(text)-len(strings.TrimLeft(text, " \t\n"))]
		r, size := utf8.DecodeRuneInString(text)
		switch {
		case blank != "":
			shown.WriteString(fold(blank))
			size = len(blank)
		case r == utf8.RuneError && size == 1:
			fmt.Fprintf(&shown, "‹x%02X›", text[0])
		case !unicode.IsPrint(r) || r >= utf8.RuneSelf && isInvisible(r):
			fmt.Fprintf(&shown, "‹U+%04X›", r)
		default:
			shown.WriteRune(r)
		}
		text = text[size:]
	}
	return shown.String()
}

// isInvisible reports whether a character that counts as printable leaves no mark.
func isInvisible(r rune) bool {
	const brailleBlank = '\u2800'
	return r == brailleBlank || unicode.In(r, unicode.Other_Default_Ignorable_Code_Point, unicode.Variation_Selector)
}

func fold(blank string) string {
	breaks := strings.Count(blank, "\n")
	last := blank[strings.LastIndexByte(blank, '\n')+1:]
	if len(last)+7*strings.Count(last, "\t") > maxSpaces {
		last = fmt.Sprintf(" ‹%d spaces› ", len(last))
	}
	if breaks > maxBlankLines+1 {
		return fmt.Sprintf("\n‹%d blank lines›\n%s", breaks-1, last)
	}
	return strings.Repeat("\n", breaks) + last
}

// Line is Text on a single line, with a mark for each line break.
func Line(text string) string {
	return strings.NewReplacer("\n", " ⏎ ", "\t", " ").Replace(Text(text))
}

// Count spells a number of things, as in "1 file" and "3 files".
func Count(n int, noun string) string {
	switch {
	case n == 1:
		return "1 " + noun
	case strings.HasSuffix(noun, "sh") || strings.HasSuffix(noun, "ch"):
		return fmt.Sprintf("%d %ses", n, noun)
	default:
		return fmt.Sprintf("%d %ss", n, noun)
	}
}
