package powershell

import (
	"path"
	"slices"
	"strings"

	"sayso/backend/analysis/powershell/syntax"
	"sayso/backend/analysis/word"
	"sayso/backend/text/words"
)

const (
	// measures are properties and methods that tell something about an object, and nothing of what it holds.
	measures words.Set = "length count linenumber exists contains containskey containsvalue startswith endswith equals " +
		"indexof lastindexof indexofany compareto gettype gethashcode ismatch isnullorempty isnullorwhitespace"
	// pureMethods return something that is made of their object and their arguments.
	pureMethods words.Set = "tostring trim trimstart trimend tolower toupper tolowerinvariant toupperinvariant substring replace split " +
		"padleft padright normalize tochararray toarray tolist getenumerator movenext clone match matches nextmatch result " +
		"getbytes getstring getbytecount getpreamble computehash tolocaltime touniversaltime toshortdatestring tolongdatestring " +
		"toshorttimestring tounixtimeseconds tounixtimemilliseconds tofiletime subtract addyears addmonths adddays addhours " +
		"addminutes addseconds addmilliseconds selectnodes selectsinglenode getattribute getelementsbytagname createelement " +
		"item get_item getrange getvalue peek readline readtoend close dispose flush waitforexit refresh next hasflag isinrole " +
		"shouldprocess restart stop reset"
	// changingMethods change their own object, and nothing else.
	changingMethods words.Set = "add addrange insert remove removeat removerange clear sort reverse push pop enqueue dequeue " +
		"append appendline appendformat appendchild removechild setattribute set_item setvalue trygetvalue loadxml write writeline"
	// actingVerbs start the names of methods, where ForEach-Object is given a name that may be a property's too.
	actingVerbs = "delete*|kill|remove*|move*|copy*|create|create?*t|createsub*|invoke*|start|stop|terminate|uninstall|set*|" +
		"open*|encrypt|decrypt|replace|save|append*|put|get*|enumerate*|download*|upload*|reboot|*shutdown|format"
)

func (e *evaluator) member(f frame, node *syntax.Member) value {
	of := e.eval(f, node.Of)
	name := e.eval(f, node.Name).text().Map(strings.ToLower)
	arguments := make([]value, len(node.Arguments))
	for i, argument := range node.Arguments {
		arguments[i] = e.eval(f, argument)
	}
	owner, isType := node.Of.(*syntax.Type)
	switch {
	case node.IsStatic && isType && node.IsCall:
		return e.callStatic(f, typeName(owner.Name), name.String(), arguments)
	case node.IsStatic && node.IsCall:
		return e.unsupported(f, "a method of a type that is not known")
	case of.isScalar() && of.items[0].kind == randomKind && !measures.Has(name.Text()):
		return of
	case !node.IsCall:
		return property(of, name)
	case changingMethods.Has(name.Text()):
		changed := derived(slices.Concat(arguments, []value{of})...)
		if of.isScalar() && of.items[0].table != nil && name.Is("add") && len(arguments) == 2 {
			changed = of.items[0].table.with(arguments[0].text(), arguments[1]).value()
		}
		e.mutate(node.Of, of, changed)
		return derived(of)
	default:
		return e.callMethod(f, of, name.String(), arguments)
	}
}

// property returns a property of an object, or of each in an array. The name is in lower case.
func property(of value, name word.Word) value {
	switch {
	case of.isScalar() && of.items[0].table != nil && of.items[0].table.index(name) >= 0:
		return of.items[0].table.lookup(name)
	case measures.Has(name.Text()), name.Fits("name|key|keys") && word.Has[word.Settings](derived(of).text()):
		return unknown()
	}
	var all value
	for _, it := range of.items {
		all = all.then(it.property(name))
	}
	all.isArray, all.isLoose = all.isArray || of.isArray, all.isLoose || of.isLoose
	return all
}

func (it item) property(name word.Word) value {
	isKnownFile := it.kind == fileKind && it.text.IsKnown()
	switch {
	case it.table != nil:
		return it.table.lookup(name)
	case (it.kind == fileKind || it.text.IsListed()) && name.Fits("fullname|path|providerpath|pspath|definition|source"),
		word.Has[word.Processes](it.text) && name.Fits("id|processid|name|processname"),
		it.text.HasSuffix("profile.ps1") && name.Fits("*user*host*"):
		return textValue(it.text)
	case it.kind == fileKind && name.Is("mycommand"):
		return single(it)
	case isKnownFile && name.Is("name"):
		return textValue(it.text.Map(path.Base))
	case isKnownFile && name.Fits("parent|directory"):
		return asFiles(textValue(it.text.Map(path.Dir)))
	case isKnownFile && name.Is("directoryname"):
		return textValue(it.text.Map(path.Dir))
	default:
		return derived(single(it))
	}
}

// memberByName follows ForEach-Object Name, which reads a property or calls a method.
func (e *evaluator) memberByName(f frame, of value, name word.Word, arguments []value) value {
	name = name.Map(strings.ToLower)
	if len(arguments) > 0 || name.Fits(actingVerbs) || pureMethods.Has(name.Text()) || name.ContainsAny("*?[") || !name.IsKnown() {
		return e.callMethod(f.capturing(), of, name.String(), arguments)
	}
	return property(of, name)
}

func (e *evaluator) callMethod(f frame, of value, name string, arguments []value) value {
	isFile := slices.ContainsFunc(of.items, func(it item) bool { return it.kind == fileKind })
	switch {
	case name == "foreach" && len(arguments) > 0 && !hasBlock(arguments[0]):
		return e.memberByName(f, of, arguments[0].text(), arguments[1:])
	case name == "foreach" && len(arguments) > 0:
		return e.callBlocks(f, arguments[0], of)
	case name == "where" && len(arguments) > 0:
		e.callBlocks(f, arguments[0], of)
		return of.some()
	case name == "getnewclosure":
		return e.unsupported(f, "a closure")
	case measures.Has(name):
		return unknown()
	case name == "substring" && len(arguments) == 2 && isExcerpt(arguments[0], arguments[1]) && !of.text().HasContent():
		return unknown()
	case pureMethods.Has(name) && (name != "replace" || !isFile):
		return e.pureMethod(f, of, name, arguments)
	default:
		return e.callDotNet(f, "", name, of, arguments)
	}
}

func isExcerpt(start, length value) bool {
	size, isKnown := length.integer()
	return start.text().Is("0") && isKnown && size <= word.HarmlessExcerpt
}

// pureMethod works out the common methods of strings.
func (e *evaluator) pureMethod(f frame, of value, name string, arguments []value) value {
	for i, argument := range arguments {
		arguments[i] = e.callBlocks(f, argument, derived(of))
	}
	areKnown := !slices.ContainsFunc(arguments, func(v value) bool { return !v.isScalar() || !v.text().IsKnown() })
	var change func(word.Word) word.Word
	switch {
	case name == "tostring" && len(arguments) == 0:
		change = func(text word.Word) word.Word { return text }
	case name == "trim" && len(arguments) == 0:
		change = func(text word.Word) word.Word { return text.Trim(" \t\r\n") }
	case name == "trimend" && len(arguments) == 1 && areKnown:
		change = func(text word.Word) word.Word { return text.TrimRight(arguments[0].text().Text()) }
	case name == "tolower":
		change = func(text word.Word) word.Word { return text.Map(strings.ToLower) }
	case name == "toupper":
		change = func(text word.Word) word.Word { return text.Map(strings.ToUpper) }
	case name == "replace" && len(arguments) == 2 && areKnown && of.text().IsKnown() && e.Spend(of.text().Len()*arguments[1].text().Len()/256):
		change = func(text word.Word) word.Word {
			return text.ReplaceAll(arguments[0].text().Text(), arguments[1].text())
		}
	case name == "split" && len(arguments) > 0:
		return split(of, arguments[0])
	default:
		return derived(append(arguments, of)...)
	}
	return of.mapItems(func(it item) item { return item{text: change(it.text)} })
}

func hasBlock(v value) bool {
	return slices.ContainsFunc(v.items, func(it item) bool {
		return it.block != nil || it.table != nil && slices.ContainsFunc(it.table.values, hasBlock)
	})
}

// callBlocks returns a value with each script block in it replaced by what that gives for the items of an input.
func (e *evaluator) callBlocks(f frame, v, input value) value {
	if !hasBlock(v) {
		return v
	}
	var results value
	for _, it := range v.items {
		switch {
		case it.block != nil:
			results = results.then(e.forEachInput(f, input, func() value { return e.callHere(f.capturing(), it.block, nil, nil) }))
		case it.table != nil:
			called := &table{keys: it.table.keys}
			for _, field := range it.table.values {
				called.values = append(called.values, e.callBlocks(f, field, input))
			}
			results = results.then(called.value())
		default:
			results = results.then(single(it))
		}
	}
	return results
}
