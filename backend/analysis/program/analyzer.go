// Package program turns commands into actions. It is the command.Host of every shell.
//
// It knows no program by name. That knowledge is in the tables of the packages below this one,
// one for each family. An Entry gives a program's flags, and its Rows what its commands do: their
// traits and harms, the Role of their operands and the kind of their Output. Where that is not
// enough, a Handler says the rest through the methods of Call.
package program

import (
	"cmp"
	"fmt"
	"path"
	"slices"
	"strings"

	"sayso/backend/action"
	"sayso/backend/analysis/command"
	"sayso/backend/analysis/word"
)

// Analyzer collects the actions of one call.
type Analyzer struct {
	session *command.Session
	catalog *Catalog
	shells  []namedShell
	actions []*action.Action

	// moves holds what the call has moved, so that deleting it in its new place still counts.
	moves []move
	// contexts holds the current context of each tool that the call has switched to another.
	contexts map[string]string
	// madeUp holds the paths that stand for files whose real places are not known.
	madeUp []string
	// scripts names those that are being looked through, the outermost first.
	scripts []string
	// inInstalledProgram is set while one of them is the script of an installed program.
	inInstalledProgram bool
	// temps counts the names given to temporary files.
	temps int
}

type namedShell struct {
	command.Shell
	names string
}

// NewAnalyzer returns an analyzer for one call.
func NewAnalyzer(session *command.Session, catalog *Catalog) *Analyzer {
	return &Analyzer{session: session, catalog: catalog}
}

// AddShell says which shell reads the text that is given to the programs with these space-separated
// names. The first that is added also reads all other text, such as that of a package's scripts.
func (a *Analyzer) AddShell(names string, shell command.Shell) {
	a.shells = append(a.shells, namedShell{shell, names})
}

func (a *Analyzer) shell(name string) command.Shell {
	at := slices.IndexFunc(a.shells, func(s namedShell) bool { return word.IsAmong(name, s.names) })
	return a.shells[max(at, 0)].Shell
}

// RunText adds the actions of a call's own text, which a shell of this name runs in dir.
func (a *Analyzer) RunText(shell, text, dir string) {
	whole := command.Scope{Span: action.Span{End: len(text)}}
	limit, finished := a.session.InCall(text, func() {
		command.Contain(a, whole, func() { a.shell(shell).Run(text, a.session.Start(dir)) })
	})
	if !finished {
		a.Exceeded(whole, fmt.Sprintf("following it takes more than the limit of %d steps", limit))
	}
}

// Add adds an action that needs no analysis.
func (a *Analyzer) Add(found *action.Action) { a.actions = append(a.actions, found) }

// User is the name of the person's account.
func (a *Analyzer) User() string { return a.session.User }

// Actions returns what was found, in order.
func (a *Analyzer) Actions() []*action.Action { return a.actions }

func (a *Analyzer) emit(scope command.Scope, found action.Action) *action.Action {
	found.Span, found.Via = scope.Span, scope.Via
	found.Owner = cmp.Or(found.Owner, scope.Owner)
	found.Provenance |= scope.Provenance
	a.session.Spend(1)
	a.Add(&found)
	return &found
}

// Unreadable implements command.Host.
func (a *Analyzer) Unreadable(scope command.Scope, why string) {
	if scope.Via != "" || scope.Provenance.Has(action.Guessed) {
		scope.Provenance |= action.Uncertain
	}
	a.emit(scope, action.Action{Kind: action.Unknown, Harms: action.Unreadable, Target: why})
}

// Exceeded implements command.Host.
func (a *Analyzer) Exceeded(scope command.Scope, why string) {
	if scope.Via != "" {
		a.cutOff(scope, "runs "+scope.Via+", and "+why)
		return
	}
	a.emit(command.Scope{Span: scope.Span}, action.Action{Kind: action.Unknown, Target: why})
}

// Open implements command.Host.
func (a *Analyzer) Open(cmd *command.Command, redirect command.Redirect) {
	c := a.newCall(cmd)
	if redirect.Change == "" {
		// The secrets of such a file are followed from here.
		isFollowed := redirect.FeedsInput && c.Machine() == nil && c.Disk().Open(redirect.Name).Text.HasContent()
		c.Touch(redirect.Name, Access{Kind: action.Read, NamesOnly: isFollowed})
		return
	}
	c.exposeCopy(redirect)
	a.catalog.Redirected(c, redirect)
	// The shell empties the file first, so "sort x > x" loses what x held.
	if file, known := c.Disk().Resolve(redirect.Name); known && redirect.Change == action.Overwrite && a.lastCommandReads(file) {
		redirect.Content = command.Stream{}
	}
	c.Touch(redirect.Name, Writing(redirect.Change, redirect.Content))
}

func (a *Analyzer) lastCommandReads(file string) bool {
	for _, found := range slices.Backward(a.actions) {
		if found.Owner == nil || found.Kind == action.Run {
			break
		}
		if found.Kind == action.Read && found.Path == file && found.Owner.Traits.Has(action.ReadOnly) {
			return true
		}
	}
	return false
}

// Run implements command.Host.
func (a *Analyzer) Run(cmd *command.Command) (result command.Result) {
	c := a.newCall(cmd)
	if !command.Contain(a, cmd.Scope, func() { result = a.follow(c) }) {
		return c.unknownResult()
	}
	return result
}

func (a *Analyzer) follow(c *Call) command.Result {
	cmd := c.start
	if cmd.Line != nil {
		return a.followBound(c)
	}
	cmd.Argv = c.usualSpelling(cmd.Argv)
	c.Argv = cmd.Argv
	name := cmd.Argv[0].Text()
	if !action.Known(action.ProgramName(name)) {
		c.Unreadable("runs a command that is not known beforehand")
		c.GuessCommands()
		return c.unknownResult()
	}
	entry, isPath := c.Lookup(action.ProgramName(name)), strings.Contains(action.SystemName(name), "/")
	if entry == nil && isPath && cmd.Abs(cmd.Argv[0]).IsKnown() {
		entry = c.Lookup(path.Base(cmd.Resolve(name))) // a symlink may give a program another name
	}
	c.Line = Parse(entry, cmd.Argv[1:])
	c.chain = c.Chain
	c.first = len(a.actions)
	c.run = a.emit(cmd.Scope, action.Action{Kind: action.Run, Argv: word.Texts(cmd.Argv), Dir: cmd.Dir.Text(), Meaning: c.Line})
	c.checkEnvironment()
	if entry == nil {
		a.catalog.Unknown(c)
		a.catalog.Finish(c)
	} else {
		c.applyEntry()
	}
	if isPath {
		a.catalog.OnDisk(c)
	}
	c.run.Rewrites = c.rewritesProject()
	c.run.WorkDir, c.run.FormWords = c.Env().Dir().Text(), c.formWords()
	return c.finish()
}
