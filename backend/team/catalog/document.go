package catalog

import (
	"errors"
	"fmt"
	"regexp"
	"slices"
	"strconv"
	"strings"

	"go.yaml.in/yaml/v3"

	"sayso/backend/store"
)

const (
	formatVersion = 1
	fence         = "---"
	quoteHint     = "put single quotes around a value that holds ': ' or ' #', or starts with one of * [ { ! & @ % `"
)

// Document is a Markdown file with front matter. Its getters note what is wrong
// with a field and carry on, so that Err can name every fault at once.
type Document struct {
	Name   string
	Origin Origin
	Path   string
	Body   string

	// fields alternates keys and values.
	fields *yaml.Node
	lines  []string
	faults []error
}

// Item is one value of a field.
type Item struct {
	Text string
	Line int
}

// New returns a document with no fields.
func New(body string) *Document {
	return &Document{Body: body, fields: &yaml.Node{Kind: yaml.MappingNode}}
}

// Parse reads the content of the file at path.
func Parse(path string, data []byte) (*Document, error) {
	data, err := store.Text(data)
	if err != nil {
		return nil, &store.FileError{Path: path, Err: err}
	}
	text := strings.NewReplacer("\r\n", "\n", "\r", "\n").Replace(string(data))
	lines := strings.Split(text, "\n")
	d := New(strings.TrimSpace(text))
	d.Path, d.lines = path, lines
	first := slices.IndexFunc(lines, func(line string) bool { return strings.TrimSpace(line) != "" })
	if first < 0 {
		return nil, d.At(0, errors.New("the file is empty: write it, or delete it"))
	}
	if strings.TrimSpace(lines[first]) != fence {
		return d, d.refuseStrayFields()
	}
	length := slices.IndexFunc(lines[first+1:], func(line string) bool { return strings.TrimRight(line, " \t") == fence })
	if length < 0 {
		return nil, d.At(first+1, errors.New("the front matter is never closed: end it with a line of ---"))
	}
	last := first + 1 + length
	d.Body = strings.TrimSpace(strings.Join(lines[last+1:], "\n"))
	// Blank lines in place of the fence keep YAML's line numbers those of the file.
	return d, d.parseFields(strings.Repeat("\n", first+1) + strings.Join(lines[first+1:last], "\n"))
}

var (
	strayField = regexp.MustCompile(`(?i)^(extends|permission_denies|allowed_tools|deny_deps|deny_patterns|require_tests_for)\s*:|^rules\s*:\s*\S+$`)
	yamlError  = regexp.MustCompile(`^yaml: (?:line (\d+): )?`)
)

// refuseStrayFields keeps rules that lack their fence from passing as prose.
func (d *Document) refuseStrayFields() error {
	if i := slices.IndexFunc(d.lines, strayField.MatchString); i >= 0 {
		return d.At(i+1, errors.New("this field is outside the front matter: start the file with a line of ---, and end the fields with another"))
	}
	return nil
}

func (d *Document) parseFields(header string) error {
	var root yaml.Node
	if err := yaml.Unmarshal([]byte(header), &root); err != nil {
		line := 0
		if found := yamlError.FindStringSubmatch(err.Error()); found != nil {
			line, _ = strconv.Atoi(found[1]) // YAML knows no line for some faults
		}
		return d.At(line, fmt.Errorf("the front matter is not YAML (%s): indent with spaces, and %s", yamlError.ReplaceAllString(err.Error(), ""), quoteHint))
	}
	if len(root.Content) == 0 {
		return nil
	}
	if d.fields = root.Content[0]; d.fields.Kind != yaml.MappingNode {
		return d.At(d.fields.Line, errors.New("the front matter must be lines of the form key: value"))
	}
	for pair := range slices.Chunk(d.fields.Content, 2) {
		key := pair[0]
		key.Value = strings.ReplaceAll(strings.ToLower(key.Value), "-", "_")
		if d.field(key.Value) != pair[1] {
			return d.At(key.Line, fmt.Errorf("%s is given twice: join the two", key.Value))
		}
	}
	if version := d.Text("version"); version.Text != "" {
		number, err := strconv.Atoi(version.Text)
		if err != nil {
			return d.At(version.Line, fmt.Errorf("version is the number of the file's format: use %d", formatVersion))
		}
		return d.At(version.Line, store.CheckVersion(number, formatVersion))
	}
	return nil
}

func (d *Document) field(key string) *yaml.Node {
	for pair := range slices.Chunk(d.fields.Content, 2) {
		if pair[0].Value == key {
			return pair[1]
		}
	}
	return nil
}

// At gives an error its place in the file. Nil stays nil.
func (d *Document) At(line int, err error) error {
	if err == nil {
		return nil
	}
	return &store.FileError{Path: d.Path, Line: line, Err: err}
}

// Fail notes a fault, if err is one.
func (d *Document) Fail(line int, err error) { d.faults = append(d.faults, d.At(line, err)) }

// Err joins the faults noted so far.
func (d *Document) Err() error { return errors.Join(d.faults...) }

// Expect notes each key but these, since a misspelled one would silently drop a rule.
func (d *Document) Expect(keys ...string) {
	for pair := range slices.Chunk(d.fields.Content, 2) {
		if key := pair[0]; key.Value != "version" && !slices.Contains(keys, key.Value) {
			d.Fail(key.Line, fmt.Errorf("unknown key %q: use %s", key.Value, strings.Join(keys, ", ")))
		}
	}
}

// Text returns a field that has one value.
func (d *Document) Text(key string) Item {
	switch items := d.Items(key); len(items) {
	case 0:
		return Item{}
	case 1:
		return items[0]
	default:
		d.Fail(items[1].Line, fmt.Errorf("%s takes one value, not a list", key))
		return Item{}
	}
}

// Items returns a field that has one value or a list. It is nil for a field
// that is missing or blank, and empty for an empty list.
func (d *Document) Items(key string) []Item {
	field := d.field(key)
	if field == nil || isBlank(field) {
		return nil
	}
	items := []Item{}
	for _, node := range elements(field) {
		switch {
		// YAML reads "!important" as a tag and "&x" as an anchor, and would drop them.
		case node.Kind != yaml.ScalarNode || node.Style&yaml.TaggedStyle != 0 || node.Anchor != "":
			d.Fail(node.Line, fmt.Errorf("%s takes plain text: %s", key, quoteHint))
		case !isBlank(node):
			items = append(items, Item{strings.TrimRight(node.Value, "\n"), node.Line})
		case node.Line <= len(d.lines) && strings.Contains(d.lines[node.Line-1], "#"):
			d.Fail(node.Line, fmt.Errorf("a comment stands in place of an item of %s: %s", key, quoteHint))
		}
	}
	return items
}

func isBlank(node *yaml.Node) bool {
	return node.Kind == yaml.ScalarNode && node.Value == "" && node.Anchor == "" && node.Style&yaml.TaggedStyle == 0
}

func elements(field *yaml.Node) []*yaml.Node {
	if field.Kind == yaml.SequenceNode {
		return field.Content
	}
	return []*yaml.Node{field}
}

// Names is Items for a field that people also write as "a, b" on one line.
func (d *Document) Names(key string) []Item {
	items := d.Items(key)
	if len(items) != 1 || d.field(key).Kind == yaml.SequenceNode {
		return items
	}
	var names []Item
	for _, name := range splitNames(items[0].Text) {
		names = append(names, Item{name, items[0].Line})
	}
	return names
}

// splitNames splits at the commas and line breaks that no brackets enclose.
func splitNames(text string) []string {
	var names []string
	depth, start := 0, 0
	for i, r := range text + "," {
		switch {
		case strings.ContainsRune("([{", r):
			depth++
		case strings.ContainsRune(")]}", r):
			depth--
		case (r == ',' || r == '\n') && depth <= 0 || i == len(text):
			if name := strings.TrimSpace(text[start:i]); name != "" {
				names = append(names, name)
			}
			start = i + 1
		}
	}
	return names
}

// Texts returns the items without their lines.
func Texts(items []Item) []string {
	texts := make([]string, len(items))
	for i, item := range items {
		texts[i] = item.Text
	}
	return texts
}

// Set gives a field a string or a list of strings. An empty value changes nothing.
func Set[T string | []string](d *Document, key string, value T) {
	if len(value) == 0 {
		return
	}
	node := d.field(key)
	if node == nil {
		node = &yaml.Node{}
		d.fields.Content = append(d.fields.Content, &yaml.Node{Kind: yaml.ScalarNode, Value: key}, node)
	}
	earlier := node.Content
	d.Fail(0, node.Encode(value))
	// An item that stays keeps its comments.
	for i, item := range earlier[:min(len(earlier), len(node.Content))] {
		if item.Value == node.Content[i].Value {
			node.Content[i] = item
		}
	}
}

// Bytes spells the document as a file.
func (d *Document) Bytes() ([]byte, error) {
	var header strings.Builder
	encoder := yaml.NewEncoder(&header)
	encoder.SetIndent(2)
	err := errors.Join(encoder.Encode(d.fields), encoder.Close(), d.Err())
	return []byte(strings.TrimSpace(fence+"\n"+header.String()+fence+"\n"+d.Body) + "\n"), err
}
