package syntax

import (
	"slices"
	"strings"
)

// Python is the grammar of Python.
var Python = Grammar{
	lineComments:   []string{"#"},
	scanOwn:        scanPythonString,
	parseOwn:       parsePython,
	parseOwnSuffix: parsePythonAlias,
	namesArguments: true,
}

// scanPythonString knows triple quotes, and prefixes such as f and r.
func scanPythonString(l *lexer) bool {
	prefix := l.code[:nameLength(l.code[:min(3, len(l.code))])]
	rest := l.code[len(prefix):]
	if rest == "" || rest[0] != '"' && rest[0] != '\'' || strings.Trim(prefix, "rbfuRBFU") != "" {
		return false
	}
	quote := rest[:1]
	if strings.HasPrefix(rest, strings.Repeat(quote, 3)) {
		quote = rest[:3]
	}
	length := closingQuote(rest, len(quote), quote)
	found := token{kind: text, text: rest[len(quote):length]}
	if !strings.ContainsAny(prefix, "rR") {
		found.text = unescape(found.text)
	}
	if strings.ContainsAny(prefix, "fF") {
		found.parts = SplitFormat(found.text)
	}
	l.emit(found, len(prefix)+length+len(quote))
	return true
}

// SplitFormat alternates the plain text of a Python format string and what stands in its braces.
func SplitFormat(format string) []string {
	var parts []string
	var plain strings.Builder
	for i := 0; i < len(format); i++ {
		switch rest := format[i:]; {
		case strings.HasPrefix(rest, "{{"), strings.HasPrefix(rest, "}}"):
			plain.WriteByte(format[i])
			i++
		case rest[0] == '{':
			field, _, _ := strings.Cut(rest[1:], "}")
			parts = append(parts, plain.String(), field)
			plain.Reset()
			i += len(field) + 1
		default:
			plain.WriteByte(format[i])
		}
	}
	return append(parts, plain.String())
}

func parsePython(p *parser) *Node {
	p.dropAnnotation()
	switch first := p.peek(0); {
	case first.isName("def") && p.peek(2).is("("):
		return parsePythonFunction(p)
	case p.skipName("lambda"):
		return node(Function, p.parameters(":"), node(Return, p.expression()))
	case first.isName("from") && p.startsStatement():
		return parsePythonImport(p)
	case first.isName("for"):
		return p.forIn()
	default:
		return p.multipleAssignment()
	}
}

// parsePythonAlias parses the "as name" of an import or a with.
func parsePythonAlias(p *parser, value *Node) *Node {
	if p.peek(1).kind == name && p.skipName("as") {
		return node(Assign, named(Name, p.next().text), value)
	}
	return nil
}

// dropAnnotation takes the type out of "name: Type = value".
func (p *parser) dropAnnotation() {
	const longest = 16 // tokens
	first := p.peek(0)
	if first.kind != name || !p.peek(1).is(":") || first.isName("else", "try", "except", "finally") || !p.startsStatement() {
		return
	}
	ahead := p.tokens[:min(longest, len(p.tokens))]
	if at := slices.IndexFunc(ahead, func(t token) bool { return t.is("=", "\n", ";", "(") }); at > 0 && ahead[at].is("=") {
		p.tokens = p.tokens[at-1:]
		p.tokens[0] = first
	}
}

func parsePythonFunction(p *parser) *Node {
	header := p.next()
	name := p.next().text
	p.skip("(")
	parameters := p.parameters(")")
	if len(parameters.Children) > 0 && (parameters.Children[0].Text == "self" || parameters.Children[0].Text == "cls") {
		name, parameters.Children = methodName(name), parameters.Children[1:]
	}
	for len(p.tokens) > 0 && !p.peek(0).is("\n", ":") {
		p.next() // the type of the result
	}
	p.skip(":")
	return named(Function, name, parameters, p.indentedBody(header))
}

// parsePythonImport parses "from os.path import join, dirname as up".
func parsePythonImport(p *parser) *Node {
	p.next()
	var module strings.Builder
	for p.peek(0).is(".") || p.peek(0).kind == name && !p.peek(0).isName("import") {
		module.WriteString(p.next().text)
	}
	p.skipName("import")
	targets := node(Object)
	for inBrackets := p.skip("("); ; {
		switch {
		case p.skip(","), inBrackets && p.skip("\n"):
		case p.peek(0).kind == name:
			member := p.next().text
			target := &Node{Kind: Name, Key: member, Text: member}
			if p.skipName("as") {
				target.Text = p.next().text
			}
			targets.Children = append(targets.Children, target)
		default:
			return node(Assign, targets, named(Module, module.String()))
		}
	}
}
