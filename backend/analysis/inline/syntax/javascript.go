package syntax

import (
	"strings"

	"github.com/tdewolff/parse/v2"
	"github.com/tdewolff/parse/v2/js"

	"sayso/backend/action"
)

// holeName carries a Hole through the JavaScript parser, for which NUL ends the input.
const holeName = "__sayso_unknown__"

// JavaScript returns the tree of JavaScript or TypeScript code.
func JavaScript(code string) *Node {
	source := strings.ReplaceAll(strings.TrimPrefix(code, "\ufeff"), action.Hole, holeName)
	program, err := js.Parse(parse.NewInputString(source), js.Options{})
	if err != nil {
		program, err = js.Parse(parse.NewInputString(eraseTypes(source)), js.Options{})
	}
	if err != nil {
		return looseJavaScript.Parse(code)
	}
	return jsBlock(program.List)
}

func jsBlock(statements []js.IStmt) *Node {
	block := node(Block)
	for _, statement := range statements {
		switch statement.(type) {
		case *js.Comment, *js.EmptyStmt:
		default:
			block.Children = append(block.Children, jsStatement(statement))
		}
	}
	return block
}

func jsStatement(statement js.IStmt) *Node {
	switch s := statement.(type) {
	case *js.ExprStmt:
		return jsExpression(s.Value)
	case *js.BlockStmt:
		if s != nil {
			return jsBlock(s.List)
		}
	case *js.IfStmt:
		return node(Opaque, jsExpression(s.Cond), node(Branch), jsStatement(s.Body), node(Branch), jsStatement(s.Else))
	case *js.SwitchStmt:
		cases := node(Opaque, jsExpression(s.Init))
		for _, c := range s.List {
			cases.Children = append(cases.Children, node(Branch), jsExpression(c.Cond), jsBlock(c.List))
		}
		return cases
	case *js.TryStmt:
		return node(Opaque, jsStatement(s.Body), node(Branch), jsStatement(s.Catch), jsStatement(s.Finally))
	case *js.ReturnStmt:
		return node(Return, jsExpression(s.Value))
	case *js.ThrowStmt:
		return node(Opaque, jsExpression(s.Value))
	case *js.LabelledStmt:
		return jsStatement(s.Value)
	case *js.WithStmt:
		return node(Opaque, jsExpression(s.Cond), jsStatement(s.Body))
	case *js.ImportStmt:
		return jsImport(s)
	case *js.ExportStmt:
		return jsExpression(s.Decl)
	case js.IExpr: // a declaration
		return jsExpression(s)
	}
	return jsLoop(statement)
}

func jsLoop(statement js.IStmt) *Node {
	switch s := statement.(type) {
	case *js.ForOfStmt:
		return node(Opaque, node(Loop, jsLoopTarget(s.Init), jsExpression(s.Value)), jsStatement(s.Body))
	case *js.ForInStmt:
		return node(Opaque, node(Assign, jsLoopTarget(s.Init), node(Opaque, jsExpression(s.Value))), jsStatement(s.Body))
	case *js.ForStmt:
		return node(Opaque, jsExpression(s.Init), jsExpression(s.Cond), jsExpression(s.Post), jsStatement(s.Body))
	case *js.WhileStmt:
		return node(Opaque, jsExpression(s.Cond), jsStatement(s.Body))
	case *js.DoWhileStmt:
		return node(Opaque, jsStatement(s.Body), jsExpression(s.Cond))
	default:
		return node(Opaque)
	}
}

func jsLoopTarget(target js.IExpr) *Node {
	if declaration, declares := target.(*js.VarDecl); declares && len(declaration.List) > 0 {
		return jsBinding(declaration.List[0].Binding)
	}
	return jsExpression(target)
}

func jsImport(s *js.ImportStmt) *Node {
	module := named(Module, jsString(s.Module, 1))
	imports, members := node(Opaque), node(Object)
	if s.Default != nil {
		imports.Children = append(imports.Children, node(Assign, named(Name, string(s.Default)), module))
	}
	for _, alias := range s.List {
		target := named(Name, string(alias.Binding))
		switch target.Key = string(alias.Name); target.Key {
		case "*", "default":
			imports.Children = append(imports.Children, node(Assign, target, module))
		default:
			members.Children = append(members.Children, target)
		}
	}
	imports.Children = append(imports.Children, node(Assign, members, module))
	return imports
}

func jsBinding(binding js.IBinding) *Node {
	switch b := binding.(type) {
	case *js.Var:
		return named(Name, string(b.Data))
	case *js.BindingArray:
		return jsBindings(b.List, b.Rest)
	case *js.BindingObject:
		targets := node(Object)
		for _, item := range b.List {
			target := jsBinding(item.Value.Binding)
			target.Key = jsKey(item.Key)
			targets.Children = append(targets.Children, target)
		}
		return targets
	default:
		return node(Opaque)
	}
}

func jsBindings(elements []js.BindingElement, rest js.IBinding) *Node {
	targets := node(List)
	for _, element := range elements {
		targets.Children = append(targets.Children, jsBinding(element.Binding))
	}
	if rest != nil {
		targets.Children = append(targets.Children, spreading(jsBinding(rest), true))
	}
	return targets
}

func jsFunction(name string, parameters js.Params, body js.BlockStmt) *Node {
	return named(Function, name, jsBindings(parameters.List, parameters.Rest), jsBlock(body.List))
}

func jsDeclaration(expression js.IExpr) *Node {
	found := node(Opaque)
	switch e := expression.(type) {
	case *js.VarDecl:
		for _, element := range e.List {
			found.Children = append(found.Children, assignment(jsBinding(element.Binding), jsExpression(element.Default)))
		}
	case *js.FuncDecl:
		if found = jsFunction("", e.Params, e.Body); e.Name != nil {
			found.Text = string(e.Name.Data)
		}
	case *js.ArrowFunc:
		return jsFunction("", e.Params, e.Body)
	case *js.MethodDecl:
		return jsFunction(methodName(jsKey(&e.Name.PropertyName)), e.Params, e.Body)
	case *js.ClassDecl:
		found.Kind = Block
		for _, element := range e.List {
			if element.Method != nil {
				found.Children = append(found.Children, jsDeclaration(element.Method))
				continue
			}
			field := named(Member, jsKey(&element.Name.PropertyName), named(Name, "this"))
			found.Children = append(found.Children, jsStatement(element.StaticBlock), node(Assign, field, jsExpression(element.Init)))
		}
	}
	return found
}
