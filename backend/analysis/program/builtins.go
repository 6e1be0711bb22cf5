package program

import (
	"path"
	"strings"

	"sayso/backend/analysis/shell"
)

var builtins = []program{
	{names: shell.Builtins, style: raw, is: readOnly, do: builtin},
	{names: "command builtin", flags: "v V p", style: stops, is: wrapper, do: command},
	{names: "eval", style: raw, is: wrapper, do: eval},
	{names: "source .", style: raw, do: source},
	{names: "type hash help times compgen", is: readOnly, rows: []row{{when: "* * -p"}, {when: "-C|F|W"}}},
	{names: "history", is: readOnly, rows: []row{{when: "-w|a|c|d"}}},
}

func builtin(c *call) {
	name := c.Argv[0]
	if isAmong(name, "set export declare") && (len(c.operands) == 0 || len(c.operands) == 1 && name != "set" && c.operand(0) == "-p") {
		listsEnvironment(c)
		return
	}
	if name == "declare" && c.operand(0) == "-p" && !c.state.Captured() {
		for _, variable := range c.from(1) {
			c.showsSecrets(c.sh.Value(c.state, variable))
		}
	}
	outcome := c.sh.Builtin(c.Command)
	if c.outcome = &outcome; (name == "echo" || name == "printf") && !c.state.Captured() {
		c.showsSecrets(strings.Join(c.operands, " "))
	}
}

func command(c *call) {
	if c.has("v", "V") {
		c.is(readOnly)
		which(c)
	} else if len(c.operands) > 0 {
		outcome := c.sh.Nest(c.Scope, c.state, func() shell.Outcome { return c.Run(c.inner(c.operands)) })
		c.outcome = &outcome
	}
}

func eval(c *call) {
	text := strings.TrimPrefix(strings.Join(c.operands, " "), "-- ")
	outcome := c.sh.Nest(c.Scope, c.state, func() shell.Outcome { return c.sh.Eval(c.inner(nil), text) })
	c.outcome = &outcome
}

func source(c *call) {
	name := c.operand(0)
	switch base := path.Base(name); {
	case name == "":
	case fitsWord(base, "activate|activate.*|nvm.sh|sdkman-init.sh|conda.sh|asdf.sh") && !c.wasWritten(name), strings.HasSuffix(name, ".cargo/env"):
		c.is(everyday)
	case fitsWord(base, ".env*|*.env") && !c.wasWritten(name):
		c.outcome = &shell.Outcome{OK: []*shell.State{c.withEnvFile(name)}, Failed: []*shell.State{c.State}}
	case name == "/dev/stdin":
		runInput(c, nil)
	default:
		c.sourceFile(name)
	}
}

func (c *call) wasWritten(name string) bool {
	_, written := c.content(name)
	return written
}

func (c *call) sourceFile(name string) {
	text, readable := c.code(name)
	if !readable {
		return
	}
	via := "the script " + name
	c.noteScript(via, text)
	c.lookThrough(via, func(inside *call) {
		command := inside.inner(nil)
		command.State = c.state
		outcome := c.sh.Source(command, text, c.from(1))
		// A script that was followed only in part, or that may exit, must not hide what comes after it.
		outcome = shell.Either(outcome.Map((*shell.State).Running).All()...)
		if len(outcome.OK) > 0 {
			c.outcome = &outcome
		}
	})
}
