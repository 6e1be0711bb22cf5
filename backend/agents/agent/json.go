package agent

import (
	"errors"
	"slices"
	"strings"

	"github.com/tidwall/gjson"
)

// fields are the members of a JSON object. They are split in one pass, since
// the content of a file can make a payload very large.
type fields []field

type field struct {
	name  string
	value gjson.Result
}

// parsePayload splits an agent's input.
func parsePayload(payload []byte) (fields, error) {
	text := strings.TrimSpace(strings.TrimPrefix(string(payload), "\uFEFF"))
	switch {
	case text == "":
		return nil, errors.New("the payload is empty")
	case text[0] != '{':
		return nil, errors.New("the payload is not a JSON object")
	case !gjson.Valid(text):
		return nil, errors.New("the payload is cut off or is not valid JSON")
	}
	return split(text), nil
}

// split returns the members of an object, and none for any other value.
func split(text string) fields {
	object := gjson.Parse(text)
	if !object.IsObject() {
		return nil
	}
	members := make(fields, 0, 12)
	object.ForEach(func(name, value gjson.Result) bool {
		members = append(members, field{name.Str, value})
		return true
	})
	return members
}

// get returns the first of the space-separated names that has a value. Where a
// name is repeated its last value counts, as in the agents' own parsers.
func (f fields) get(names string) gjson.Result {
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

func (f fields) has(name string) bool { return f.get(name).Exists() }

// text returns a string member, and "" for anything else.
func (f fields) text(name string) string { return f.get(name).Str }

// embedded returns the JSON object in a value, which some agents send inside a string.
func embedded(value gjson.Result) string {
	if gjson.Parse(value.Str).IsObject() && gjson.Valid(value.Str) {
		return value.Str
	}
	return value.Raw
}

// with returns the object with one string member replaced.
func (f fields) with(name, value string) string {
	members := []string{name, quote(value)}
	for _, member := range f {
		if member.name != name {
			members = append(members, member.name, member.value.Raw)
		}
	}
	return object(members...)
}

// object spells a JSON object from names and JSON values in turn. It leaves out a member whose value is "".
func object(members ...string) string {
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

// quote spells text as a JSON string. Empty text stays empty, so that object leaves it out.
func quote(text string) string {
	if text == "" {
		return ""
	}
	return string(gjson.AppendJSONString(nil, text))
}

// printed is the reply that prints a JSON value.
func printed(value string) Reply { return Reply{Stdout: []byte(value + "\n")} }
