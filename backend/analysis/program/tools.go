package program

import (
	"sayso/backend/action"
	"sayso/backend/analysis/command"
	"sayso/backend/analysis/word"
)

// Follow calls a handler for something that is no command, such as one of an agent's own file tools.
// The handler may ask about files and touch them, but there are no arguments, traits or harms.
func (a *Analyzer) Follow(dir string, span action.Span, handler Handler) {
	handler(a.newCall(&command.Command{Process: a.session.Start(dir), Scope: command.Scope{Span: span}}))
}

// TouchAny is Touch for a tool, which opens a device as it would any other file.
func (c *Call) TouchAny(name word.Word, access Access) {
	if IsDevice(name) {
		c.emitFile(name.Text(), name.Text(), access)
	}
	c.Touch(name, access)
}
