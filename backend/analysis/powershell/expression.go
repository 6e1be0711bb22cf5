package powershell

import (
	"regexp"
	"slices"
	"strconv"
	"strings"

	"sayso/backend/analysis/command"
	"sayso/backend/analysis/powershell/syntax"
	"sayso/backend/analysis/word"
)

func blockValue(f frame, script *syntax.Script) value {
	return single(item{text: word.Unknown, block: &block{script, f}})
}

func (e *evaluator) expression(f frame, node syntax.Node) value {
	switch node := node.(type) {
	case *syntax.Literal:
		return e.literal(node)
	case *syntax.Text:
		var text word.Builder
		for _, part := range node.Parts {
			text.Add(e.eval(f, part).text())
		}
		return e.built(text.Word())
	case *syntax.Variable:
		if strings.EqualFold(node.Name, "PSItem") {
			return e.get(f, "_")
		}
		return e.get(f, node.Name)
	case *syntax.List:
		var list value
		for _, element := range node.Items {
			e.Spend(len(list.items) / 16)
			list = list.then(e.eval(f, element).asElement())
		}
		return list.asArray()
	case *syntax.Group:
		output := e.statements(f, node.Body)
		if node.IsArray && len(node.Body) > 0 && len(output.items) == 0 {
			output = value{}.asElement().loose() // no output at all, or $null as the one element
		}
		output.isArray = output.isArray || node.IsArray
		return output
	case *syntax.Table:
		built := &table{}
		for i, key := range node.Keys {
			built.keys, built.values = append(built.keys, e.eval(f, key).text()), append(built.values, e.eval(f, node.Values[i]))
		}
		return built.value()
	case *syntax.Script:
		return blockValue(f, node)
	case *syntax.Cast:
		v := e.eval(f, node.Operand)
		if strings.EqualFold(node.Type, "ref") {
			e.assign(f, node.Operand, derived(v))
		}
		return e.cast(f, node.Type, v)
	case *syntax.Operation:
		if node.Left == nil {
			return unary(node.Operator, e.eval(f, node.Right))
		}
		return e.binary(f, node)
	case *syntax.Member:
		return e.member(f, node)
	case *syntax.Index:
		return index(e.eval(f, node.Of), e.eval(f, node.At))
	case *syntax.Command:
		return e.command(f, node, nil)
	default:
		return unknown()
	}
}

func (e *evaluator) literal(node *syntax.Literal) value {
	if !node.IsNumber {
		return textValue(e.StandIns.Reveal(node.Text))
	}
	if number, err := strconv.Atoi(node.Text); err == nil {
		return numberValue(number)
	}
	return unknown()
}

func numberValue(number int) value {
	return single(item{text: word.Of(strconv.Itoa(number)), kind: numberKind})
}

// built returns text that was put together, which is unknown once it has grown past the limit.
func (e *evaluator) built(text word.Word) value {
	if !e.Spend(text.Len()/256) || text.Len() > command.MaxText {
		return derived(textValue(text))
	}
	return textValue(text)
}

func unary(operator string, operand value) value {
	number, isNumber := operand.integer()
	switch {
	case operator == "-" && isNumber:
		return numberValue(-number)
	case operator == "-join":
		return textValue(operand.joined(word.Word{}))
	case strings.HasSuffix(operator, "split"):
		return derived(operand).asArray()
	default:
		return unknown()
	}
}

func (e *evaluator) binary(f frame, node *syntax.Operation) value {
	left := e.eval(f, node.Left)
	switch node.Operator {
	case "-and", "-or":
		e.either(nothing, func() value { return e.eval(f, node.Right) })
		return unknown()
	case "??":
		return e.either(func() value { return left }, func() value { return e.eval(f, node.Right) })
	default:
		return e.operate(f, node.Operator, left, e.eval(f, node.Right))
	}
}

func (e *evaluator) operate(f frame, operator string, left, right value) value {
	right = e.callBlocks(f, right, derived(left))
	switch {
	case operator == "+":
		return e.add(left, right)
	case operator == "??":
		return left.merge(right)
	case operator == "..":
		return numberRange(left, right)
	case operator == "-join":
		return e.built(left.joined(right.text()))
	case operator == "-f":
		return format(left, right)
	case word.Fits(operator, "-*replace"):
		return replace(operator, left, right)
	case word.Fits(operator, "-*split"):
		return split(left, right)
	case word.Fits(operator, "-*match|-*like|-*eq|-*ne|-*gt|-*ge|-*lt|-*le"):
		if strings.HasSuffix(operator, "match") {
			e.setLocal("matches", derived(left))
		}
		// With an array on its left a comparison is a filter.
		if left.isArray || left.text().HasContent() {
			return left.some()
		}
		return unknown()
	case word.Fits(operator, "-*contains|-*in|-is|-isnot|-xor"):
		return unknown()
	default:
		return derived(left, right)
	}
}

func (e *evaluator) add(left, right value) value {
	switch {
	case len(left.items) == 0 && !left.isArray:
		return right
	case left.isArray && (left.isCounted() || len(left.items) > 1 && !left.isLoose || right.isArray):
		return left.then(right).asArray()
	case left.text().IsUnknown() && right.isScalar() && right.items[0].kind == numberKind:
		return derived(left, right) // it may be a sum
	case left.isScalar() && left.items[0].kind == textKind && left.items[0].table == nil:
		return e.built(word.Concat(left.text(), right.text()))
	default:
		return derived(left, right)
	}
}

func numberRange(from, to value) value {
	const longest = 8
	first, hasFirst := from.integer()
	last, hasLast := to.integer()
	if !hasFirst || !hasLast || first < 0 || last < first || last-first >= longest {
		return unknown().asArray()
	}
	var numbers value
	for step := range last - first + 1 {
		numbers = numbers.then(numberValue(first + step))
	}
	return numbers.asArray()
}

// split knows that a line of a .env file starts with a name, which is no secret.
func split(subject, separator value) value {
	parts := derived(subject).asArray()
	secrets := word.Find[word.Secret](subject.text())
	if !subject.isScalar() || !subject.text().IsUnknown() || len(secrets) != 1 || !separator.text().Fits("=|= *") || !secrets[0].IsContent {
		return parts
	}
	for line := range strings.SplitSeq(secrets[0].Lines, "\n") {
		if name, _, _ := strings.Cut(line, "="); word.Reveals(name, secrets[0].Values) {
			return parts
		}
	}
	return random().then(textValue(parts.text().CutValues()))
}

// format follows -f where its placeholders are plain.
func format(template, values value) value {
	if !template.isScalar() || !values.isCounted() && !values.isScalar() || len(values.items) > maxAlternatives {
		return derived(template, values)
	}
	var text word.Builder
	for rest := template.text(); !rest.IsEmpty(); {
		before, after, hasPlaceholder := rest.Cut("{")
		number, after, _ := after.Cut("}")
		at, err := strconv.Atoi(number.Text())
		if text.Add(before); before.Contains("}") || hasPlaceholder && (err != nil || at < 0 || at >= len(values.items)) || text.Len() > command.MaxText {
			return derived(template, values)
		}
		if hasPlaceholder {
			text.Add(values.items[at].text)
		}
		rest = after
	}
	return textValue(text.Word())
}

// replace follows -replace where .NET and Go read the pattern and the replacement alike.
func replace(operator string, subject, operands value) value {
	const longest = 512
	subject = subject.orNull()
	all := append(operands.texts(), word.Word{}, word.Word{})
	pattern, replacement := all[0], all[1]
	texts := word.Concat(slices.Concat(all, subject.texts())...)
	if !texts.IsKnown() || texts.Len() > longest || operands.isLoose || replacement.Contains("$") || pattern.ContainsAny("[*?") {
		return derived(subject, operands)
	}
	flags := "(?i)"
	if operator == "-creplace" {
		flags = ""
	}
	compiled, err := regexp.Compile(flags + pattern.Text())
	if err != nil {
		return derived(subject)
	}
	return subject.mapItems(func(it item) item {
		return item{text: word.Of(compiled.ReplaceAllLiteralString(it.text.Text(), replacement.Text()))}
	})
}

func index(of, at value) value {
	position, isNumber := at.integer()
	if position < 0 && of.isCounted() {
		position += len(of.items)
	}
	switch {
	case len(of.items) == 0:
		return value{}
	case of.isScalar() && of.items[0].table != nil:
		return of.items[0].table.lookup(at.text())
	case !of.isArray, len(of.items) == 1 && !of.isCounted() && !of.text().IsListed():
		return derived(of)
	case isNumber && position >= 0 && position < of.certain():
		return single(of.items[position])
	default:
		return of.some()
	}
}

func (e *evaluator) cast(f frame, name string, v value) value {
	name = typeName(name)
	code, isNumber := v.integer()
	switch {
	case name == "void":
		return value{}
	case name == "string":
		return textValue(v.text())
	case name == "char" && isNumber && v.items[0].kind == numberKind && code > 0:
		return textValue(word.Of(string(rune(code))))
	case word.IsAmong(name, "array string[] object[]"):
		return v.asArray()
	case word.IsAmong(name, "object psobject pscustomobject ordered hashtable uri"):
		return v
	case word.IsAmong(name, "io.fileinfo io.directoryinfo"):
		return asFiles(e.fromProcessDir(v))
	case word.IsAmong(name, "bool boolean switch"):
		return unknown()
	case isPureType(name):
		return derived(v)
	default:
		return e.unsupported(f, "the type "+name) // a conversion calls a constructor
	}
}

func asFiles(paths value) value {
	return paths.mapItems(func(it item) item { return item{text: it.text, kind: fileKind} })
}
