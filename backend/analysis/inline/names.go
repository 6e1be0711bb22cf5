package inline

import (
	"cmp"
	"slices"
	"strconv"
	"strings"

	"sayso/backend/action"
	"sayso/backend/analysis/inline/syntax"
)

// What names, members and indexes stand for, and how they get their values.

// scope holds the variables of the program or of one function.
type scope struct {
	outer     *scope
	variables map[string]variable
	// uncalled are the functions that were defined here, to be followed at the end if no call has named them.
	uncalled []*function
	// result is what the function returns.
	result value
}

type variable struct {
	value
	// branches is the evaluator's count when the variable was assigned.
	branches int
}

// find returns the scope that holds a variable, or nil.
func (s *scope) find(name string) *scope {
	for ; s != nil; s = s.outer {
		if _, holds := s.variables[name]; holds {
			return s
		}
	}
	return nil
}

func (s *scope) global() *scope {
	for s.outer != nil {
		s = s.outer
	}
	return s
}

func (e *evaluator) lookUp(name string) value {
	if holder := e.scope.find(name); holder != nil {
		return holder.variables[name].value
	}
	return e.named(name)
}

// named returns the value of a name that the program has not assigned.
func (e *evaluator) named(dotted string) value {
	const longest = 512 // the end of a chain of calls says what it does
	dotted = dotted[max(0, len(dotted)-longest):]
	found := value{text: action.Hole, name: dotted, client: e.library(dotted)}
	switch {
	case e.language.environments.Has(dotted):
		found.text = e.Environ()
	case e.language.arguments.Has(dotted) && e.spend(len(e.Args())/bytesPerStep):
		found.isList, found.items = true, slices.Repeat([]value{unknown}, e.language.firstArgument)
		for _, argument := range e.Args() {
			found.items = append(found.items, textValue(argument))
		}
	}
	return found
}

// module is the value of an import.
func (e *evaluator) module(name string) value {
	switch {
	case name == "dotenv/config":
		e.LoadEnv(".env")
	case strings.HasSuffix(name, ".json"):
		e.note(Reads, name)
	}
	name = strings.TrimPrefix(strings.TrimPrefix(name, "node:"), "npm:")
	return e.named(strings.TrimSuffix(strings.TrimSuffix(name, "/promises"), "/promise"))
}

// spelling returns the dotted name that a node spells, such as "self.db", or "".
func spelling(n *syntax.Node) string {
	switch {
	case n.Kind == syntax.Name:
		return n.Text
	case n.Kind == syntax.Member && n.Children[0].Kind == syntax.Name:
		return n.Children[0].Text + "." + n.Text
	default:
		return ""
	}
}

func (e *evaluator) evaluateMember(n *syntax.Node) (owner, member value) {
	owner = e.evaluate(n.Children[0])
	if field, isSet := e.scope.global().variables[spelling(n)]; isSet {
		return owner, field.value
	}
	return owner, e.member(owner, n.Text)
}

func (e *evaluator) member(of value, name string) value {
	if name == "parent" && action.Known(of.text) {
		return textValue(of.text + "/..")
	}
	if name == "default" && of.name != "" {
		return of // a module's default export goes by the module's name
	}
	if !e.spend(len(of.items) / bytesPerStep) {
		return unknown
	}
	if at := slices.IndexFunc(of.items, func(item value) bool { return item.key == name }); at >= 0 && name != "" {
		return of.items[at].withKey("")
	}
	found := e.named(of.name + "." + name)
	if e.language.environments.Has(of.name) {
		found.text = e.variable(name)
	}
	found.client, found.taint, found.unfiltered = cmp.Or(found.client, of.client), of.taint, of.unfiltered
	return found
}

// variable returns the text of a variable of the environment, whose name a loop may give.
func (e *evaluator) variable(name string) string {
	if name == syntax.EveryKey {
		return e.Environ()
	}
	names := e.optionsOf(name)
	if names == nil {
		return e.Getenv(name)
	}
	values := make([]value, len(names))
	for i, option := range names {
		values[i] = textValue(e.Getenv(option.text))
	}
	return e.anyOf(list(values...)).text
}

// index reads a["b"] as a.b.
func (e *evaluator) index(of, key value) value {
	if n, err := strconv.Atoi(key.name); err == nil && of.isList && n >= 0 && n < len(of.items) {
		return of.items[n]
	}
	found := e.member(of, keyText(key))
	if found.client.is(serviceClient) {
		found.client = nil // a part of an answer
	}
	return found
}

// keyText takes a name with no value for itself, as Perl does in $ENV{HOME}.
func keyText(key value) string {
	if key.text == action.Hole {
		return key.name
	}
	return key.text
}

// bind assigns a value to a target, taking it apart where the target has several names.
func (e *evaluator) bind(target *syntax.Node, assigned value) {
	switch target.Kind {
	case syntax.Name:
		e.assign(target.Text, assigned)
	case syntax.Member:
		e.setEntry(target.Children[0], target.Text, assigned)
		// A field is shared by all the methods of its object.
		if field := spelling(target); field != "" {
			e.scope.global().variables[field] = variable{assigned.withKey(""), e.branches}
		}
	case syntax.Index:
		e.setEntry(target.Children[0], keyText(e.evaluate(target.Children[1])), assigned)
	case syntax.Object:
		for _, part := range target.Children {
			e.bind(part, e.imported(assigned, cmp.Or(part.Key, part.Text)))
		}
	case syntax.List:
		for i, part := range target.Children {
			e.bind(part, itemAt(assigned, i, part.Spreads))
		}
	default:
		e.evaluate(target)
	}
}

// imported is member for an import. A project names its own client of a service after that service.
func (e *evaluator) imported(module value, name string) value {
	found := e.member(module, name)
	if service := e.library(name); found.client == nil && module.name != "" && service.is(serviceClient) {
		found.client = service
	}
	return found
}

func itemAt(of value, i int, takesRest bool) value {
	switch {
	case !of.isList || i >= len(of.items):
		return unknown
	case takesRest:
		return list(of.items[i:]...)
	default:
		return of.items[i]
	}
}

func (e *evaluator) assign(name string, assigned value) {
	holder := e.scope
	// Few languages say whether a function means a variable of its own. An outer one that has no value yet is waiting for this one.
	if outer := e.scope.find(name); outer != nil && outer.variables[name].isPlaceholder() {
		holder = outer
	}
	holder.variables[name] = variable{assigned.withKey(""), e.branches}
}

func (v variable) isPlaceholder() bool {
	return v.text == action.Hole && v.items == nil && v.client == nil
}

// setEntry follows owner[key] = assigned, for an object and for a request that is being put together.
func (e *evaluator) setEntry(owner *syntax.Node, key string, assigned value) {
	switch before := e.evaluate(owner); {
	case before.client.is(httpClient) || before.client.is(pendingRequest):
		before.client.set(key, assigned)
	case before.isObject() && owner.Kind == syntax.Name && e.spend(len(before.items)/bytesPerStep):
		before.items = slices.DeleteFunc(slices.Clone(before.items), func(item value) bool { return item.key == key })
		before.items = append(before.items, assigned.withKey(key))
		e.assign(owner.Text, before)
	}
}

// extend adds to a variable. What is added behind a condition is not certain, and so unknown.
func (e *evaluator) extend(target *syntax.Node, more value) {
	holder := e.scope.find(spelling(target))
	if holder == nil {
		e.evaluate(target)
		return
	}
	extended := holder.variables[spelling(target)]
	switch {
	case extended.branches == e.branches:
		extended.value = e.operate(extended.value, "+", more)
	case extended.isList:
		extended.value = e.operate(extended.value, "+", unknown)
	default:
		extended.value = unknown
	}
	holder.variables[spelling(target)] = extended
}

// bindEach gives a loop's target every item of a collection at once.
func (e *evaluator) bindEach(target *syntax.Node, collection value) {
	if target.Kind != syntax.List || len(collection.items) < 2 {
		e.bind(target, e.anyOf(collection))
		return
	}
	rows := make([][]value, len(collection.items))
	for i, item := range collection.items {
		rows[i] = item.items
	}
	e.bind(target, list(e.choose(rows, len(target.Children))...))
}
