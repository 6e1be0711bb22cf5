package syntax

import (
	"strings"

	"github.com/tdewolff/parse/v2/js"

	"sayso/backend/action"
)

func jsExpression(expression js.IExpr) *Node {
	switch e := expression.(type) {
	case *js.Var:
		return named(Name, string(e.Data))
	case *js.LiteralExpr:
		return jsLiteral(*e)
	case js.LiteralExpr:
		return jsLiteral(e)
	case *js.TemplateExpr:
		return jsTemplate(e)
	case *js.GroupExpr:
		return jsExpression(e.X)
	case *js.DotExpr:
		return named(Member, jsExpression(e.Y).Text, jsExpression(e.X))
	case *js.IndexExpr:
		return node(Index, jsExpression(e.X), jsExpression(e.Y))
	case *js.CallExpr:
		return jsCall(e.X, &e.Args)
	case *js.NewExpr:
		return jsCall(e.X, e.Args)
	case *js.ArrayExpr:
		list := node(List)
		for _, element := range e.List {
			list.Children = append(list.Children, spreading(jsExpression(element.Value), element.Spread))
		}
		return list
	case *js.ObjectExpr:
		return jsObject(e)
	default:
		return jsOperator(expression)
	}
}

func jsOperator(expression js.IExpr) *Node {
	switch e := expression.(type) {
	case *js.BinaryExpr:
		return jsBinary(e.Op, jsExpression(e.X), jsExpression(e.Y))
	case *js.UnaryExpr:
		if e.Op == js.AwaitToken {
			return jsExpression(e.X)
		}
		return node(Opaque, jsExpression(e.X))
	case *js.CondExpr:
		return node(Opaque, jsExpression(e.Cond), node(Branch), jsExpression(e.X), jsExpression(e.Y))
	case *js.YieldExpr:
		return node(Opaque, jsExpression(e.X))
	case *js.CommaExpr:
		sequence := node(Block)
		for _, item := range e.List {
			sequence.Children = append(sequence.Children, jsExpression(item))
		}
		return sequence
	default:
		return jsDeclaration(expression)
	}
}

func jsBinary(operator js.TokenType, left, right *Node) *Node {
	switch operator {
	case js.EqToken:
		return assignment(left, right)
	case js.AddEqToken:
		return node(Append, left, right)
	case js.AddToken:
		return named(Operation, "+", left, right)
	case js.OrToken, js.NullishToken:
		return node(Fallback, left, right)
	case js.AndToken:
		return node(Opaque, left, node(Branch), right)
	default:
		return node(Opaque, left, right)
	}
}

func jsLiteral(literal js.LiteralExpr) *Node {
	switch literal.TokenType {
	case js.StringToken:
		return named(String, jsString(literal.Data, 1))
	case js.RegExpToken:
		return named(Name, "RegExp")
	default:
		return named(Name, string(literal.Data))
	}
}

// jsString returns the text between a delimiter of one byte and a closing one of the given length.
func jsString(literal []byte, closer int) string {
	if len(literal) < 1+closer {
		return ""
	}
	return strings.ReplaceAll(unescape(string(literal[1:len(literal)-closer])), holeName, action.Hole)
}

func jsTemplate(e *js.TemplateExpr) *Node {
	template := node(Template)
	for _, part := range e.List {
		template.Children = append(template.Children, named(String, jsString(part.Value, len("${"))), jsExpression(part.Expr))
	}
	template.Children = append(template.Children, named(String, jsString(e.Tail, 1)))
	if e.Tag != nil {
		return call(jsExpression(e.Tag), template)
	}
	return template
}

func jsCall(callee js.IExpr, arguments *js.Args) *Node {
	found := call(jsExpression(callee))
	if arguments != nil {
		for _, argument := range arguments.List {
			found.Children = append(found.Children, spreading(jsExpression(argument.Value), argument.Rest))
		}
	}
	return found
}

func jsObject(e *js.ObjectExpr) *Node {
	object := node(Object)
	for _, property := range e.List {
		entry := spreading(jsExpression(property.Value), property.Spread)
		if entry.Key = jsKey(property.Name); entry.Kind == Function && entry.Key != "" {
			entry.Text = methodName(entry.Key)
		}
		object.Children = append(object.Children, entry)
	}
	return object
}

func jsKey(name *js.PropertyName) string {
	switch {
	case name == nil:
		return ""
	case name.IsComputed():
		return action.Hole
	default:
		return jsLiteral(name.Literal).Text
	}
}

func spreading(n *Node, spreads bool) *Node {
	n.Spreads = spreads
	return n
}
