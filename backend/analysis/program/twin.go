package program

import (
	"sayso/backend/action"
	"sayso/backend/analysis/command"
	"sayso/backend/analysis/word"
)

// ActAs follows the command as the program that does the same, as Remove-Item does with rm.
// The command takes that program's traits, and rules that stop the program stop it too.
func (c *Call) ActAs(argv []word.Word) {
	ownArgv, ownLine := c.Argv, c.Line
	c.Argv, c.Line = argv, Parse(c.Lookup(argv[0].Text()), argv[1:])
	c.chain = c.Chain
	twin := c.analyzer.emit(c.scope, action.Action{
		Kind: action.Run, Provenance: action.Incidental, Owner: c.run,
		Argv: word.Texts(argv), Dir: c.run.Dir, Meaning: c.Line, WorkDir: c.Env().Dir().Text(), FormWords: c.formWords(),
	})
	c.applyEntry()
	twin.Traits = c.run.Traits
	c.Argv, c.Line, c.chain = ownArgv, ownLine, ownLine.Chain
}

// followBound follows a command whose entry the shell has found, and whose arguments it has bound.
func (a *Analyzer) followBound(c *Call) command.Result {
	c.Line, c.chain = c.start.Line, c.start.Line.Chain
	c.run = a.emit(c.scope, action.Action{Kind: action.Run, Argv: word.Texts(c.Argv), Dir: c.Env().Dir().Text(), Meaning: c.Line})
	c.applyEntry()
	c.run.WorkDir, c.run.FormWords = c.Env().Dir().Text(), 1
	return c.finish()
}
