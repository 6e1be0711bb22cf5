// Package mask hides tokens and passwords in text that is kept or shown away from the call itself.
//
// Text knows a secret by its form or by the name beside it. Command also knows
// where shell commands take one. Secrets follows the values that a command
// gives away into the texts that are derived from it, where no name is left.
package mask

import (
	"cmp"
	"slices"
	"strings"
)

// Mark stands where a secret was.
const Mark = "‹masked›"

// Text returns text with each secret replaced by Mark.
func Text(text string) string {
	var f finder
	f.scan(text)
	return f.hide(text)
}

// Command is Text for shell code. It also hides the bodies of here-documents, which are the content of files.
func Command(code string) string { return findInCommand(code).hide(code) }

// span is a range of a text that is to be hidden.
type span struct {
	start, end int
	kind       spanKind
}

type spanKind uint8

const (
	secretValue spanKind = iota
	// document is the body of a here-document, and quotedDocument one that becomes a word, as in "$(cat <<EOF …)".
	document
	quotedDocument
)

// finder gathers what is to be hidden in one text.
type finder struct {
	spans []span
	// holders are the variables that stand in a secret's place, as P does in "mysql -p$P".
	holders map[string]bool
}

func (f *finder) noteHolder(variable string) {
	if f.holders == nil {
		f.holders = map[string]bool{}
	}
	f.holders[variable] = true
}

// maxRepeated bounds how many values are searched for in the rest of their text.
const maxRepeated = 32

// hide masks the spans, and further uses of the same values.
func (f *finder) hide(text string) string {
	masked := replace(text, f.spans)
	var repeated []string
	for _, s := range f.spans {
		if value := text[s.start:s.end]; len(repeated) < maxRepeated && isDistinctive(value) && !slices.Contains(repeated, value) {
			masked, repeated = strings.ReplaceAll(masked, value, Mark), append(repeated, value)
		}
	}
	return masked
}

// isDistinctive tells a value that can only be the secret from a word or a path.
// If those were hidden everywhere, "TOKEN=purge; shopctl purge" would hide what runs.
func isDistinctive(value string) bool {
	const shortest = 8
	s := scanner{text: value}
	return len(value) >= shortest && s.skip(0, isBare) == len(value) && strings.IndexByte("/.~-", value[0]) < 0 &&
		(strings.ContainsAny(value, "0123456789") || value != strings.ToLower(value))
}

// replace puts one Mark for each run of spans that touch.
func replace(text string, spans []span) string {
	if len(spans) == 0 {
		return text
	}
	slices.SortFunc(spans, func(a, b span) int { return cmp.Compare(a.start, b.start) })
	var masked strings.Builder
	copied := 0
	for i, s := range spans {
		if i == 0 || s.start > copied {
			masked.WriteString(text[copied:s.start])
			masked.WriteString(Mark)
		}
		copied = max(copied, s.end)
	}
	return masked.String() + text[copied:]
}
