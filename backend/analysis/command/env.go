package command

import (
	"iter"
	"maps"
	"slices"

	"sayso/backend/analysis/word"
)

// Env holds the variables that the call has set or unset. It never changes: each method returns another.
type Env struct{ variables map[string]Variable }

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

// Len counts the variables.
func (e Env) Len() int { return len(e.variables) }

// Lookup returns a variable, and whether the call has set or unset it.
func (e Env) Lookup(name string) (Variable, bool) {
	v, found := e.variables[name]
	return v, found
}

// Assigned returns the value that the call has given a variable, or the empty word.
func (e Env) Assigned(name string) word.Word {
	if values := e.variables[name].Values; len(values) > 0 {
		return values[0]
	}
	return word.Word{}
}

// All yields each variable that the call has set, with its value, in no order.
func (e Env) All() iter.Seq2[string, word.Word] {
	return func(yield func(string, word.Word) bool) {
		for name, v := range e.variables {
			if len(v.Values) > 0 && !yield(name, v.Values[0]) {
				return
			}
		}
	}
}

// With sets a variable.
func (e Env) With(name string, v Variable) Env {
	variables := make(map[string]Variable, len(e.variables)+1)
	maps.Copy(variables, e.variables)
	variables[name] = v
	return Env{variables}
}

// Export sets a variable that children inherit.
func (e Env) Export(name string, value word.Word) Env {
	return e.With(name, Variable{Values: []word.Word{value}, Exported: true})
}

// Without forgets what the call has done to a variable.
func (e Env) Without(name string) Env {
	variables := maps.Clone(e.variables)
	delete(variables, name)
	return Env{variables}
}

// Inherited returns the variables that a child gets.
func (e Env) Inherited() Env {
	variables := maps.Clone(e.variables)
	maps.DeleteFunc(variables, func(_ string, v Variable) bool { return !v.Exported })
	return Env{variables}
}

// Equal reports whether both hold the same.
func (e Env) Equal(other Env) bool {
	return maps.EqualFunc(e.variables, other.variables, Variable.equal)
}

// Merge returns one Env that stands for both: what differs becomes unknown.
func (e Env) Merge(other Env) Env {
	merged := map[string]Variable{}
	for _, side := range []Env{other, e} {
		for name, v := range side.variables {
			if !e.variables[name].equal(other.variables[name]) {
				v.Values = []word.Word{word.Either(slices.Concat(e.variables[name].Values, other.variables[name].Values)...)}
			}
			merged[name] = v
		}
	}
	return Env{merged}
}
