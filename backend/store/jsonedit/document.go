// Package jsonedit changes single values in another program's JSON file. All
// else stays as it was: order, indentation, line endings and comments.
package jsonedit

import (
	"bytes"
	"encoding/json"
	"errors"
	"fmt"
	"reflect"
	"slices"
	"strconv"
	"strings"

	"github.com/tailscale/hujson"
	"github.com/tidwall/gjson"

	"sayso/backend/store"
)

// Document is a JSON object with its exact text. A path into it is a list of
// member names and of array indexes in decimal.
type Document struct {
	file string
	text string
	root hujson.Value
}

// Parse reads the content of a file, which may have comments and trailing
// commas. Blank content is an empty object. Errors name the file and the line.
func Parse(file string, content []byte) (*Document, error) {
	text, err := store.Text(content)
	if err != nil {
		return nil, &store.FileError{Path: file, Err: err}
	}
	if len(bytes.TrimSpace(text)) == 0 {
		text = []byte("{}\n")
	}
	d := &Document{file: file}
	if err := d.load(string(text)); err != nil {
		return nil, err
	}
	if d.root.Value.Kind() != '{' {
		return nil, d.errorAt(&d.root, "the file must hold a JSON object")
	}
	return d, nil
}

// ParseStrict is Parse for a program that reads neither comments nor trailing commas.
func ParseStrict(file string, content []byte) (*Document, error) {
	d, err := Parse(file, content)
	if err != nil {
		return nil, err
	}
	if syntax, ok := errors.AsType[*json.SyntaxError](json.Unmarshal(d.Bytes(), new(json.RawMessage))); ok {
		return nil, &store.FileError{Path: file, Line: store.LineAt(d.Bytes(), int(syntax.Offset)-1), Err: syntax}
	}
	return d, nil
}

func (d *Document) load(text string) error {
	// The parser wants a line break after a comment on the last line.
	root, err := hujson.Parse([]byte(text + "\n"))
	if err != nil {
		located := &store.FileError{Path: d.file, Err: err}
		if _, scanErr := fmt.Sscanf(err.Error(), "hujson: line %d", &located.Line); scanErr == nil {
			located.Line, located.Err = min(located.Line, store.LineAt([]byte(text), len(text)-1)), errors.Unwrap(err)
		}
		return located
	}
	d.text, d.root = text, root
	return nil
}

// Bytes returns the text as UTF-8, without a byte order mark.
func (d *Document) Bytes() []byte { return []byte(d.text) }

// Get returns the value at a path, which may not exist.
func (d *Document) Get(path ...string) gjson.Result {
	value, found := d.find(path)
	if found < len(path) {
		return gjson.Result{}
	}
	standard := value.Clone()
	standard.Minimize()
	return gjson.ParseBytes(standard.Pack())
}

// Equal reports whether the value at a path is value, whatever its order and spacing.
func (d *Document) Equal(value any, path ...string) bool {
	text, err := json.Marshal(value)
	found := d.Get(path...)
	return err == nil && found.Exists() && reflect.DeepEqual(found.Value(), gjson.ParseBytes(text).Value())
}

// find returns the deepest value on a path, and how many of the path's steps lead to it.
func (d *Document) find(path []string) (*hujson.Value, int) {
	value := &d.root
	for depth, step := range path {
		all := items(value)
		at := indexOf(all, step)
		if at < 0 {
			return value, depth
		}
		value = all[at].value
	}
	return value, len(path)
}

// item is a member of an object or an element of an array.
type item struct {
	step string
	// first is a member's name, or an element itself.
	first, value *hujson.Value
}

func items(container *hujson.Value) []item {
	var all []item
	switch container := container.Value.(type) {
	case *hujson.Object:
		for i := range container.Members {
			member := &container.Members[i]
			name, _ := member.Name.Value.(hujson.Literal)
			all = append(all, item{name.String(), &member.Name, &member.Value})
		}
	case *hujson.Array:
		for i := range container.Elements {
			all = append(all, item{strconv.Itoa(i), &container.Elements[i], &container.Elements[i]})
		}
	}
	return all
}

// indexOf finds the last item of a name, which is the one that JavaScript keeps.
func indexOf(all []item, step string) int {
	for i, item := range slices.Backward(all) {
		if item.step == step {
			return i
		}
	}
	return -1
}

func (d *Document) errorAt(value *hujson.Value, message string) error {
	return &store.FileError{Path: d.file, Line: store.LineAt(d.Bytes(), value.StartOffset), Err: errors.New(message)}
}

func (d *Document) wrongKind(value *hujson.Value, path []string, kind string) error {
	return d.errorAt(value, fmt.Sprintf("%q must be a JSON %s", strings.Join(path, "."), kind))
}
