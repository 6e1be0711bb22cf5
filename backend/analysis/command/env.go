package command

import (
	"iter"
	"slices"
	"strings"

	"sayso/backend/analysis/word"
)

// Env holds the variables that the call has set or unset. It never changes: each method returns another.
//
// A script such as configure sets thousands. They are spread over buckets, so that a
// change copies one bucket, and two Envs are compared only where they share none.
type Env struct {
	buckets *[bucketCount]bucket
	count   int
}

const bucketCount = 16

// bucket is sorted by name.
type bucket []*namedVariable

type namedVariable struct {
	name string
	Variable
}

// Variable is the state of one variable.
type Variable struct {
	// Values has one entry, or one for each element of an array. It is empty for a variable that was unset.
	Values   []word.Word
	Exported bool
	Shape    Shape
}

// Shape is the type of a variable, where a shell gives that a meaning.
type Shape uint8

// The shapes.
const (
	Scalar Shape = iota
	Array
	// Unfollowed is a type that changes what is assigned, such as a number or a table.
	Unfollowed
)

func (v Variable) equal(other Variable) bool {
	return v.Exported == other.Exported && v.Shape == other.Shape && word.EqualLists(v.Values, other.Values)
}

func bucketOf(name string) int {
	sum := 0
	for i := range len(name) {
		sum += int(name[i])
	}
	return sum % bucketCount
}

func (e Env) bucket(index int) bucket {
	if e.buckets == nil {
		return nil
	}
	return e.buckets[index]
}

func (e Env) withBucket(index int, changed bucket) Env {
	var buckets [bucketCount]bucket
	if e.buckets != nil {
		buckets = *e.buckets
	}
	count := e.count + len(changed) - len(buckets[index])
	buckets[index] = changed
	return Env{&buckets, count}
}

func (b bucket) search(name string) (at int, found bool) {
	return slices.BinarySearchFunc(b, name, func(v *namedVariable, name string) int { return strings.Compare(v.name, name) })
}

func (b bucket) equal(other bucket) bool {
	if len(b) > 0 && len(b) == len(other) && &b[0] == &other[0] {
		return true
	}
	return slices.EqualFunc(b, other, func(v, w *namedVariable) bool { return v == w || v.name == w.name && v.equal(w.Variable) })
}

// Len counts the variables.
func (e Env) Len() int { return e.count }

// Lookup returns a variable, and whether the call has set or unset it.
func (e Env) Lookup(name string) (Variable, bool) {
	b := e.bucket(bucketOf(name))
	if at, found := b.search(name); found {
		return b[at].Variable, true
	}
	return Variable{}, false
}

// Assigned returns the value that the call has given a variable, or the empty word.
func (e Env) Assigned(name string) word.Word {
	if v, _ := e.Lookup(name); len(v.Values) > 0 {
		return v.Values[0]
	}
	return word.Word{}
}

// All yields each variable that the call has set, with its value, in no order.
func (e Env) All() iter.Seq2[string, word.Word] {
	return func(yield func(string, word.Word) bool) {
		for index := range bucketCount {
			for _, v := range e.bucket(index) {
				if len(v.Values) > 0 && !yield(v.name, v.Values[0]) {
					return
				}
			}
		}
	}
}

// With sets a variable.
func (e Env) With(name string, v Variable) Env {
	index := bucketOf(name)
	b := e.bucket(index)
	at, found := b.search(name)
	after := b[at:]
	if found {
		after = b[at+1:]
	}
	return e.withBucket(index, slices.Concat(b[:at], bucket{{name, v}}, after))
}

// Export sets a variable that children inherit.
func (e Env) Export(name string, value word.Word) Env {
	return e.With(name, Variable{Values: []word.Word{value}, Exported: true})
}

// Without forgets what the call has done to a variable.
func (e Env) Without(name string) Env {
	index := bucketOf(name)
	b := e.bucket(index)
	if at, found := b.search(name); found {
		return e.withBucket(index, slices.Concat(b[:at], b[at+1:]))
	}
	return e
}

// Inherited returns the variables that a child gets.
func (e Env) Inherited() Env {
	isLocal := func(v *namedVariable) bool { return !v.Exported }
	for index := range bucketCount {
		if b := e.bucket(index); slices.ContainsFunc(b, isLocal) {
			e = e.withBucket(index, slices.DeleteFunc(slices.Clone(b), isLocal))
		}
	}
	return e
}

// Equal reports whether both hold the same.
func (e Env) Equal(other Env) bool {
	if e.buckets == other.buckets || e.count != other.count {
		return e.count == other.count
	}
	for index := range bucketCount {
		if !e.bucket(index).equal(other.bucket(index)) {
			return false
		}
	}
	return true
}

// Merge returns one Env that stands for both: what differs becomes unknown.
func (e Env) Merge(other Env) Env {
	for index := range bucketCount {
		if ours, theirs := e.bucket(index), other.bucket(index); !ours.equal(theirs) {
			e = e.withBucket(index, ours.merge(theirs))
		}
	}
	return e
}

func (b bucket) merge(other bucket) bucket {
	merged := make(bucket, 0, max(len(b), len(other)))
	for len(b)+len(other) > 0 {
		switch {
		case len(other) == 0 || len(b) > 0 && b[0].name < other[0].name:
			merged, b = append(merged, b[0].merge(Variable{})), b[1:]
		case len(b) == 0 || other[0].name < b[0].name:
			merged, other = append(merged, other[0].merge(Variable{})), other[1:]
		default:
			merged, b, other = append(merged, b[0].merge(other[0].Variable)), b[1:], other[1:]
		}
	}
	return merged
}

func (v *namedVariable) merge(other Variable) *namedVariable {
	if v.equal(other) {
		return v
	}
	either := v.Variable
	either.Values = []word.Word{word.Either(slices.Concat(v.Values, other.Values)...)}
	if v.equal(either) {
		return v
	}
	return &namedVariable{v.name, either}
}
