package setup

import (
	"encoding/json"
	"errors"
	"slices"
	"strings"

	"github.com/pelletier/go-toml/v2"
	"github.com/pelletier/go-toml/v2/unstable"
	"github.com/tidwall/gjson"

	"sayso/backend/store"
)

// decodeTOML returns a file's text, and decodes it into value. Errors name the line.
func decodeTOML(path string, content []byte, value any) (string, error) {
	text, err := store.Text(content)
	if err == nil {
		err = toml.Unmarshal(text, value)
	}
	if err == nil {
		return string(text), nil
	}
	located := &store.FileError{Path: path, Err: err}
	if syntax, ok := errors.AsType[*toml.DecodeError](err); ok {
		located.Line, _ = syntax.Position()
	}
	return "", located
}

// LoadTOML decodes one of an agent's files into value, and returns its text. Errors name the line.
func LoadTOML(path string, value any) (string, error) {
	content, err := store.ReadText(path)
	if err != nil {
		return "", err
	}
	return decodeTOML(path, content, value)
}

// ReadTOML returns one of an agent's files as JSON, which is null for a file that cannot be read.
func ReadTOML(path string) gjson.Result {
	var values map[string]any
	content, _ := read(path)
	_, _ = decodeTOML(path, content, &values)
	text, _ := json.Marshal(values)
	return gjson.ParseBytes(text)
}

// table is where a table stands in a file: its header's line from start to body, and its values up to end.
type table struct {
	key              []string
	start, body, end int
}

// tablesIn lists the tables of valid TOML.
func tablesIn(text string) []table {
	var tables []table
	var parser unstable.Parser
	lineEnd := func(raw unstable.Range) int {
		end := int(raw.Offset + raw.Length)
		rest, _, _ := strings.Cut(text[end:], "\n")
		return min(end+len(rest)+1, len(text))
	}
	for parser.Reset([]byte(text)); parser.NextExpression(); {
		node := parser.Expression()
		if node.Kind == unstable.KeyValue {
			if len(tables) > 0 {
				tables[len(tables)-1].end = lineEnd(node.Raw)
			}
			continue
		}
		var t table
		for keys := node.Key(); keys.Next(); {
			raw := keys.Node().Raw
			t.key, t.start, t.body = append(t.key, string(keys.Node().Data)), strings.LastIndexByte(text[:raw.Offset], '\n')+1, lineEnd(raw)
		}
		t.end = t.body
		tables = append(tables, t)
	}
	return tables
}

func findTable(text string, key ...string) (table, bool) {
	tables := tablesIn(text)
	if at := slices.IndexFunc(tables, func(t table) bool { return slices.Equal(t.key, key) }); at >= 0 {
		return tables[at], true
	}
	return table{}, false
}

// appendTOML adds lines after a blank one.
func appendTOML(text, lines string) string {
	if text == "" {
		return lines
	}
	if !strings.HasSuffix(text, "\n") {
		lines = "\n" + lines
	}
	return text + withLineEnds(text, "\n"+lines)
}

// cutTOML removes whole lines, and the blank one before them.
func cutTOML(text string, start, end int) string {
	before, after := text[:start], text[end:]
	newline := withLineEnds(text, "\n")
	if strings.HasSuffix(before, newline+newline) {
		before = strings.TrimSuffix(before, newline)
	} else if before == "" {
		after = strings.TrimPrefix(after, newline)
	}
	return before + after
}

func withLineEnds(text, lines string) string {
	if strings.Contains(text, "\r\n") {
		return strings.ReplaceAll(lines, "\n", "\r\n")
	}
	return lines
}

// tomlEditor is jsonFile.editor for TOML. It makes sure that the result still parses.
func tomlEditor[T any](path string, edit func(text string, decoded T) (string, error)) func([]byte) ([]byte, error) {
	return func(content []byte) ([]byte, error) {
		var decoded T
		text, err := decodeTOML(path, content, &decoded)
		if err != nil {
			return nil, err
		}
		edited, err := edit(text, decoded)
		if err != nil || edited == text {
			return content, err
		}
		if toml.Unmarshal([]byte(edited), new(map[string]any)) != nil {
			return nil, &store.FileError{Path: path, Err: errors.New("setup cannot add to inline tables: write hooks and features as [tables]")}
		}
		return append([]byte{}, edited...), nil
	}
}
