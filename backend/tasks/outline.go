package tasks

import (
	"strconv"
	"strings"

	"sayso/backend/action"
)

// outline is a value in the plain YAML that Taskfiles are written in: tables, lists
// and text. A whole YAML library would slow every start of the hook.
type outline struct {
	// key is empty for an item of a list.
	key, text string
	items     []outline
}

func readOutline(text string) outline {
	text = strings.TrimPrefix(strings.ReplaceAll(text, "\r\n", "\n"), byteOrderMark)
	return outline{items: readEntries(strings.Split(text, "\n"), 0)}
}

func (o outline) get(key string) outline {
	for _, item := range o.items {
		if item.key == key {
			return item
		}
	}
	return outline{}
}

func readEntries(lines []string, depth int) (entries []outline) {
	const deepest = 8
	for len(lines) > 0 && depth < deepest {
		indent, head := indentOf(lines[0]), strings.TrimSpace(lines[0])
		if lines = lines[1:]; head == "" || head[0] == '#' || head == "---" {
			continue
		}
		length := 0
		for length < len(lines) && continues(lines[length], indent, isItem(head)) {
			length++
		}
		below := lines[:length]
		lines = lines[length:]
		key, value := cutKey(head)
		if isItem(head) {
			key, value = "", strings.TrimSpace(head[1:])
			if inner, _ := cutKey(value); inner != "" {
				value, below = "", append([]string{strings.Repeat(" ", indent+len(head)-len(value)) + value}, below...)
			}
		}
		entry := readValue(value, below, depth+1)
		entry.key = key
		entries = append(entries, entry)
	}
	return entries
}

func indentOf(line string) int { return len(line) - len(strings.TrimLeft(line, " ")) }

func isItem(text string) bool { return text == "-" || strings.HasPrefix(text, "- ") }

// continues reports whether a line belongs to the entry above it. A key's list need not be indented.
func continues(line string, indent int, inItem bool) bool {
	text := strings.TrimSpace(line)
	return text == "" || text[0] == '#' || indentOf(line) > indent || indentOf(line) == indent && !inItem && isItem(text)
}

func cutKey(text string) (key, value string) {
	key, value, found := strings.Cut(text+" ", ": ")
	if key = unquote(key); !found || strings.ContainsAny(key, "{[ '"+action.Hole) {
		return "", text
	}
	return key, strings.TrimSpace(value)
}

func readValue(head string, below []string, depth int) outline {
	if head == "" || head[0] == '#' || head[0] == '&' {
		return outline{items: readEntries(below, depth)}
	}
	if head[0] == '|' && len(below) > 0 {
		margin := "\n" + below[0][:indentOf(below[0])]
		return outline{text: strings.TrimSpace(strings.ReplaceAll("\n"+strings.Join(below, "\n"), margin, "\n"))}
	}
	parts := []string{head}
	if head[0] == '>' {
		parts = nil
	}
	for _, line := range below {
		if line = strings.TrimSpace(line); line != "" && line[0] != '#' {
			parts = append(parts, line)
		}
	}
	switch text := strings.Join(parts, " "); head[0] {
	case '>':
		return outline{text: text}
	case '[', '{':
		items := strings.Split(text[1:max(1, strings.LastIndexAny(text, "]}"))], ",")
		for i, item := range items {
			if items[i] = strings.TrimSpace(item); head[0] == '[' {
				items[i] = "- " + items[i]
			}
		}
		return outline{items: readEntries(items, depth)}
	default:
		return outline{text: unquote(text)}
	}
}

// unquote also drops a comment. Text whose quotes do not close is unknown.
func unquote(text string) string {
	if text == "" || text[0] != '"' && text[0] != '\'' {
		plain, _, _ := strings.Cut(text, " #")
		return plain
	}
	if end := strings.LastIndexByte(text, '\''); text[0] == '\'' && end > 0 {
		return strings.ReplaceAll(text[1:end], "''", "'")
	}
	quoted, _ := strconv.QuotedPrefix(text)
	if plain, err := strconv.Unquote(quoted); err == nil {
		return plain
	}
	return action.Hole
}
