package tomledit

import (
	"slices"
	"strings"

	"github.com/pelletier/go-toml/v2/unstable"
)

// Set gives a dotted key, which lies in at most one table, the literal value.
// The caller finds a syntax error when it reads the result.
func Set(text, key, literal string) string {
	if text != "" && !strings.HasSuffix(text, "\n") {
		text += WithLineEnds(text, "\n")
	}
	entries, _, _ := Entries([]byte(text))
	if i := slices.IndexFunc(entries, func(entry Entry) bool { return entry.Key == key }); i >= 0 {
		return text[:entries[i].Start] + literal + text[entries[i].End:]
	}
	table, name := splitKey(key)
	assignment := name + " = " + literal
	for _, entry := range slices.Backward(entries) {
		switch parent, _ := splitKey(entry.Key); {
		case entry.Key == table && entry.Kind == unstable.InlineTable:
			return insertInline(text, entry.End, assignment)
		case entry.inline:
		case entry.header == table:
			return insertLine(text, lineEnd(text, entry.last), assignment)
		case entry.header == "" && parent == table:
			return insertLine(text, lineEnd(text, entry.last), key+" = "+literal)
		}
	}
	if table == "" {
		return insertLine(text, 0, assignment)
	}
	return Append(text, "["+table+"]\n"+assignment+"\n")
}

func insertLine(text string, at int, line string) string {
	return text[:at] + WithLineEnds(text, line+"\n") + text[at:]
}

func insertInline(text string, at int, assignment string) string {
	if !strings.HasPrefix(strings.TrimSpace(text[at:]), "}") {
		assignment += ","
	}
	return text[:at] + " " + assignment + text[at:]
}

func splitKey(key string) (table, name string) {
	dot := strings.LastIndexByte(key, '.')
	return key[:max(dot, 0)], key[dot+1:]
}

// Append adds lines after a blank one.
func Append(text, lines string) string {
	if text == "" {
		return lines
	}
	if !strings.HasSuffix(text, "\n") {
		lines = "\n" + lines
	}
	return text + WithLineEnds(text, "\n"+lines)
}

// Cut removes whole lines, and the blank one before them.
func Cut(text string, start, end int) string {
	before, after := text[:start], text[end:]
	newline := WithLineEnds(text, "\n")
	if strings.HasSuffix(before, newline+newline) {
		before = strings.TrimSuffix(before, newline)
	} else if before == "" {
		after = strings.TrimPrefix(after, newline)
	}
	return before + after
}

// WithLineEnds returns lines with the line ends that text uses.
func WithLineEnds(text, lines string) string {
	if strings.Contains(text, "\r\n") {
		return strings.ReplaceAll(lines, "\n", "\r\n")
	}
	return lines
}
