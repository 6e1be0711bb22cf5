package store

import (
	"errors"
	"fmt"
	"strconv"
	"strings"

	"github.com/pelletier/go-toml/v2/unstable"
)

// tomlEntry is a key, with the place of its value, or a table's header, with the place of its name.
type tomlEntry struct {
	// key is the full key in lower case, and header the table under whose header the entry stands.
	key, header string
	kind        unstable.Kind
	value       string
	inline      bool
	start, end  int
}

// tomlEntries lists the entries before the first syntax error, and returns that with its line.
func tomlEntries(text []byte) (entries []tomlEntry, line int, err error) {
	var parser unstable.Parser
	header := ""
	for parser.Reset(text); parser.NextExpression(); {
		node := parser.Expression()
		if node.Kind == unstable.KeyValue {
			entries = appendValue(entries, node, header, tomlEntry{header: header})
			continue
		}
		header = fullKey("", node)
		name := int(node.Child().Raw.Offset)
		entries = append(entries, tomlEntry{key: header, header: header, kind: node.Kind, start: name, end: name})
	}
	if syntax, ok := errors.AsType[*unstable.ParserError](parser.Error()); ok {
		// Highlight is a part of text, so their capacities differ by its offset.
		return entries, LineAt(text, cap(text)-cap(syntax.Highlight)), fmt.Errorf(`%w (a setting reads key = "text", with the quotes)`, syntax)
	}
	return entries, 0, parser.Error()
}

func appendValue(entries []tomlEntry, node *unstable.Node, table string, entry tomlEntry) []tomlEntry {
	value := node.Value()
	entry.key, entry.kind, entry.value = fullKey(table, node), value.Kind, string(value.Data)
	entry.start, entry.end = int(value.Raw.Offset), int(value.Raw.Offset+value.Raw.Length)
	entries = append(entries, entry)
	for children := value.Children(); value.Kind == unstable.InlineTable && children.Next(); {
		entries = appendValue(entries, children.Node(), entry.key, tomlEntry{header: entry.header, inline: true})
	}
	return entries
}

func fullKey(table string, node *unstable.Node) string {
	for parts := node.Key(); parts.Next(); {
		table += "." + strings.ToLower(string(parts.Node().Data))
	}
	return strings.TrimPrefix(table, ".")
}

func (e tomlEntry) isTable() bool { return e.kind == unstable.Table || e.kind == unstable.InlineTable }

func (e tomlEntry) expect(holds bool, what string) error {
	if holds {
		return nil
	}
	return fmt.Errorf("%s must be %s", e.key, what)
}

func (e tomlEntry) text(into *string) error {
	*into = e.value
	return e.expect(e.kind == unstable.String, aText)
}

func (e tomlEntry) flag(into *bool) error {
	*into = e.value == "true"
	return e.expect(e.kind == unstable.Bool, aFlag+", without quotes")
}

func (e tomlEntry) number(into *int) error {
	number, err := strconv.ParseInt(e.value, 0, 32)
	*into = int(number)
	return e.expect(e.kind == unstable.Integer && err == nil, aNumber+", without quotes")
}
