// Package wire is what the adapters share: reading a payload, describing a
// tool call, and spelling a reply. The hook links it.
package wire

import (
	"errors"
	"slices"
	"strings"

	"github.com/tidwall/gjson"

	"sayso/backend/agents/agent"
)

// Fields are the members of a JSON object. They are split in one pass, since
// the content of a file can make a payload very large.
type Fields []field

type field struct {
	name  string
	value gjson.Result
}

// Parse splits an agent's input.
func Parse(payload []byte) (Fields, error) {
	text := strings.TrimSpace(strings.TrimPrefix(string(payload), "\uFEFF"))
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
	object := gjson.Parse(text)
	if !object.IsObject() {
		return nil
	}
	members := make(Fields, 0, 12)
	object.ForEach(func(name, value gjson.Result) bool {
		members = append(members, field{name.Str, value})
		return true
	})
	return members
}

// Get returns the first of the space-separated names that has a value. Where a
// name is repeated its last value counts, as in the agents' own parsers.
func (f Fields) Get(names string) gjson.Result {
	for name := range strings.FieldsSeq(names) {
		for _, member := range slices.Backward(f) {
			if member.name != name {
				continue
			}
			if member.value.Type != gjson.Null && member.value.Raw != `""` {
				return member.value
			}
			break
		}
	}
	return gjson.Result{}
}

// Has reports whether a member has a value.
func (f Fields) Has(name string) bool { return f.Get(name).Exists() }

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
			members = append(members, member.name, member.value.Raw)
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
