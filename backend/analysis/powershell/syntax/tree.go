// Package syntax parses PowerShell. It follows PowerShell's own parser on all that it
// accepts, and its tree keeps only what decides which commands run, and with which arguments.
package syntax

// Node is a statement or an expression. In PowerShell either has a value.
type Node interface{ isNode() }

type node struct{}

func (node) isNode() {}

// Script is a whole text, a script block or the body of a function.
type Script struct {
	node
	Parameters []Parameter
	// Process runs once for each input, between Begin and End. Plain statements are in End.
	Begin, Process, End []Node
	// Source is the text between the braces.
	Source string
}

// Parameter is one that a script declares.
type Parameter struct {
	Name     string
	IsSwitch bool
	// IsIrregular is set where an attribute changes which argument it takes.
	IsIrregular bool
	// Default is nil where there is none.
	Default Node
}

// Pipeline feeds the output of each stage to the next.
type Pipeline struct {
	node
	Stages []Stage
}

// Stage is a Command, or at the start of a pipeline any expression. Start and End are offsets in the text.
type Stage struct {
	Start, End int
	Node       Node
	Redirects  []Redirect
}

// Redirect sends a stream to a file.
type Redirect struct {
	// Stream is '1' for the output, '2' to '6' for the others, and '*' for all.
	Stream  byte
	Appends bool
	// File is nil where the stream is merged into another.
	File Node
}

// Command calls a function, a cmdlet, a script or a program.
type Command struct {
	node
	Name      Node
	Arguments []Argument
	// IsDotted is set where it runs in the caller's scope.
	IsDotted bool
	// IsProgram is set where the name cannot be that of a function, an alias or a cmdlet.
	IsProgram bool
}

// Argument is -Name, a value, or both as in -Name:value.
type Argument struct {
	Name  string
	Value Node
	// IsSplatted is set for @variable, which stands for several arguments.
	IsSplatted bool
}

// Chain runs Right if Left has worked (&&), or else if it has failed (||).
type Chain struct {
	node
	Left, Right Node
	OnSuccess   bool
}

// Assignment has an Operator such as "+" for +=, and none for =.
type Assignment struct {
	node
	Target, Value Node
	Operator      string
}

// If also stands for the ternary operator. An elseif is an If in Else.
type If struct {
	node
	Condition  Node
	Then, Else []Node
}

// Loop is for, while or do. Its Body, which includes its tests, runs any number of times.
type Loop struct {
	node
	Before, Body []Node
}

// ForEach runs its Body for each of some items. A switch is one over $_.
type ForEach struct {
	node
	IsSwitch bool
	Variable string
	Items    Node
	Body     []Node
}

// Try has the statements of each of its catch clauses.
type Try struct {
	node
	Body, Finally []Node
	Catches       [][]Node
}

// Function defines a function or a filter.
type Function struct {
	node
	Name string
	Body *Script
}

// Jump is return, exit, throw, break or continue. Its Value may be nil.
type Jump struct {
	node
	Keyword string
	Value   Node
}

// Unsupported is valid code whose effect the tree cannot express. What names it, as in "a class".
type Unsupported struct {
	node
	What string
}

// Literal is text or a number.
type Literal struct {
	node
	Text string
	// IsBare is set for text without quotes.
	IsBare, IsNumber bool
}

// Text is a string with variables or statements in it.
type Text struct {
	node
	Parts  []Node
	IsBare bool
}

// Variable has a Name that may start with a scope or a drive, as in env:PATH.
type Variable struct {
	node
	Name string
}

// List is items with commas between them.
type List struct {
	node
	Items []Node
	// Source is set for an argument. PowerShell 7 hands a program that text, and not the items.
	Source string
}

// Group is (…), $(…) or @(…).
type Group struct {
	node
	Body    []Node
	IsArray bool
}

// Table is @{…}.
type Table struct {
	node
	Keys, Values []Node
}

// Type is [Name].
type Type struct {
	node
	Name string
}

// Cast is [Type]Operand.
type Cast struct {
	node
	Type    string
	Operand Node
}

// Operation has its Operator in lower case. Left is nil for a unary one.
type Operation struct {
	node
	Operator    string
	Left, Right Node
}

// Member is a property, or a call of a method.
type Member struct {
	node
	Of, Name         Node
	IsStatic, IsCall bool
	Arguments        []Node
}

// Index is Of[At].
type Index struct {
	node
	Of, At Node
}
