package program

import (
	"cmp"
	"strings"

	"sayso/backend/action"
	"sayso/backend/analysis/command"
	"sayso/backend/analysis/word"
)

// Output is a kind of thing that commands print.
type Output uint8

// The kinds of output.
const (
	UnknownOutput Output = iota
	// NoOutput is printed by a command that works silently.
	NoOutput
	// Input is standard input in another form or order, so that a secret in it shows.
	Input
	// Lines is some or all of the input's lines, in any order.
	Lines
	// Summary holds nothing of the input's text, as with a count or a digest.
	Summary
	// ShellSetup is well-known text for eval, as from "pyenv init -".
	ShellSetup
	// Settings are those of a service, among which a search may find credentials.
	Settings
	// Variables is the whole environment.
	Variables
)

// Stdout says what a command prints, for the pipe or the substitution that takes it.
type Stdout struct{ call *Call }

func (c *Call) Stdout() Stdout { return Stdout{c} }

// Produce says what kind of thing the command prints.
func (o Stdout) Produce(output Output) {
	switch output {
	case UnknownOutput:
	case NoOutput:
		o.call.output = command.Stream{}
	case Input:
		o.call.secrets.flow = scrambles
	case Lines:
		o.call.secrets.flow = keepsLines
	case Summary:
		o.call.secrets.flow = filtered
	case ShellSetup:
		o.call.output = command.Text(": " + action.Hole + "\n")
	case Variables:
		o.call.output.Text = o.call.Env().Listing()
	case Settings:
		o.call.output.Text = word.From(word.Settings{})
	}
}

// Set says what the command prints.
func (o Stdout) Set(output command.Stream) { o.call.output = output }

// SetOnFailure says what the command prints instead if it fails.
func (o Stdout) SetOnFailure(output command.Stream) { o.call.failedOutput = &output }

// Add adds text to what the command prints.
func (o Stdout) Add(text word.Word) { o.call.output.Text = word.Concat(o.call.output.Text, text) }

// PrintLine says that the command prints one line.
func (o Stdout) PrintLine(line word.Word) { o.call.output = command.Stream{Text: line.Append("\n")} }

// Answer is PrintLine for a command that is taken not to fail.
func (o Stdout) Answer(line word.Word) {
	o.PrintLine(line)
	o.call.CannotFail()
}

// CannotFail spares the commands that follow from being judged as if this one had failed.
func (c *Call) CannotFail() { c.cannotFail = true }

// Pipe tells the command that is fed with the output what it is.
func (o Stdout) Pipe(content command.Content, paths ...word.Word) {
	o.call.output.Source = &command.Source{Run: o.call.run, Content: content, Paths: paths}
}

// printFolder follows Row.Folder.
func (c *Call) printFolder(alternatives string) {
	for folder := range strings.SplitSeq(alternatives, "|") {
		first, _, _ := strings.Cut(folder, "/")
		var start word.Word
		if first == "~" {
			start = c.Env().Get("HOME")
		} else if variable, isVariable := strings.CutPrefix(first, "$"); isVariable {
			start = c.Env().Assigned(variable)
		}
		if !start.IsEmpty() {
			c.Stdout().PrintLine(start.Append(folder[len(first):]))
			return
		}
	}
}

// Listing returns the word that stands for any of the files that a tree picks in some roots.
// Without a tree it stands for any of the roots.
func (c *Call) Listing(roots []word.Word, tree *action.Tree, foldersOnly bool) word.Word {
	listing := &word.Listing{Roots: make([]word.Word, len(roots)), Tree: tree, FoldersOnly: foldersOnly}
	for i, root := range roots {
		listing.Roots[i] = c.Disk().Abs(root)
	}
	return word.From(listing)
}

// PrintListing says that the command prints the names of files.
func (o Stdout) PrintListing(roots []word.Word, tree *action.Tree) {
	o.PrintLine(o.call.Listing(roots, tree, false))
}

// PassSomeLines is the output of a filter of lines: names of files stay such, though only some of them may be left.
func (o Stdout) PassSomeLines() {
	input := o.call.Stdin.Text.TrimSuffix("\n")
	if listing, rest := input.CutListing(); listing != nil && rest.IsEmpty() {
		some := *listing
		if listing.Tree != nil {
			tree := *listing.Tree
			tree.Partial, some.Tree = true, &tree
		}
		o.PrintLine(word.From(&some))
		return
	}
	var names []word.Word
	for line := range input.Split("\n") {
		if input.IsEmpty() || !o.call.Disk().Exists(line) {
			return
		}
		names = append(names, line)
	}
	o.PrintListing(names, nil)
}

// IsHidden reports whether a pipe, a substitution or a redirect keeps the output from the agent.
func (o Stdout) IsHidden() bool { return o.call.process.Hidden }

// finish returns the ways in which the command may end.
func (c *Call) finish() command.Result {
	c.exposeUnfollowed()
	if c.result != nil {
		return c.result
	}
	if c.output.Text.Equal(word.Unknown) && c.Is(action.ReadOnly) && word.Has[word.Processes](c.Stdin.Text) {
		c.output.Text = c.Stdin.Text // filters cut the ids out of what ps prints
	}
	c.settleSecrets()
	c.output.Everyday = c.output.Everyday || c.Is(action.Everyday) || c.Stdin.Everyday && c.Is(action.ReadOnly)
	worked := command.Ending{Worked: action.Yes, Output: c.output, Plan: c.process.Plan}
	if c.cannotFail {
		return command.Result{worked}
	}
	return command.Result{worked, {Worked: action.No, Output: *cmp.Or(c.failedOutput, &c.output), Plan: c.start.Plan}}
}

func (c *Call) unknownResult() command.Result {
	return command.Result{{Worked: action.Maybe, Output: command.UnknownStream, Plan: c.start.Plan}}
}
