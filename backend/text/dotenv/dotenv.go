// Package dotenv reads files in the form of .env. The hook links it.
package dotenv

import (
	"path"
	"slices"
	"strings"

	"sayso/backend/text/words"
)

// IsFile reports whether a file's name is that of a .env file, or of one like it.
func IsFile(file string) bool {
	name := path.Base(file)
	return strings.HasPrefix(name, ".env") || strings.HasSuffix(name, ".env") || strings.HasPrefix(name, ".dev.vars")
}

// HoldsSecrets is IsFile, but for templates such as .env.example.
func HoldsSecrets(file string) bool {
	return IsFile(file) && !slices.ContainsFunc(strings.Split(path.Base(file), "."), templates.Has)
}

const templates words.Set = "example sample template tmpl dist defaults schema"

// Entry is one assignment.
type Entry struct {
	Name string
	// Value has no quotes around it, and may have several lines.
	Value string
	// Start and End say where the value lies in the text.
	Start, End int
}

// Entries returns the assignments in order. No part of a value is ever taken for a name.
func Entries(text string) []Entry {
	var entries []Entry
	for at := 0; at < len(text); at = lineEnd(text, at) + 1 {
		before, _, assigns := strings.Cut(text[at:lineEnd(text, at)], "=")
		name := strings.TrimSpace(strings.TrimPrefix(strings.TrimLeft(before, "\uFEFF \t"), "export "))
		if !assigns || !isName(name) {
			continue
		}
		start, end := valueAt(text, at+len(before)+1)
		entries, at = append(entries, Entry{name, text[start:end], start, end}), end
	}
	return entries
}

func valueAt(text string, start int) (int, int) {
	line := text[start:lineEnd(text, start)]
	value := strings.TrimLeft(line, " \t")
	switch {
	case value == "":
		return start, start
	case strings.IndexByte("\"'`", value[0]) >= 0:
		start += len(line) - len(value) + 1
		return start, closingQuote(text, start, value[0])
	case strings.HasPrefix(value, "-----BEGIN"):
		// People paste keys without quotes, and the last line of one ends with "=".
		if end := strings.Index(text[start:], "-----END"); end >= 0 {
			return start, lineEnd(text, start+end)
		}
	}
	uncommented, _, _ := strings.Cut(line, " #")
	start += len(line) - len(value)
	return start, start + len(strings.TrimSpace(uncommented))
}

// closingQuote returns the end of the text for a quote that is never closed.
func closingQuote(text string, at int, quote byte) int {
	for ; at < len(text) && text[at] != quote; at++ {
		if text[at] == '\\' && quote == '"' {
			at++
		}
	}
	return min(at, len(text))
}

func lineEnd(text string, at int) int {
	if end := strings.IndexByte(text[at:], '\n'); end >= 0 {
		return at + end
	}
	return len(text)
}

// isName tells a variable's name from a line of Base64, which is long and has both cases.
func isName(name string) bool {
	const longestMixed = 20
	if len(name) > longestMixed && name != strings.ToUpper(name) && name != strings.ToLower(name) && !strings.Contains(name, "_") {
		return false
	}
	return name != "" && !strings.ContainsFunc(name, func(r rune) bool {
		return (r|0x20 < 'a' || r|0x20 > 'z') && (r < '0' || r > '9') && r != '_' && r != '.' && r != '-'
	})
}
