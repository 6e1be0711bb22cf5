package powershell

import (
	"slices"
	"strconv"
	"strings"

	"sayso/backend/analysis/command"
	"sayso/backend/analysis/powershell/syntax"
	"sayso/backend/analysis/word"
)

// value is what is known of an object or an array. The zero value is $null.
type value struct {
	items   []item
	isArray bool
	// isLoose makes the value any selection of its items, in any order.
	isLoose bool
	// fixed is how many items at the start of a loose value are certain all the same.
	fixed int
	// source is the stream that a command printed, while the value is all of that.
	source *command.Stream
}

// item is one object. One whose text is wholly unknown may be any number of objects.
type item struct {
	text  word.Word
	kind  kind
	block *block
	table *table
	// inner is set for an array or $null that is one element of another array.
	inner *value
}

type kind uint8

const (
	textKind kind = iota
	numberKind
	booleanKind
	// fileKind is a file or a folder as an object, whose text is its path.
	fileKind
	// randomKind is a name that no file has yet, such as a new GUID.
	randomKind
)

// block is a script block, with the frame of the text in which it stands.
type block struct {
	*syntax.Script
	origin frame
}

// table is a hashtable, or an object that was made of one. It never changes.
type table struct {
	keys   []word.Word
	values []value
	// size counts the items at every level, so that tables within tables cannot grow without bounds.
	size int
}

func single(it item) value {
	if it.inner != nil {
		return *it.inner
	}
	return value{items: []item{it}}
}

// asElement returns the value as a part of an array, in which it takes one place.
func (v value) asElement() value {
	const longest = 4096
	if v.isScalar() || !v.isCounted() && (!v.isArray || len(v.items) == 1) {
		return v
	}
	if text := v.text(); text.Len() <= longest && len(v.flat().items) <= longest {
		return value{items: []item{{text: text, inner: &v}}}
	}
	return derived(v)
}

// orNull makes $null one object, as it is to a pipeline and to a switch.
func (v value) orNull() value {
	if len(v.items) == 0 && !v.isArray {
		return v.asElement()
	}
	return v
}

// flat puts the items of the arrays within the value in their place, and leaves out $null.
func (v value) flat() value {
	if !slices.ContainsFunc(v.items, func(it item) bool { return it.inner != nil }) {
		return v
	}
	flat := value{isArray: true, isLoose: v.isLoose}
	for _, it := range v.items {
		inner := single(it).flat()
		flat.items, flat.isLoose = append(flat.items, inner.items...), flat.isLoose || inner.isLoose
	}
	return flat
}

func textValue(text word.Word) value { return single(item{text: text}) }

func unknown() value { return textValue(word.Unknown) }

func random() value { return single(item{text: word.Of(word.Unknown.String()), kind: randomKind}) }

func boolean(isTrue bool) value {
	if isTrue {
		return single(item{text: word.Of("True"), kind: booleanKind})
	}
	return single(item{text: word.Of("False"), kind: booleanKind})
}

func array(texts []word.Word) value {
	v := value{isArray: true}
	for _, text := range texts {
		v.items = append(v.items, item{text: text})
	}
	return v
}

// derived is a value of which only the secrets are known that it may have from its sources.
func derived(sources ...value) value {
	var texts []word.Word
	isArray := false
	for _, source := range sources {
		texts, isArray = append(texts, source.texts()...), isArray || source.isArray
	}
	return value{items: []item{{text: word.Either(texts...)}}, isArray: isArray}
}

// fromStream returns the lines that a command prints.
func fromStream(stream command.Stream) value {
	v := value{source: &stream}
	if !stream.Text.IsEmpty() {
		v.items = array(slices.Collect(stream.Text.TrimSuffix("\n").Split("\n"))).items
	}
	v.isArray = len(v.items) > 1 || stream.Text.StartsUnknown()
	return v
}

// stream returns the value as lines. Only a reader that takes each line by itself may be given a loose value's items.
func (v value) stream(takesEachLine bool) command.Stream {
	switch {
	case v.source != nil:
		return *v.source
	case len(v.items) == 0:
		return command.Stream{}
	case v.isLoose && !takesEachLine:
		return command.Stream{Text: v.text()}
	default:
		return command.Stream{Text: word.Join(v.texts(), "\n").Append("\n")}
	}
}

func (v value) texts() []word.Word {
	texts := make([]word.Word, len(v.items))
	for i, it := range v.items {
		texts[i] = it.text
	}
	return texts
}

// text is the value as it reads in a string.
func (v value) text() word.Word { return v.joined(word.Of(" ")) }

func (v value) joined(separator word.Word) word.Word {
	texts := v.texts()
	if v.isLoose && len(texts) > 0 && (len(texts) > 1 || !texts[0].IsUnknown()) {
		return word.Either(texts...)
	}
	var text word.Builder
	for i, part := range texts {
		if i > 0 {
			text.Add(separator)
		}
		text.Add(part)
	}
	return text.Word()
}

// isScalar reports whether the value is certainly one object.
func (v value) isScalar() bool { return len(v.items) == 1 && !v.isArray && !v.isLoose }

// isCounted reports whether the number and the order of the items are known.
func (v value) isCounted() bool { return !v.isLoose && v.certain() == len(v.items) }

// certain counts the items at the start, each of which is one object at just that index.
func (v value) certain() int {
	if v.isLoose {
		return v.fixed
	}
	if at := slices.IndexFunc(v.items, func(it item) bool { return it.text.IsUnknown() && it.block == nil && it.table == nil }); at >= 0 {
		return at
	}
	return len(v.items)
}

// integer returns the whole number that the value is.
func (v value) integer() (int, bool) {
	number, err := strconv.Atoi(v.text().Text())
	return number, err == nil && v.isScalar()
}

// then returns the output of two statements.
func (v value) then(more value) value {
	switch {
	case len(v.items) == 0:
		return more
	case len(more.items) == 0:
		return v
	case len(v.items)+len(more.items) > command.MaxWords:
		return derived(v, more).asArray()
	default:
		return value{items: slices.Concat(v.items, more.items), isArray: true, isLoose: v.isLoose || more.isLoose}
	}
}

func (v value) asArray() value {
	v.isArray = true
	return v
}

// loose returns any selection of the value's items.
func (v value) loose() value {
	return value{items: v.items, isArray: v.isArray, isLoose: len(v.items) > 0}
}

// some is loose, for a filter that also leaves out some of the files that a listing stands for.
func (v value) some() value {
	return v.mapItems(func(it item) item {
		if listing, rest := it.text.CutListing(); listing != nil && listing.Tree != nil && !listing.Tree.Partial {
			narrowed, tree := *listing, *listing.Tree
			tree.Partial, narrowed.Tree = true, &tree
			it.text = word.Concat(word.From(&narrowed), rest)
		}
		return it
	}).loose()
}

func (v value) mapItems(change func(item) item) value {
	changed := value{items: make([]item, len(v.items)), isArray: v.isArray, isLoose: v.isLoose}
	for i, it := range v.items {
		changed.items[i] = change(it)
	}
	return changed
}

// maxAlternatives is how many items a value may gather from different ways before it is unknown.
const maxAlternatives = 16

// merge returns one value that stands for both.
func (v value) merge(other value) value {
	if v.equal(other) {
		return v
	}
	merged := value{items: slices.Clip(v.items), isArray: v.isArray || other.isArray, isLoose: true}
	for shortest := min(v.certain(), other.certain()); merged.fixed < shortest && v.items[merged.fixed].equal(other.items[merged.fixed]); {
		merged.fixed++
	}
	for _, it := range other.items {
		if len(merged.items) <= maxAlternatives && !slices.ContainsFunc(merged.items, it.equal) {
			merged.items = append(merged.items, it)
		}
	}
	isAnything := func(it item) bool { return it.text.IsAnything() && it.block == nil && it.table == nil }
	if len(merged.items) > maxAlternatives || slices.ContainsFunc(merged.items, isAnything) {
		return derived(v, other)
	}
	return merged
}

func (v value) equal(other value) bool {
	return v.isArray == other.isArray && v.isLoose == other.isLoose && v.fixed == other.fixed && slices.EqualFunc(v.items, other.items, item.equal)
}

func (it item) equal(other item) bool {
	if it.kind != other.kind || (it.block == nil) != (other.block == nil) || (it.table == nil) != (other.table == nil) {
		return false
	}
	switch {
	case it.inner != nil || other.inner != nil:
		return it.inner == other.inner || it.inner != nil && other.inner != nil && it.text.Equal(other.text) && len(it.inner.items) == len(other.inner.items)
	case it.block != nil:
		return it.block.Script == other.block.Script
	case it.table != nil:
		return word.EqualLists(it.table.keys, other.table.keys) && slices.EqualFunc(it.table.values, other.table.values, value.equal)
	default:
		return it.text.Equal(other.text) || listTheSame(it.text, other.text)
	}
}

// listTheSame knows a listing again that a later round of a loop has made anew.
func listTheSame(a, b word.Word) bool {
	first, firstRest := a.CutListing()
	second, secondRest := b.CutListing()
	return first != nil && second != nil && first.Tree != nil && second.Tree != nil &&
		first.Tree.Key() == second.Tree.Key() && first.Tree.Partial == second.Tree.Partial &&
		first.FoldersOnly == second.FoldersOnly && word.EqualLists(first.Roots, second.Roots) && firstRest.Equal(secondRest)
}

// value returns the table as an object, whose text has the secrets of all that it holds.
func (t *table) value() value {
	whole := derived(append(slices.Clip(t.values), array(t.keys))...).text()
	for _, v := range t.values {
		for _, it := range v.items {
			if t.size++; it.table != nil {
				t.size += it.table.size
			}
		}
	}
	if t.size > command.MaxWords {
		return textValue(whole)
	}
	return single(item{text: whole, table: t})
}

func (t *table) index(key word.Word) int {
	return slices.IndexFunc(t.keys, func(own word.Word) bool { return key.IsKnown() && strings.EqualFold(own.Text(), key.Text()) })
}

// lookup returns the value of a key, which may be any where the key is not known.
func (t *table) lookup(key word.Word) value {
	if at := t.index(key); at >= 0 && word.Concat(t.keys...).IsKnown() {
		return t.values[at]
	}
	return derived(t.values...)
}

func (t *table) with(key word.Word, v value) *table {
	changed := &table{keys: slices.Clone(t.keys), values: slices.Clone(t.values)}
	if at := t.index(key); at >= 0 {
		changed.values[at] = v
	} else {
		changed.keys, changed.values = append(changed.keys, key), append(changed.values, v)
	}
	return changed
}
