package program

import (
	"cmp"
	"slices"

	"sayso/backend/action"
	"sayso/backend/analysis/shell"
)

// call is one command while its table entry is applied.
type call struct {
	*shell.Command
	*Analyzer
	*arguments
	run *action.Action
	// state is the shell's state once the command has worked.
	state  *shell.State
	output shell.Stream
	// failedOutput is the output of a failure, where that is known to differ.
	failedOutput *shell.Stream
	// certain is set for a command that is taken not to fail.
	certain bool
	// outcome, where it is set, stands for state, output and certain.
	outcome *shell.Outcome
}

func (c *call) finish() shell.Outcome {
	if c.outcome != nil {
		return *c.outcome
	}
	if c.output.Text == action.Hole && marksOf(c.run).Has(readOnly) && len(c.sh.Processes(c.Stdin.Text)) > 0 {
		c.output.Text = c.Stdin.Text // filters cut the ids out of what ps prints
	}
	c.passSecrets()
	c.output.Everyday = c.output.Everyday || marksOf(c.run).Has(everyday) || c.Stdin.Everyday && marksOf(c.run).Has(readOnly)
	if marksOf(c.run).Has(printsCredentials) {
		c.output.Credential = c.run
	}
	worked := c.State.Resume(c.state.Print(c.output))
	if c.certain {
		return shell.Worked(worked)
	}
	return shell.Outcome{OK: []*shell.State{worked}, Failed: []*shell.State{c.State.Print(*cmp.Or(c.failedOutput, &c.output))}}
}

// is adds classes to the command, and isNot takes some away.
func (c *call) is(classes marks)    { setMarks(c.run, marksOf(c.run)|classes) }
func (c *call) isNot(classes marks) { setMarks(c.run, marksOf(c.run)&^classes) }

// does marks a command that a guard may stop, with a few words on what it does.
func (c *call) does(classes marks, effect string) {
	c.isNot(readOnly | everyday)
	c.is(classes)
	c.run.Effect = action.Show(shell.Unmarked(effect))
}

// mayBe notes that the command could be in some classes. That is an action of its
// own, since a rule that names the command still matches it for certain.
func (c *call) mayBe(classes marks) {
	c.emit(c.Scope, action.Action{Kind: action.Run, Harms: action.Harms(classes / harm), Provenance: action.Uncertain | action.Incidental, Argv: c.run.Argv, Dir: c.run.Dir, Meaning: c.run.Meaning})
}

// prints sets what the command certainly prints.
func (c *call) prints(line string) { c.output, c.certain = shell.Stream{Text: line + "\n"}, true }

// enterDir makes the rest of the command work in another folder.
func (c *call) enterDir(dir string) { c.state = c.state.In(c.state.Abs(dir)) }

// fetch adds a request to a URL.
func (c *call) fetch(url string) {
	c.emit(c.Scope, action.Action{Kind: action.Fetch, Target: shell.Unmarked(url), Owner: c.run})
}

// input returns the text on standard input, and the name of the file that holds it, if one on disk does.
func (c *call) input() (text, file string) {
	if c.Stdin.File == "" {
		return c.Stdin.Text, ""
	}
	text, written := c.sh.Content(c.state, c.Stdin.File)
	if written {
		return text, ""
	}
	return text, c.Stdin.File
}

// content returns the text of a file, or a Hole, and whether the call itself wrote it.
func (c *call) content(name string) (text string, written bool) {
	if c.Machine != nil || !action.Known(c.state.Abs(name)) {
		return action.Hole, false
	}
	stream := c.sh.Read(c.state, name)
	if stream.File == "" {
		return stream.Text, true
	}
	return c.sh.Content(c.state, stream.File)
}

// nothing is the do of a program whose arguments are no files.
func nothing(*call) {}

// previousCommand returns the arguments of the command that was found before this one.
func (c *call) previousCommand() *arguments {
	for _, found := range slices.Backward(c.actions) {
		if args, isCommand := found.Meaning.(*arguments); isCommand && found != c.run {
			return args
		}
	}
	return &arguments{}
}
