package powershell

import (
	"maps"
	"path"
	"strings"

	"sayso/backend/analysis/command"
	"sayso/backend/analysis/powershell/syntax"
	"sayso/backend/analysis/word"
)

const (
	functionDrive = "function:"
	aliasDrive    = "alias:"
)

// find looks a lower-case name up from the innermost scope outwards.
func (e *evaluator) find(name string, depth int) (value, bool) {
	for ; depth >= 0; depth-- {
		if v, found := e.variables[slot{name, depth}]; found {
			return v, true
		}
	}
	return value{}, false
}

func (e *evaluator) store(at slot, v value) {
	e.Spend(len(e.variables) / 8)
	variables := make(map[slot]value, len(e.variables)+1)
	maps.Copy(variables, e.variables)
	variables[at] = v
	e.variables = variables
}

func (e *evaluator) setLocal(name string, v value) { e.store(slot{strings.ToLower(name), e.depth}, v) }

// slotOf reads the scope at the start of a name. What is left may still start with a drive.
func (e *evaluator) slotOf(name string) slot {
	name = strings.ToLower(name)
	switch scope, rest, _ := strings.Cut(name, ":"); {
	case rest == "":
		return slot{name, e.depth}
	case scope == "global":
		return slot{rest, 0}
	case scope == "script":
		return slot{rest, e.scriptDepth}
	case word.IsAmong(scope, "local private using variable"):
		return slot{rest, e.depth}
	default:
		return slot{name, e.depth}
	}
}

// cutEnv returns the name after env:, if a variable or a path starts with that.
func cutEnv(name string) (string, bool) {
	drive, rest, _ := strings.Cut(name, ":")
	return strings.TrimLeft(rest, `/\`), len(drive) < len(name) && strings.EqualFold(drive, "env")
}

// namesFile reports whether a variable such as ${C:\notes.txt} stands for the content of a file.
func namesFile(at slot) bool {
	return strings.Contains(at.name, ":") && !strings.HasPrefix(at.name, functionDrive) && !strings.HasPrefix(at.name, aliasDrive)
}

func (e *evaluator) get(f frame, name string) value {
	if variable, isEnv := cutEnv(name); isEnv {
		return e.inEachPlace(func() value { return textValue(e.getenv(f, variable)) })
	}
	at := e.slotOf(name)
	if namesFile(at) {
		return e.run(f.capturing(), "Get-Content", textValue(word.Of(name)))
	}
	if v, found := e.find(at.name, at.depth); found {
		return v
	}
	return e.automatic(f, at.name)
}

// automatic returns a variable that PowerShell sets itself. Any other may hold something from an earlier call.
func (e *evaluator) automatic(f frame, name string) value {
	switch name {
	case "null":
		return value{}
	case "true", "false":
		return boolean(name == "true")
	case "home":
		return textValue(word.Of(e.Workspace.Home()))
	case "pwd":
		return e.inEachPlace(func() value { return single(item{text: e.places[0].dir, kind: fileKind}) })
	case "profile":
		return textValue(word.Of(e.Workspace.PowerShellProfile()))
	case "pscommandpath", "myinvocation":
		return single(item{text: f.file.Or(word.Unknown), kind: fileKind})
	case "psscriptroot":
		if f.file.IsEmpty() {
			return textValue(word.Word{})
		}
		return textValue(f.file.Map(path.Dir))
	default:
		return unknown()
	}
}

func (e *evaluator) envName(name string) string {
	if e.isOnWindows {
		return strings.ToUpper(name)
	}
	return name
}

func (e *evaluator) getenv(f frame, name string) word.Word {
	name = e.envName(name)
	if _, isAssigned := e.env.Lookup(name); !isAssigned && e.isOnWindows {
		if folder := e.Workspace.WindowsVariables()[name]; folder != "" {
			return word.Of(folder)
		}
	}
	process := e.process(f)
	return process.Getenv(name)
}

func (e *evaluator) setenv(f frame, name word.Word, v value) {
	secrets := word.Find[word.Secret](v.text())
	switch {
	case (!name.IsKnown() || name.Equal(random().text())) && len(secrets) == 1 && secrets[0].File != "":
		e.run(f, "source", textValue(word.Of(secrets[0].File))) // a loop that loads a .env file
	case !name.IsKnown() || name.ContainsAny("*?["):
		e.unsupported(f, "a variable of the environment whose name is not known")
	case v.text().IsEmpty():
		e.env = e.env.With(e.envName(name.Text()), command.Variable{Exported: true})
	default:
		e.env = e.env.Export(e.envName(name.Text()), v.text())
	}
}

func (e *evaluator) set(f frame, name string, v value) {
	if variable, isEnv := cutEnv(name); isEnv {
		e.setenv(f, word.Of(variable), v)
		return
	}
	switch at := e.slotOf(name); {
	case namesFile(at):
		e.run(f, "Set-Content", textValue(word.Of(name)), v)
	case word.IsAmong(at.name, "null true false home"):
		// These keep their values, so that after $home = "build" it is still the home folder.
	case at.name == "ofs", at.name == "psdefaultparametervalues" && !setsHarmlessDefaults(v):
		e.unsupported(f, "$"+name)
	default:
		e.store(at, v)
	}
}

func setsHarmlessDefaults(defaults value) bool {
	if !defaults.isScalar() || defaults.items[0].table == nil {
		return false
	}
	for _, key := range defaults.items[0].table.keys {
		if !word.Fits(strings.ToLower(key.Text()), "*:encoding|*:erroraction|*:verbose|*:usebasicparsing") {
			return false
		}
	}
	return true
}

func (e *evaluator) assignment(f frame, node *syntax.Assignment) value {
	v := e.eval(f.capturing(), node.Value)
	if node.Operator != "" {
		before := e.eval(f.capturing(), node.Target)
		result := e.operate(f, node.Operator, before, v)
		if before.text().IsUnknown() && !before.isArray {
			result = derived(before, v) // on a number the operation may fail, and leave it as it was
		}
		if e.isInherited(node.Target) {
			result = result.merge(v) // PowerShell may start from $null, and not from the outer scope's value
		}
		v = result
	}
	e.assign(f, node.Target, v)
	if node.Operator == "++" || node.Operator == "--" {
		return unknown()
	}
	return value{}
}

func (e *evaluator) isInherited(target syntax.Node) bool {
	variable, isVariable := target.(*syntax.Variable)
	if !isVariable || e.depth == 0 || strings.Contains(variable.Name, ":") {
		return false
	}
	_, isLocal := e.variables[e.slotOf(variable.Name)]
	return !isLocal
}

func (e *evaluator) assign(f frame, target syntax.Node, v value) {
	switch target := target.(type) {
	case *syntax.Variable:
		e.set(f, target.Name, v)
	case *syntax.Cast:
		e.assign(f, target.Operand, e.cast(f, target.Type, v))
	case *syntax.List:
		for i, each := range target.Items {
			switch isLast := i == len(target.Items)-1; {
			case i < v.certain() && (!isLast || len(v.items) == i+1):
				e.assign(f, each, single(v.items[i]))
			default:
				rest := v.items[min(i, v.certain()):]
				e.assign(f, each, value{items: rest, isArray: v.isArray && len(rest) > 0}.loose())
			}
		}
	case *syntax.Member:
		name := e.eval(f.capturing(), target.Name).text()
		if target.IsStatic && strings.EqualFold(name.Text(), "CurrentDirectory") {
			e.processDir = word.Unknown
		}
		e.assignPart(f, target.Of, name, v)
	case *syntax.Index:
		e.assignPart(f, target.Of, e.eval(f.capturing(), target.At).text(), v)
	default:
		e.unsupported(f, "an assignment to something that is no variable")
	}
}

// assignPart changes a member or an element of an object.
func (e *evaluator) assignPart(f frame, whole syntax.Node, key word.Word, v value) {
	before := e.eval(f.capturing(), whole)
	after := derived(before, v)
	if before.isScalar() && before.items[0].table != nil {
		after = before.items[0].table.with(key, v).value()
	}
	if variable, isVariable := whole.(*syntax.Variable); isVariable && strings.EqualFold(variable.Name, "PSDefaultParameterValues") {
		e.set(f, variable.Name, (&table{}).with(key, v).value())
		return
	}
	e.mutate(whole, before, after)
}

// mutate notes that an object has changed. The variable that names it gets
// the new value, and any other that may hold the same object becomes unknown.
func (e *evaluator) mutate(object syntax.Node, before, after value) {
	e.Spend(len(e.variables) / 8)
	named, isDirect := rootVariable(object)
	variables := maps.Clone(e.variables)
	for at, v := range variables {
		switch isNamed := at.name == e.slotOf(named).name; {
		case isNamed && isDirect && v.equal(before):
			variables[at] = after
		case isNamed, v.shares(before):
			variables[at] = derived(v, after)
		}
	}
	e.variables = variables
}

// rootVariable returns the name that an expression such as $a.b[1] starts with, and whether that is all of it.
func rootVariable(node syntax.Node) (name string, isDirect bool) {
	switch node := node.(type) {
	case *syntax.Variable:
		return node.Name, true
	case *syntax.Member:
		name, _ = rootVariable(node.Of)
	case *syntax.Index:
		name, _ = rootVariable(node.Of)
	}
	return name, false
}

// shares reports whether a change to an object may show in the value.
func (v value) shares(object value) bool {
	if len(object.items) == 0 {
		return false
	}
	for _, it := range v.items {
		if it.table != nil && (object.isArray || object.items[0].table != nil) && it.table.holds(object) {
			return true
		}
	}
	return v.isArray && object.isArray && len(v.items) > 0 && (v.isLoose || &v.items[0] == &object.items[0])
}

func (t *table) holds(object value) bool {
	for _, v := range t.values {
		if v.shares(object) {
			return true
		}
	}
	for _, it := range object.items {
		if it.table == t {
			return true
		}
	}
	return false
}
