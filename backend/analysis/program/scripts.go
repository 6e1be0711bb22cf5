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

// Scripts follows the code that a command runs without spelling it out.
type Scripts struct{ call *Call }

func (c *Call) Scripts() Scripts { return Scripts{c} }

// LookThrough follows what a script does. What it finds needs no allow, and what stays
// unknown does not ask. Via names the script, as in "the script ship".
func (s Scripts) LookThrough(via string, follow func(inside *Call)) {
	a := s.call.analyzer
	// A program in another language and the shell text that it starts share a name, so only a third use is a repeat.
	first := slices.Index(a.scripts, via)
	isRepeat := first >= 0 && slices.Contains(a.scripts[first+1:], via)
	switch isDeepest := len(a.scripts) == maxScriptDepth; {
	case isRepeat && (isDeepest || a.session.IsVeryCostly()):
		return // It has been followed already.
	case isDeepest:
		s.CutOff(via, fmt.Sprintf("the limit of %d scripts within each other", maxScriptDepth))
		return
	}
	inside := *s.call
	inside.process, inside.scope.Via = s.call.process.Muted(), cmp.Or(s.call.scope.Via, via)
	inside.result, inside.children = nil, 0
	wasInstalled := a.inInstalledProgram
	a.scripts, a.inInstalledProgram = append(a.scripts, via), wasInstalled || s.call.runsInstalledScript
	defer func() { a.scripts, a.inInstalledProgram = a.scripts[:len(a.scripts)-1], wasInstalled }()
	// The scripts within one share its steps.
	if !a.session.InScript(func() { follow(&inside) }) && len(a.scripts) == 1 {
		inside.Scripts().CutOff(via, fmt.Sprintf("the limit of %d steps", command.MaxScriptSteps))
	}
}

// Run looks through shell text that a file or a setting holds.
func (s Scripts) Run(via string, text word.Word, args ...word.Word) {
	s.call.runScriptWith("sh", via, text, args)
}

func (c *Call) runScriptWith(shell, via string, text word.Word, args []word.Word) {
	c.Scripts().Note(via, text)
	c.Scripts().LookThrough(via, func(inside *Call) { inside.SpawnIn(shell, inside.Child(nil), text, args...) })
}

// RunIn is Run in another folder.
func (s Scripts) RunIn(dir word.Word, via string, text word.Word) {
	before := s.call.process.Dir
	s.call.Env().EnterDir(dir)
	s.Run(via, text)
	s.call.process.Dir = before
}

// RunShellFile looks through a script for the shell of this name.
func (s Scripts) RunShellFile(shell string, name word.Word, args []word.Word) {
	if text, isReadable := s.Code(name); isReadable {
		s.call.runScriptWith(shell, ScriptName(name), text.ReplaceAll("\r\n", word.Of("\n")), append([]word.Word{name}, args...))
	}
}

// SourceShellFile looks through a shell script that runs in the calling shell, and so may change it.
func (s Scripts) SourceShellFile(name word.Word, args []word.Word) {
	text, isReadable := s.Code(name)
	if !isReadable || s.call.start.Caller == nil {
		return
	}
	s.Note(ScriptName(name), text)
	s.LookThrough(ScriptName(name), func(inside *Call) {
		script := inside.Child(nil)
		script.Process = s.call.process // its output goes where the command's does
		if result := s.call.start.Caller.Source(script, text, args); len(result) > 0 {
			s.call.result = result
		}
	})
}

// ScriptName names the script in a file for a person.
func ScriptName(file word.Word) string { return "the script " + file.Text() }

// Note keeps what the command runs, so that the person sees it and a change to it asks anew.
func (s Scripts) Note(via string, text word.Word) {
	if s.call.scope.Via == s.call.run.Via {
		s.call.run.Scripts = append(s.call.run.Scripts, action.Script{Name: via, Text: text.Text()})
	}
}

// Code returns the text of a file that is about to run, and notes where that cannot be known.
func (s Scripts) Code(name word.Word) (text word.Word, isReadable bool) {
	text, written := s.call.Disk().Source(name)
	s.call.runsInstalledScript = s.call.isInstalled(name)
	switch {
	case written && IsUnknownCode(text):
		s.call.RunsFetchedCode()
	case name.IsListed():
	case name.StartsUnknown() && !action.Known(path.Base(name.Text())):
		s.call.Unreadable("runs a script that is not known beforehand")
	case s.call.Machine() == nil && !s.call.Disk().Abs(name).IsKnown():
		why := "runs a script in a folder that is not known beforehand"
		s.call.analyzer.emit(s.call.scope, action.Action{Kind: action.Unknown, Provenance: action.Incidental, Target: why})
	}
	if written {
		return text, true
	}
	if text.IsKnown() {
		s.call.Touch(name, Opening()) // a script that is a secret shows in its error messages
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
