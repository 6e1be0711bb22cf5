// Package syntax parses code in several languages into one small kind of tree,
// which keeps only what decides a call's arguments: names, text, lists, calls,
// assignments, loops and functions.
//
// JavaScript and TypeScript go through a real parser. The other languages share
// a tolerant one, which each Grammar extends with what is its own. It skips what
// it does not know, but never takes a string or a comment for code.
package syntax

// Kind is what a Node stands for.
type Kind uint8

// The kinds of node, each with the meaning of its Text and Children.
const (
	// Opaque has a value that is not known. Its children still run, in order.
	Opaque Kind = iota
	// Block is a program or a body. Its value is that of its last child.
	Block
	// Branch marks that what follows runs only under a condition.
	Branch
	// String is the literal Text.
	String
	// Template joins the text of its children.
	Template
	// Command hands its child to a shell, as `text` does in Ruby.
	Command
	// Name is the identifier or number Text.
	Name
	// Module is the module that Text names.
	Module
	List
	// Object has children with a Key.
	Object
	// Member is the member Text of its child.
	Member
	// Index has a collection and a key, and Tail a list and the position from which it is taken.
	Index
	Tail
	// Call has a callee and then the arguments, of which the named ones have a Key.
	Call
	// Operation applies the operator Text, which is +, / or %, to two children.
	Operation
	// Fallback is its first child, or its second where the first is empty.
	Fallback
	// Assign and Append have a target and a value. A target is a Name, Member or Index, or a List or Object of targets.
	Assign
	Append
	// Loop gives a target each item of a collection. The loop's body follows it.
	Loop
	// Function has a List of parameters and a body. Text is its name, if any, with a dot before that of a method.
	Function
	// Return has the value that a function returns.
	Return
	// TooDeep stands for the rest of a program that nests deeper than MaxDepth.
	TooDeep
)

// MaxDepth is how deeply expressions may nest.
const MaxDepth = 1000

// Node is one part of a program.
type Node struct {
	Kind Kind
	// Spreads is set for *rest and ...rest.
	Spreads bool
	Text    string
	// Key is the name of an argument or of an object's entry.
	Key      string
	Children []*Node
}

func node(kind Kind, children ...*Node) *Node { return &Node{Kind: kind, Children: children} }

func named(kind Kind, text string, children ...*Node) *Node {
	return &Node{Kind: kind, Text: text, Children: children}
}

// assignment also names a function after the variable that it is assigned to.
func assignment(target, value *Node) *Node {
	if value.Kind == Function && target.Kind == Name {
		value.Text = target.Text
		return value
	}
	return node(Assign, target, value)
}

// methodName gives a constructor no name, since no call spells it.
func methodName(name string) string {
	switch name {
	case "constructor", "__init__", "__construct", "initialize":
		return ""
	default:
		return "." + name
	}
}
