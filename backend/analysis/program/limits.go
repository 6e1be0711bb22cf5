package program

import (
	"fmt"
	"io"
	"os"
	"slices"
	"strings"

	"sayso/backend/action"
	"sayso/backend/analysis/command"
	"sayso/backend/analysis/word"
	"sayso/backend/analysis/workspace"
)

// Large scripts, and what happens where a limit keeps one from being followed to its end.

// CutOff notes that a part of a script was not followed, which asks. Limit completes "passes …".
func (s Scripts) CutOff(script, limit string) {
	s.call.analyzer.cutOff(s.call.scope, "runs "+script+", which passes "+limit)
}

func (a *Analyzer) cutOff(scope command.Scope, why string) {
	// A command that is only guessed at may not run the script at all.
	if scope.Provenance.Has(action.Guessed) || a.inInstalledProgram {
		a.Unreadable(command.Scope{Span: scope.Span, Via: scope.Via, Provenance: action.Guessed}, why)
		return
	}
	a.emit(command.Scope{Span: scope.Span}, action.Action{Kind: action.Unknown, Harms: action.Unreadable, Target: why})
}

// OpenLarge opens a text file that is too large for Content, or returns nil. The caller closes it.
func (d Disk) OpenLarge(name word.Word) (file *os.File, size int64) {
	if resolved, known := d.Resolve(name); known && d.call.Machine() == nil {
		return d.call.process.OpenLarge(resolved)
	}
	return nil, 0
}

// Source is Content for a script or a manifest, which is read up to the size that a command may have.
func (d Disk) Source(name word.Word) (text word.Word, written bool) {
	text, written = d.Content(name)
	if written || !text.IsUnknown() || d.call.isInstalled(name) {
		return text, written
	}
	file, size := d.OpenLarge(name)
	if file == nil {
		return text, false
	}
	defer file.Close()
	var content strings.Builder
	if size > command.MaxText {
		d.call.Scripts().CutOff(ScriptName(name), fmt.Sprintf("the limit of %d MiB", command.MaxText>>20))
	} else if _, err := io.Copy(&content, io.LimitReader(file, size)); err == nil {
		return word.Of(content.String()), false
	}
	return text, false
}

// isInstalled reports whether a script came with a package or with the system. Like a compiled
// program it is known by its name, so it does not ask for being too long to follow.
func (c *Call) isInstalled(name word.Word) bool {
	file, _ := c.Disk().Resolve(name)
	isToolFolder := func(folder string) bool {
		return workspace.IsDependencyFolder(folder) || word.IsAmong(folder, ".yarn .nvm .sdkman .rvm .asdf")
	}
	isSystem := word.Fits(file, "/usr/*|/opt/homebrew/*|/nix/store/*") && !c.Disk().Place(name).Has(action.InRepository)
	return (isSystem || slices.ContainsFunc(strings.Split(file, "/"), isToolFolder)) && !c.process.Plan.Changes(file)
}
