package program

import (
	"cmp"
	"path"
	"slices"
	"strings"

	"sayso/backend/action"
	"sayso/backend/shell"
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
	if c.output.Text == action.Hole && c.run.Classes.Has(readOnly) && len(c.sh.Processes(c.Stdin.Text)) > 0 {
		c.output.Text = c.Stdin.Text // filters cut the ids out of what ps prints
	}
	c.output.Everyday = c.output.Everyday || c.run.Classes.Has(everyday) || c.Stdin.Everyday && c.run.Classes.Has(readOnly)
	if c.run.Classes.Has(printsCredentials) {
		c.output.Credential = c.run
	}
	worked := c.State.Resume(c.state.Print(c.output))
	if c.certain {
		return shell.Worked(worked)
	}
	return shell.Outcome{OK: []*shell.State{worked}, Failed: []*shell.State{c.State.Print(*cmp.Or(c.failedOutput, &c.output))}}
}

// is adds classes to the command, and isNot takes some away.
func (c *call) is(classes action.Classes)    { c.run.Classes |= classes }
func (c *call) isNot(classes action.Classes) { c.run.Classes &^= classes }

// does marks a command that a guard may stop, with a few words on what it does.
func (c *call) does(classes action.Classes, effect string) {
	c.isNot(readOnly | everyday)
	c.is(classes)
	c.run.Effect = action.Show(shell.Unmarked(effect))
}

// prints sets what the command certainly prints.
func (c *call) prints(line string) { c.output, c.certain = shell.Stream{Text: line + "\n"}, true }

func (c *call) knownProgram() {
	entry := c.leaf()
	if c.asksForHelp() {
		c.is(readOnly)
		return
	}
	if (len(entry.subs) > 0 || len(entry.rows) > 0) && entry.do == nil && shell.Unmarked(c.operand(0)) == action.Hole && len(c.loose) == 0 {
		c.Unreadable(c.Scope, "runs a "+c.Argv[0]+" command that is not known beforehand")
	}
	for _, outer := range c.chain[:len(c.chain)-1] {
		c.is(outer.is & installs)
	}
	classes, do := entry.is, entry.do
	if found := c.row(); found != nil {
		classes, do = found.is|classes&installs, found.do
	}
	if c.isDryRun() {
		classes &= permitting | controlsSayso
	}
	c.is(classes)
	if c.chain[0].name() == "git" {
		c.enterGit()
	} else if dir := c.value("chdir"); dir != "" {
		c.enterDir(dir)
	}
	if do != nil {
		do(c)
	} else if !classes.Has(readOnly | plain) {
		c.readsNamedFiles()
	}
	c.flagFiles()
	if c.run.Classes.Has(everyday) && c.Via == "" && slices.ContainsFunc(c.Argv[1:], c.leadsOutside) {
		c.isNot(everyday)
	}
}

// leadsOutside reports whether an argument names a place outside the project, where a build or a test may write too.
func (c *call) leadsOutside(word string) bool {
	word = word[strings.IndexByte(word, '=')+1:]
	if !strings.Contains(word, "/") && word != ".." || len(word) > maxPathLength || c.Argv[0] == "source" || c.Argv[0] == "." {
		return false
	}
	file, known := c.resolve(word)
	if !known || c.workspace.Place(file) != 0 || isStream(word) || fitsWord(file, "/usr/*|/opt/*|/nix/*|/Library/*|/Applications/*") {
		return false
	}
	// What lies in no folder that exists is a pattern, such as /api/users.
	return action.Within(c.workspace.Home(), file) || c.exists(file) || path.Dir(file) != "/" && c.exists(path.Dir(file))
}

// asksForHelp also covers asking for the version.
func (c *call) asksForHelp() bool {
	if len(c.Argv) == 2 && (c.Argv[1] == "--help" || c.Argv[1] == "--version") {
		return c.style()&raw == 0
	}
	if entry := c.leaf(); len(c.Argv) == 2 && entry.is&^installs == 0 && len(c.chain) == 1 {
		return len(entry.subs) > 0 && c.Argv[1] == "-v" || len(entry.subs)+len(entry.rows) > 0 && isAmong(c.Argv[1], "-V -version")
	}
	hasVerbs := len(c.chain) > 1 || len(c.leaf().rows) > 0 && !c.leaf().is.Has(readOnly|plain)
	if !hasVerbs || len(c.flags) == 0 {
		return false
	}
	// After an undeclared flag, --help may be that flag's value.
	last := len(c.flags) - 1
	if f := c.flags[last]; f.name == "h" && !f.declared {
		return len(c.Argv) == 3 && c.Argv[2] == "-h"
	}
	return c.flags[last].name == "help" && c.has("help") && (last == 0 || c.flags[last-1].declared)
}

func (c *call) isDryRun() bool {
	return c.has("dry-run", "dryrun", "what-if") && c.value("dry-run") != "none" && !c.has("no-dry-run")
}

// flagFiles adds the files that the declared flags name, and notes a credential that is handed over unseen.
func (c *call) flagFiles() {
	for _, f := range c.flags {
		switch {
		case f.takes == '<':
			c.read(f.value)
		case f.takes == '>' && f.value != "-":
			c.touch(f.value, writing(action.Overwrite, shell.UnknownStream))
		case c.Stdin.Credential != nil && (strings.HasSuffix(f.name, "-stdin") || f.name == "with-token"):
			c.Stdin.Credential.Classes &^= printsCredentials
		}
	}
}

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
