package jsonedit

import (
	"cmp"
	"encoding/json"
	"slices"
	"strings"

	"github.com/tailscale/hujson"
)

const space = " \t\r\n"

// Set puts value at a path, and creates the objects that lead to it. An equal value stays as it is written.
func (d *Document) Set(value any, path ...string) error {
	if d.Equal(value, path...) {
		return nil
	}
	deepest, found := d.find(path)
	if found == len(path) {
		text, err := d.render(value, d.indentAt(deepest.StartOffset), d.unit() == "")
		if err != nil {
			return err
		}
		return d.load(d.text[:deepest.StartOffset] + text + d.text[deepest.EndOffset:])
	}
	if deepest.Value.Kind() != '{' {
		return d.wrongKind(deepest, path[:found], "object")
	}
	for _, name := range slices.Backward(path[found+1:]) {
		value = map[string]any{name: value}
	}
	return d.insert(deepest, hujson.String(path[found]), value)
}

// Append adds value to the end of the array at a path, and creates the array if it is missing.
func (d *Document) Append(value any, path ...string) error {
	array, found := d.find(path)
	if found < len(path) {
		return d.Set([]any{value}, path...)
	}
	if array.Value.Kind() != '[' {
		return d.wrongKind(array, path, "array")
	}
	return d.insert(array, nil, value)
}

// insert adds a last item, laid out as the one before it. An array's has no name.
func (d *Document) insert(container *hujson.Value, name hujson.Literal, value any) error {
	all, closing := items(container), container.EndOffset-1
	at := len(strings.TrimRight(d.text[:closing], space))
	before, after := d.text[:at], d.text[at:]
	indent := d.indentAt(container.StartOffset) + d.unit()
	inline := d.unit() == "" || len(all) > 0 && !strings.Contains(d.text[container.StartOffset:closing], "\n")
	if len(all) > 0 {
		last := all[len(all)-1]
		if strings.Contains(string(last.first.BeforeExtra), "\n") {
			indent = d.indentAt(last.first.StartOffset)
		}
		if end := last.value.EndOffset; last.value.AfterExtra == nil {
			before = before[:end] + "," + before[end:]
		} else {
			after = "," + after
		}
	} else if !inline {
		after = d.newline() + d.indentAt(container.StartOffset) + d.text[closing:]
	}
	text, err := d.render(value, indent, inline)
	if err != nil {
		return err
	}
	gap := strings.Repeat(" ", min(len(d.unit()), 1))
	if name != nil {
		text = string(name) + ":" + gap + text
	}
	if !inline {
		gap = d.newline() + indent
	}
	return d.load(before + gap + text + after)
}

// Remove takes away the value at a path, if there is one. Comments stay.
func (d *Document) Remove(path ...string) error {
	if _, found := d.find(path); found < len(path) || len(path) == 0 {
		return nil
	}
	container, _ := d.find(path[:len(path)-1])
	all := items(container)
	at := indexOf(all, path[len(path)-1])
	gone := all[at]
	before, after := d.text[:gone.first.StartOffset], d.text[gone.value.EndOffset:]
	if at < len(all)-1 || gone.value.AfterExtra != nil {
		after = string(gone.value.AfterExtra) + after[len(gone.value.AfterExtra)+1:]
	} else if at > 0 {
		comma := gone.first.StartOffset - len(gone.first.BeforeExtra) - 1
		before = before[:comma] + before[comma+1:]
	}
	closing := strings.TrimLeft(after, space)
	switch {
	case len(all) == 1 && gone.first.BeforeExtra.IsStandard() && strings.ContainsAny(closing[:1], "]}"):
		before, after = strings.TrimRight(before, space), closing
	case strings.ContainsAny(after[:1], "\r\n") || at > 0 && gone.first.BeforeExtra.IsStandard():
		before = strings.TrimRight(before, space)
	default:
		after = strings.TrimLeft(after, " ")
	}
	return d.load(before + after)
}

// Prune is Remove that also takes away the objects and arrays that it leaves empty.
func (d *Document) Prune(path ...string) error {
	for ; len(path) > 0 && d.Get(path...).Exists(); path = path[:len(path)-1] {
		if err := d.Remove(path...); err != nil {
			return err
		}
		if container, _ := d.find(path[:len(path)-1]); len(items(container)) > 0 || !container.IsStandard() {
			break
		}
	}
	return nil
}

func (d *Document) render(value any, indent string, inline bool) (string, error) {
	var text strings.Builder
	encoder := json.NewEncoder(&text)
	encoder.SetEscapeHTML(false)
	if !inline {
		encoder.SetIndent(indent, d.unit())
	}
	err := encoder.Encode(value)
	return strings.ReplaceAll(strings.TrimSpace(text.String()), "\n", d.newline()), err
}

// unit is one level of the file's indentation, or "" for a file on one line.
func (d *Document) unit() string {
	all := items(&d.root)
	if len(all) == 0 {
		return "  "
	}
	if !strings.Contains(d.text[d.root.StartOffset:d.root.EndOffset], "\n") {
		return ""
	}
	return cmp.Or(d.indentAt(all[0].first.StartOffset), "  ")
}

// indentAt returns the indentation of the line that holds an offset.
func (d *Document) indentAt(offset int) string {
	line := d.text[strings.LastIndexByte(d.text[:offset], '\n')+1:]
	return line[:len(line)-len(strings.TrimLeft(line, " \t"))]
}

func (d *Document) newline() string {
	if strings.Contains(d.text, "\r\n") {
		return "\r\n"
	}
	return "\n"
}
