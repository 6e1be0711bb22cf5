// Package wire is what the adapters share: reading a payload, describing a
// tool call, and spelling a reply. The hook links it.
package wire

import (
	"errors"
	"slices"
	"strings"
	"unsafe"

	"github.com/tidwall/gjson"

	"sayso/backend/agents/agent"
)

// Fields are the members of a JSON object. They are split in one pass, since
// the content of a file can make a payload very large.
type Fields []field

// field has its value as JSON text.
type field struct{ name, raw string }

// Parse splits an agent's input. It makes no copy, so the payload must not change afterwards.
func Parse(payload []byte) (Fields, error) {
	text := strings.TrimSpace(strings.TrimLeft(unsafe.String(unsafe.SliceData(payload), len(payload)), "\uFEFF"))
	switch {
	case text == "":
		return nil, errors.New("the payload is empty")
	case text[0] != '{':
		return nil, errors.New("the payload is not a JSON object")
	case !gjson.Valid(text):
		return nil, errors.New("the payload is cut off or is not valid JSON")
	}
	return Split(text), nil
}

// Split returns the members of an object, and none for any other value.
func Split(text string) Fields {
	rest, isObject := strings.CutPrefix(strings.TrimSpace(text), "{")
	if !isObject {
		return nil
	}
	members := make(Fields, 0, 12)
	for {
		var name, raw string
		name, rest = cutValue(rest)
		if raw, rest = cutValue(rest); raw == "" {
			return members
		}
		members = append(members, field{decode(name).Str, raw})
	}
}

// Get returns the first of the space-separated names that has a value. Where a
// name is repeated its last value counts, as in the agents' own parsers.
func (f Fields) Get(names string) gjson.Result { return decode(f.raw(names)) }

func (f Fields) raw(names string) string {
	for name := range strings.FieldsSeq(names) {
		for _, member := range slices.Backward(f) {
			if member.name != name {
				continue
			}
			if member.raw != "null" && member.raw != `""` {
				return member.raw
			}
			break
		}
	}
	return ""
}

// Has reports whether a member has a value.
func (f Fields) Has(name string) bool { return f.raw(name) != "" }

// Text returns a string member, and "" for anything else.
func (f Fields) Text(name string) string { return f.Get(name).Str }

// Embedded returns the JSON object in a value, which some agents send inside a string.
func Embedded(value gjson.Result) string {
	if gjson.Parse(value.Str).IsObject() && gjson.Valid(value.Str) {
		return value.Str
	}
	return value.Raw
}

// with returns the object with one string member replaced.
func (f Fields) with(name, value string) string {
	members := []string{name, Quote(value)}
	for _, member := range f {
		if member.name != name {
			members = append(members, member.name, member.raw)
		}
	}
	return Object(members...)
}

// Object spells a JSON object from names and JSON values in turn. It leaves out a member whose value is "".
func Object(members ...string) string {
	text := append(make([]byte, 0, 256), '{')
	for i := 0; i < len(members); i += 2 {
		if members[i+1] == "" {
			continue
		}
		if len(text) > 1 {
			text = append(text, ',')
		}
		text = append(append(gjson.AppendJSONString(text, members[i]), ':'), members[i+1]...)
	}
	return string(append(text, '}'))
}

// Quote spells text as a JSON string. Empty text stays empty, so that Object leaves it out.
func Quote(text string) string {
	if text == "" {
		return ""
	}
	return string(gjson.AppendJSONString(nil, text))
}

// Printed is the reply that prints a JSON value.
func Printed(value string) agent.Reply { return agent.Reply{Stdout: []byte(value + "\n")} }
