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

// maxScriptDepth also ends a script that starts itself.
const maxScriptDepth = 8

// IsInScript reports whether the command was found in a script, and not in the call's own text.
func (c *Call) IsInScript() bool { return c.scope.Via != "" }

// LookThrough follows what a script does. What it finds needs no allow, and what stays
// unknown does not ask. Via names the script, as in "the script ship".
func (c *Call) LookThrough(via string, follow func(inside *Call)) {
	a := c.analyzer
	switch isDeepest := len(a.scripts) == maxScriptDepth; {
	case (isDeepest || a.session.IsVeryCostly()) && slices.Contains(a.scripts, via):
		return // A script that has come round again has been followed already.
	case isDeepest:
		c.CutOff(via, fmt.Sprintf("the limit of %d scripts within each other", maxScriptDepth))
		return
	}
	inside := *c
	inside.process, inside.scope.Via = c.process.Muted(), cmp.Or(c.scope.Via, via)
	inside.result, inside.children = nil, 0
	wasInstalled := a.inInstalledProgram
	a.scripts, a.inInstalledProgram = append(a.scripts, via), wasInstalled || c.runsInstalledScript
	defer func() { a.scripts, a.inInstalledProgram = a.scripts[:len(a.scripts)-1], wasInstalled }()
	// The scripts within one share its steps.
	if !a.session.InScript(func() { follow(&inside) }) && len(a.scripts) == 1 {
		inside.CutOff(via, fmt.Sprintf("the limit of %d steps", command.MaxScriptSteps))
	}
}

// RunScript looks through shell text that a file or a setting holds.
func (c *Call) RunScript(via string, text word.Word, args ...word.Word) {
	c.runScriptWith("sh", via, text, args)
}

func (c *Call) runScriptWith(shell, via string, text word.Word, args []word.Word) {
	c.NoteScript(via, text)
	c.LookThrough(via, func(inside *Call) { inside.SpawnIn(shell, inside.Child(nil), text, args...) })
}

// RunScriptIn is RunScript in another folder.
func (c *Call) RunScriptIn(dir word.Word, via string, text word.Word) {
	before := c.process.Dir
	c.EnterDir(dir)
	c.RunScript(via, text)
	c.process.Dir = before
}

// RunShellFile looks through a script for the shell of this name.
func (c *Call) RunShellFile(shell string, name word.Word, args []word.Word) {
	if text, isReadable := c.Code(name); isReadable {
		c.runScriptWith(shell, ScriptName(name), text.ReplaceAll("\r\n", word.Of("\n")), append([]word.Word{name}, args...))
	}
}

// SourceShellFile looks through a shell script that runs in the calling shell, and so may change it.
func (c *Call) SourceShellFile(name word.Word, args []word.Word) {
	text, isReadable := c.Code(name)
	if !isReadable || c.start.Caller == nil {
		return
	}
	c.NoteScript(ScriptName(name), text)
	c.LookThrough(ScriptName(name), func(inside *Call) {
		script := inside.Child(nil)
		script.Process = c.process // its output goes where the command's does
		if result := c.start.Caller.Source(script, text, args); len(result) > 0 {
			c.result = result
		}
	})
}

// ScriptName names the script in a file for a person.
func ScriptName(file word.Word) string { return "the script " + file.Text() }

// NoteScript keeps what the command runs, so that the person sees it and a change to it asks anew.
func (c *Call) NoteScript(via string, text word.Word) {
	if c.scope.Via == c.run.Via {
		c.run.Scripts = append(c.run.Scripts, action.Script{Name: via, Text: text.Text()})
	}
}

// Code returns the text of a file that is about to run, and notes where that cannot be known.
func (c *Call) Code(name word.Word) (text word.Word, isReadable bool) {
	text, written := c.Source(name)
	c.runsInstalledScript = c.isInstalled(name)
	switch {
	case written && IsUnknownCode(text):
		c.RunsFetchedCode()
	case name.IsListed():
	case name.StartsUnknown() && !action.Known(path.Base(name.Text())):
		c.Unreadable("runs a script that is not known beforehand")
	case c.Machine() == nil && !c.Abs(name).IsKnown():
		why := "runs a script in a folder that is not known beforehand"
		c.analyzer.emit(c.scope, action.Action{Kind: action.Unknown, Provenance: action.Incidental, Target: why})
	}
	if written {
		return text, true
	}
	if text.IsKnown() {
		c.Touch(name, Opening()) // a script that is a secret shows in its error messages
	}
	return text, text.IsKnown()
}

// RunsFetchedCode notes code that does not exist until the call runs.
func (c *Call) RunsFetchedCode() {
	c.Unreadable("runs code that it has only just fetched or generated")
}

// IsUnknownCode reports whether a whole line of some code is unknown.
func IsUnknownCode(code word.Word) bool {
	for line := range strings.SplitSeq(code.Text(), "\n") {
		if !action.Known(line) && strings.Trim(line, " \t\r"+action.Hole) == "" {
			return true
		}
	}
	return false
}
