// Package tomledit finds and changes parts of a TOML file, and keeps the rest of
// its text as the person wrote it. The hook links it, so it decodes into no Go values.
package tomledit

import (
	"errors"
	"slices"
	"strings"

	"github.com/pelletier/go-toml/v2/unstable"
)

// Entry is a key with its value, or a table's header.
type Entry struct {
	// Key is the full dotted key, in lower case.
	Key   string
	Kind  unstable.Kind
	Value string
	// Start and End are the place of the value. For a header both are where its name starts.
	Start, End int

	// header is the Key of the header under which the entry stands.
	header string
	// names are the parts of a header, as they are spelled.
	names []string
	// last is an offset in the entry's last line.
	last   int
	inline bool
}

// IsTable reports whether the entry starts a table.
func (e Entry) IsTable() bool { return e.Kind == unstable.Table || e.Kind == unstable.InlineTable }

// Entries lists the entries before the first syntax error, and returns that with its offset.
func Entries(text []byte) (entries []Entry, offset int, err error) {
	var parser unstable.Parser
	header := ""
	for parser.Reset(text); parser.NextExpression(); {
		node := parser.Expression()
		if node.Kind == unstable.KeyValue {
			entries = appendValue(entries, node, header, Entry{header: header, last: int(node.Raw.Offset + node.Raw.Length)})
			continue
		}
		header = fullKey("", node)
		start := int(node.Child().Raw.Offset)
		entry := Entry{Key: header, Kind: node.Kind, Start: start, End: start, header: header, last: start}
		for parts := node.Key(); parts.Next(); {
			entry.names = append(entry.names, string(parts.Node().Data))
		}
		entries = append(entries, entry)
	}
	if syntax, ok := errors.AsType[*unstable.ParserError](parser.Error()); ok {
		// Highlight is a part of text, so their capacities differ by its offset.
		offset = cap(text) - cap(syntax.Highlight)
	}
	return entries, offset, parser.Error()
}

func appendValue(entries []Entry, node *unstable.Node, table string, entry Entry) []Entry {
	value := node.Value()
	entry.Key, entry.Kind, entry.Value = fullKey(table, node), value.Kind, string(value.Data)
	entry.Start, entry.End = int(value.Raw.Offset), int(value.Raw.Offset+value.Raw.Length)
	entries = append(entries, entry)
	for children := value.Children(); value.Kind == unstable.InlineTable && children.Next(); {
		entries = appendValue(entries, children.Node(), entry.Key, Entry{header: entry.header, last: entry.last, inline: true})
	}
	return entries
}

func fullKey(table string, node *unstable.Node) string {
	for parts := node.Key(); parts.Next(); {
		table += "." + strings.ToLower(string(parts.Node().Data))
	}
	return strings.TrimPrefix(table, ".")
}

// Table is where a table stands in a file: its header's line from Start to Body, and its values up to End.
type Table struct {
	Key              []string
	Start, Body, End int
}

// Tables lists the tables of valid TOML that have a header.
func Tables(text string) []Table {
	var tables []Table
	entries, _, _ := Entries([]byte(text))
	for _, entry := range entries {
		end := lineEnd(text, entry.last)
		if entry.names != nil {
			tables = append(tables, Table{entry.names, strings.LastIndexByte(text[:entry.Start], '\n') + 1, end, end})
		} else if len(tables) > 0 {
			tables[len(tables)-1].End = end
		}
	}
	return tables
}

// FindTable returns the table whose header has exactly these parts.
func FindTable(text string, key ...string) (Table, bool) {
	tables := Tables(text)
	if at := slices.IndexFunc(tables, func(t Table) bool { return slices.Equal(t.Key, key) }); at >= 0 {
		return tables[at], true
	}
	return Table{}, false
}

// lineEnd returns where the line after the one that holds offset starts.
func lineEnd(text string, offset int) int {
	rest, _, _ := strings.Cut(text[offset:], "\n")
	return min(offset+len(rest)+1, len(text))
}
