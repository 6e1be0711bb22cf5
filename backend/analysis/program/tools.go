package program

import (
	"sayso/backend/action"
	"sayso/backend/analysis/command"
	"sayso/backend/analysis/word"
)

// Follow calls a handler for something that is no command, such as one of an agent's own file tools.
// The handler may ask about files and touch them, but there are no arguments, traits or harms.
func (a *Analyzer) Follow(dir string, span action.Span, handler Handler) {
	c := a.newCall(&command.Command{Process: a.session.Start(dir), Scope: command.Scope{Span: span}})
	command.Contain(a, c.scope, func() { handler(c) })
}

// FollowAsCommand is Follow for a tool that does what only commands otherwise do, such as merging a branch.
func (a *Analyzer) FollowAsCommand(dir, name string, handler Handler) {
	c := a.newCall(&command.Command{Argv: word.List(name), Process: a.session.Start(dir)})
	c.Line, c.first = Parse(nil, nil), len(a.actions)
	c.run = a.emit(c.scope, action.Action{Kind: action.Run, Argv: []string{name}, Dir: dir, Meaning: c.Line, FormWords: 1})
	handler(c)
}

// TouchAny is Touch for a tool, which opens a device as it would any other file.
func (c *Call) TouchAny(name word.Word, access Access) {
	if IsDevice(name) {
		c.emitFile(name.Text(), name.Text(), access)
	}
	c.Touch(name, access)
}
