package powershell

import (
	"path"
	"regexp"
	"slices"
	"strconv"
	"strings"

	"sayso/backend/analysis/command"
	"sayso/backend/analysis/powershell/syntax"
	"sayso/backend/analysis/word"
)

// The cmdlets that pass objects along a pipeline.

func (c *invocation) forEachObject(b *binding) value {
	e, f, input := c.e, c.frame, c.piped(b)
	if c.input == nil && len(input.items) == 0 {
		input = unknown()
	}
	steps := b.value("Process", "Parallel", "MemberName")
	if !hasBlock(steps) {
		arguments := b.rest()
		if b.has("ArgumentList") {
			arguments = append(arguments, b.value("ArgumentList"))
		}
		return e.memberByName(f, input, steps.text(), arguments)
	}
	for _, more := range b.rest() {
		steps = steps.then(more)
	}
	// Of several blocks the first is the begin and the last the end, unless those are named.
	begin, end := b.value("Begin"), b.value("End")
	if len(steps.items) > 1 && !b.has("Begin") {
		begin, steps.items = single(steps.items[0]), steps.items[1:]
	}
	if last := len(steps.items) - 1; last > 0 && !b.has("End") {
		end, steps.items = single(steps.items[last]), steps.items[:last]
	}
	callAll := func(blocks value) (output value) {
		for _, it := range blocks.items {
			if it.block == nil {
				return e.unsupported(f, "a script block that is not known")
			}
			output = output.then(e.callHere(f, it.block, nil, nil))
		}
		return output
	}
	output := callAll(begin)
	output = output.then(e.forEachInput(f, input, func() value { return callAll(steps) }))
	return output.then(callAll(end))
}

// nameTest is a filter such as $_.Name -like '*.log'.
type nameTest struct {
	// property and operator are in lower case.
	property, operator, pattern string
}

func (c *invocation) whereObject(b *binding) value {
	input, filter := c.piped(b), b.value("FilterScript")
	var test nameTest
	switch {
	case hasBlock(filter):
		c.e.callBlocks(c.frame, filter, input)
		if filter.isScalar() && filter.items[0].block != nil {
			test = testIn(filter.items[0].block.Script)
		}
	case len(b.extra) == 2 && b.extra[0].name != "" && b.extra[1].value.text().IsKnown():
		test = nameTest{strings.ToLower(filter.text().Text()), "-" + strings.ToLower(b.extra[0].name), b.extra[1].value.text().Text()}
	case len(b.extra) == 0 && !filter.text().IsKnown():
		c.e.unsupported(c.frame, "a script block that is not known")
	}
	glob, expression := test.glob(), test.expression()
	switch all := word.Concat(input.texts()...); {
	case expression == "":
	case word.Has[word.Settings](all):
		search := &invocation{e: c.e, frame: c.frame.capturing(), name: word.Of("Select-String"), input: &input}
		search.arguments = []argument{positional(textValue(word.Of(strings.TrimSuffix(expression, "$"))))}
		return search.runBuiltIn()
	case word.Has[word.Processes](all) && test.property != "extension":
		return textValue(word.From(word.Processes{Pattern: expression})).asArray()
	case len(input.items) == 1 && glob != "":
		if narrowed, isListing := narrowListing(input.items[0], glob); isListing {
			return single(narrowed).asArray()
		}
	}
	return input.some()
}

// testIn returns the test that is all of a script block, if one is.
func testIn(script *syntax.Script) (test nameTest) {
	if len(script.End) != 1 {
		return test
	}
	pipeline, isPipeline := script.End[0].(*syntax.Pipeline)
	if !isPipeline || len(pipeline.Stages) != 1 {
		return test
	}
	comparison, isOperation := pipeline.Stages[0].Node.(*syntax.Operation)
	if !isOperation {
		return test
	}
	member, isMember := comparison.Left.(*syntax.Member)
	pattern, isLiteral := comparison.Right.(*syntax.Literal)
	if !isMember || !isLiteral {
		return test
	}
	object, isVariable := member.Of.(*syntax.Variable)
	if name, isNamed := member.Name.(*syntax.Literal); isNamed && isVariable && object.Name == "_" {
		test = nameTest{strings.ToLower(name.Text), comparison.Operator, pattern.Text}
	}
	return test
}

// glob returns the names that pass the test as a wildcard, or "".
func (t nameTest) glob() string {
	switch {
	case !word.IsAmong(t.operator, "-eq -like") || strings.ContainsAny(t.pattern, `[{/\`) || t.pattern == "":
		return ""
	case word.IsAmong(t.property, "name key processname"):
		return t.pattern
	case t.property == "extension":
		return "*" + t.pattern
	default:
		return ""
	}
}

// expression returns them as a regular expression, or "".
func (t nameTest) expression() string {
	if t.operator == "-match" && word.IsAmong(t.property, "name key processname") {
		return "(?i)" + t.pattern
	}
	if t.glob() == "" {
		return ""
	}
	return "(?i)^" + strings.NewReplacer(`\*`, ".*", `\?`, ".").Replace(regexp.QuoteMeta(t.glob())) + "$"
}

// narrowListing keeps those files of a listing whose names fit a wildcard.
func narrowListing(it item, glob string) (item, bool) {
	listing, rest := it.text.CutListing()
	if listing == nil || listing.Tree == nil || !rest.IsEmpty() {
		return it, false
	}
	narrowed, tree := *listing, *listing.Tree
	switch {
	case len(tree.Include) == 0:
		tree.Include = []string{command.CaselessGlob(glob)}
	case slices.Equal(tree.Include, []string{"./*"}):
		tree.Include = []string{"./" + command.CaselessGlob(glob)}
	default:
		return it, false
	}
	narrowed.Tree = &tree
	it.text = word.From(&narrowed)
	return it, true
}

// selectObject follows the cmdlets that pick, order or cut down their input.
func (c *invocation) selectObject(b *binding) value {
	input, properties := c.piped(b), b.value("Property")
	for _, more := range b.rest() {
		properties = properties.then(more)
	}
	computed := c.e.callBlocks(c.frame, properties, input)
	output := input.some()
	switch onlyNames := word.Fits(strings.ToLower(computed.text().Text()), "name|key"); {
	case c.name.Is("Sort-Object"):
		output = input.loose()
	case b.has("ExpandProperty"):
		output = property(output, b.value("ExpandProperty").text().Map(strings.ToLower))
	case hasBlock(properties):
		output = derived(input, computed)
	case onlyNames && word.Has[word.Settings](derived(input).text()):
		output = unknown().asArray()
	}
	if input.source != nil && input.source.Everyday {
		output.source = &command.Stream{Text: output.stream(false).Text, Everyday: true}
	}
	return output
}

func (c *invocation) joinPaths(b *binding) value {
	names := append([]value{b.value("ChildPath"), b.value("AdditionalChildPath")}, b.rest()...)
	return b.value("Path").then(c.piped(b)).mapItems(func(it item) item {
		for _, name := range names {
			if len(name.items) > 0 {
				it.text = joinPath(it.text, name.joined(word.Of("/")))
			}
		}
		return item{text: it.text}
	})
}

func (c *invocation) splitPaths(b *binding) value {
	return b.value("Path", "LiteralPath").then(c.piped(b)).mapItems(func(it item) item {
		folder, name := path.Split(strings.TrimRight(strings.ReplaceAll(it.text.Text(), `\`, "/"), "/"))
		switch {
		case !it.text.IsKnown() || len(b.extra) > 0 || word.IsAmong(name, ". .. ~"):
			return derived(single(it)).items[0]
		case b.has("Leaf"):
			return item{text: word.Of(name)}
		case len(folder) > 1 && !strings.HasSuffix(folder, ":/"):
			return item{text: word.Of(strings.TrimRight(folder, "/"))}
		default:
			return item{text: word.Of(folder)}
		}
	})
}

// asJSON is near enough to what ConvertTo-Json prints for a request's body to be read.
func asJSON(v value, depth int) word.Word {
	const deepest = 4
	if !v.isScalar() || depth > deepest {
		return derived(v).text()
	}
	quote := func(text word.Word) word.Word {
		return text.Map(func(text string) string { return strings.ReplaceAll(strconv.Quote(text), `\x00`, word.Unknown.Text()) })
	}
	object := v.items[0].table
	if object == nil {
		return quote(v.text())
	}
	var members []word.Word
	for i, key := range object.keys {
		members = append(members, word.Concat(quote(key).Append(":"), asJSON(object.values[i], depth+1)))
	}
	return word.Concat(word.Of("{"), word.Join(members, ",").Append("}"))
}
