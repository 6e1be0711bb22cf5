// Package program knows what commands do. It is the shell's Host: each command
// that the shell finds becomes actions here.
//
// The knowledge is in tables, one file for each family of programs. Most
// programs need only an entry with their flags and a few rows.
package program

import (
	"cmp"
	"path"
	"slices"
	"strings"

	"sayso/backend/action"
	"sayso/backend/analysis/shell"
	"sayso/backend/analysis/workspace"
)

// Analyzer collects the actions of one call.
type Analyzer struct {
	sh        *shell.Shell
	workspace *workspace.Workspace
	tables    [][]program
	actions   []*action.Action
	// moves holds what the call has moved, so that deleting it in its new place still counts.
	moves []moved
	// scriptDepth counts the scripts that are being looked through, and temps the names that mktemp has given.
	scriptDepth, temps int
}

// New returns an analyzer for one call.
func New(w *workspace.Workspace, user string) *Analyzer {
	a := &Analyzer{workspace: w, tables: allTables()}
	a.sh = shell.New(a, w, user)
	return a
}

// allTables returns every table, those of the most used programs first.
func allTables() [][]program {
	return [][]program{
		builtins, gitPrograms, readers, searchers, fileTools, editors, wrappers, shells, forges, javascriptTools, buildTools, pythonTools,
		interpreters, taskRunners, networkTools, remoteTools, processTools, archivers, compressors, packageManagers, containerTools, clusterTools,
		infrastructureTools, clouds, hostingTools, databaseClients, migrationTools, systemTools, secretTools, agentTools,
	}
}

// Shell adds the actions of bash text that starts in dir.
func (a *Analyzer) Shell(text, dir string) { a.sh.Run(text, dir) }

// Add adds an action that needs no analysis.
func (a *Analyzer) Add(found *action.Action) { a.actions = append(a.actions, found) }

// Actions returns what was found, in order.
func (a *Analyzer) Actions() []*action.Action { return a.actions }

func (a *Analyzer) emit(scope shell.Scope, found action.Action) *action.Action {
	found.Span, found.Via = scope.Span, scope.Via
	found.Owner = cmp.Or(found.Owner, scope.Owner)
	found.Provenance |= scope.Provenance
	a.sh.Spend(1)
	a.Add(&found)
	return &found
}

// Unreadable implements shell.Host.
func (a *Analyzer) Unreadable(scope shell.Scope, why string) {
	if scope.Via != "" || scope.Provenance.Has(action.Guessed) {
		scope.Provenance |= action.Uncertain
	}
	a.emit(scope, action.Action{Kind: action.Unknown, Harms: action.Unreadable, Target: why})
}

// Exceeded implements shell.Host.
func (a *Analyzer) Exceeded(scope shell.Scope, why string) {
	if scope.Via != "" {
		a.Unreadable(scope, why)
		return
	}
	a.emit(shell.Scope{Span: scope.Span}, action.Action{Kind: action.Unknown, Target: why})
}

// Open implements shell.Host.
func (a *Analyzer) Open(command *shell.Command, redirect shell.Redirect) {
	c := &call{Command: command, Analyzer: a, state: command.State}
	if redirect.Change == "" {
		c.read(redirect.Name)
		return
	}
	// The shell empties the file first, so "sort x > x" loses what x held.
	if file, known := c.resolve(redirect.Name); known && redirect.Change == action.Overwrite && a.lastCommandReads(file) {
		redirect.Content = shell.Stream{}
	}
	c.touch(redirect.Name, writing(redirect.Change, redirect.Content))
}

func (a *Analyzer) lastCommandReads(file string) bool {
	for _, found := range slices.Backward(a.actions) {
		if found.Owner == nil || found.Kind == action.Run {
			break
		}
		if found.Kind == action.Read && found.Path == file && marksOf(found.Owner).Has(readOnly) {
			return true
		}
	}
	return false
}

// Run implements shell.Host.
func (a *Analyzer) Run(command *shell.Command) shell.Outcome {
	name := action.ProgramName(command.Argv[0])
	if !action.Known(name) {
		a.Unreadable(command.Scope, "runs a command that is not known beforehand")
		a.guess(command)
		return shell.Either(command.State.Print(shell.UnknownStream))
	}
	c := &call{Command: command, Analyzer: a, state: command.State, output: shell.UnknownStream}
	entry := a.lookup(name)
	isPath := strings.Contains(action.SystemName(command.Argv[0]), "/")
	if entry == nil && isPath && action.Known(c.state.Abs(command.Argv[0])) {
		entry = a.lookup(path.Base(a.sh.Resolve(c.state, command.Argv[0])))
	}
	c.arguments = parse(entry, command.Argv[1:])
	c.run = a.emit(command.Scope, action.Action{Kind: action.Run, Argv: unmarked(command.Argv), Dir: shell.Unmarked(c.state.Dir()), Meaning: c.arguments})
	c.checkEnvironment()
	if entry == nil {
		unknownProgram(c)
		c.judgeByWords(command.Argv)
	} else {
		c.knownProgram()
	}
	if isPath {
		c.programOnDisk()
	}
	return c.finish()
}

func unmarked(argv []string) []string {
	if !slices.ContainsFunc(argv, func(word string) bool { return !action.Known(word) }) {
		return argv
	}
	plain := make([]string, len(argv))
	for i, word := range argv {
		plain[i] = shell.Unmarked(word)
	}
	return plain
}

func (a *Analyzer) lookup(name string) *program {
	if a.workspace.FoldsCase() {
		name = strings.ToLower(name)
	}
	for _, table := range a.tables {
		if entry := find(table, name); entry != nil {
			return entry
		}
	}
	// A version or a variant may follow the name, as in python3.12 and mkfs.ext4.
	if family, _, _ := strings.Cut(name, "."); family == "mkfs" {
		return a.lookup(family)
	}
	if unversioned := strings.TrimRight(name, "0123456789.-"); unversioned != name && unversioned != "" {
		return a.lookup(unversioned)
	}
	return nil
}
