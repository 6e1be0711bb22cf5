package inline

import (
	"cmp"
	"slices"
	"strings"

	"sayso/backend/action"
	"sayso/backend/text/words"
)

// value is what an expression is known to be.
type value struct {
	// text is a string or a path, with Holes.
	text string
	// items are set for a list or an object.
	items  []value
	isList bool
	// name is the chain of names and calls that led to the value, as in "os.path" or "boto3.client.delete_bucket".
	name string
	// key is the name before the value, as in shell=True or {recursive: true}.
	key string
	// client is set for a library's client, and for what is taken from one, such as a connection's cursor.
	client *client
	// taint is nil for most values.
	taint *taint
	// unfiltered is the change of a whole table that the value stands for, until a call such as where() narrows it.
	unfiltered *finding
}

// taint is where a value's content comes from, where that matters.
type taint struct {
	files []string
	// fetched is set for text that was downloaded or decoded.
	fetched bool
	// vault is the call that took the value from a store of secrets.
	vault string
}

const (
	// maxValue bounds the bytes of a text and the items of a list. What is larger becomes unknown.
	maxValue = 1 << 20
	// maxNested bounds the walk through a value, whose parts can be shared and so stand for endlessly many.
	maxNested = 4096
)

var unknown = value{text: action.Hole}

func textValue(text string) value { return value{text: text} }

func list(items ...value) value { return value{text: action.Hole, items: items, isList: true} }

// size is roughly how many bytes it takes to go through the value.
func (v value) size() int { return len(v.text) + 16*len(v.items) }

func (v value) isMissing() bool { return v.text == "" && v.name == "" }

func (v value) isObject() bool { return !v.isList && v.items != nil }

// isPath tells a Path whose method is called from a module whose function is.
func (v value) isPath() bool { return v.name == "" && v.text != "" && v.text != action.Hole }

func (v value) isTrue() bool { return strings.EqualFold(v.name, "true") }

func (v value) withKey(key string) value {
	v.key = key
	return v
}

// entry returns the entry of an object that has one of the keys, in any letter case.
func (v value) entry(keys words.Set) value {
	for _, item := range v.items {
		if item.key != "" && keys.Has(strings.ToLower(item.key)) {
			return item
		}
	}
	return value{}
}

// walk visits a value and those in it.
func (v value) walk(visit func(value)) {
	queue := []value{v}
	for i := 0; i < len(queue); i++ {
		visit(queue[i])
		queue = append(queue, queue[i].items[:min(len(queue[i].items), maxNested-len(queue))]...)
	}
}

// taintOf merges the taints of values and of those in them.
func taintOf(values ...value) *taint {
	var merged *taint
	list(values...).walk(func(v value) { merged = merged.with(v.taint) })
	return merged
}

func (t *taint) with(other *taint) *taint {
	if t == nil || other == nil || t == other {
		return cmp.Or(t, other)
	}
	files := slices.Concat(t.files, other.files)
	slices.Sort(files)
	return &taint{slices.Compact(files), t.fetched || other.fetched, cmp.Or(t.vault, other.vault)}
}

func filesIn(values ...value) []string {
	if t := taintOf(values...); t != nil {
		return t.files
	}
	return nil
}

// serialized returns a string as it is, and a list or an object as JSON.
func (v value) serialized() string {
	if v.items == nil {
		return v.text
	}
	var json strings.Builder
	v.writeJSON(&json)
	return json.String()
}

// writeJSON differs from encoding/json in that it leaves Holes as they are.
func (v value) writeJSON(json *strings.Builder) {
	switch {
	case json.Len() > maxValue/16:
		json.WriteString(`"` + action.Hole + `"`)
	case v.isTrue() || strings.EqualFold(v.name, "false") || v.name != "" && strings.Trim(v.name, "0123456789") == "":
		json.WriteString(strings.ToLower(v.name))
	case v.items == nil:
		json.WriteString(quoted(v.text))
	default:
		brackets := "{}"
		if v.isList {
			brackets = "[]"
		}
		json.WriteByte(brackets[0])
		for i, item := range v.items {
			if i > 0 {
				json.WriteByte(',')
			}
			if !v.isList {
				json.WriteString(quoted(item.key) + ":")
			}
			if item.writeJSON(json); json.Len() > maxValue/16 {
				break
			}
		}
		json.WriteByte(brackets[1])
	}
}

func quoted(text string) string {
	for _, escape := range [...][2]string{{`\`, `\\`}, {`"`, `\"`}, {"\n", `\n`}, {"\r", `\r`}, {"\t", `\t`}} {
		text = strings.ReplaceAll(text, escape[0], escape[1])
	}
	return `"` + text + `"`
}

// texts returns the text of each value that has no key. A list among them is one that was spread.
func texts(values []value) []string {
	var found []string
	for _, v := range values {
		switch {
		case v.key != "":
		case v.isList && len(v.items) > 0 && len(found)+len(v.items) < maxValue:
			for _, item := range v.items {
				found = append(found, item.text)
			}
		default:
			found = append(found, v.text)
		}
	}
	return found
}

func joinTexts(parts []string, separator string) string {
	length := 0
	for _, part := range parts {
		if length += len(part) + len(separator); length > maxValue {
			return action.Hole
		}
	}
	return strings.Join(parts, separator)
}

func joinPath(folder, name string) string {
	if strings.HasPrefix(name, "/") || folder == "" {
		return name
	}
	return strings.TrimSuffix(folder, "/") + "/" + name
}

// cutLast splits a dotted name before its last part.
func cutLast(dotted string) (owner, last string) {
	at := strings.LastIndexByte(dotted, '.')
	return dotted[:max(0, at)], dotted[at+1:]
}

// endsWith reports whether a dotted name ends in the parts of another.
func endsWith(dotted, end string) bool {
	before, found := strings.CutSuffix(dotted, end)
	return found && (before == "" || strings.HasSuffix(before, "."))
}

// hasPart reports whether one of the parts of a dotted name is in the set.
func hasPart(dotted string, parts words.Set) bool {
	return slices.ContainsFunc(strings.Split(dotted, "."), parts.Has)
}

func isCapitalised(name string) bool { return name != "" && name[0] >= 'A' && name[0] <= 'Z' }
