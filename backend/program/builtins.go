package program

import (
	"path"
	"strings"

	"sayso/backend/action"
	"sayso/backend/shell"
)

var builtins = []program{
	{names: shell.Builtins, style: raw, is: readOnly, do: builtin},
	{names: "command builtin", flags: "v V p", style: stops, is: wrapper, do: command},
	{names: "eval", style: raw, is: wrapper, do: eval},
	{names: "source .", style: raw, do: source},
	{names: "bash sh zsh dash ksh mksh ash fish", style: raw, do: shellProgram},
	{names: "pwsh powershell cmd osascript nu csh tcsh", style: raw, do: foreignShell},
	{names: "type hash help times compgen", is: readOnly, rows: []row{{when: "* * -p"}, {when: "-C|F|W"}}},
	{names: "history", is: readOnly, rows: []row{{when: "-w|a|c|d"}}},
}

func builtin(c *call) {
	outcome := c.sh.Builtin(c.Command)
	c.outcome = &outcome
	switch name := c.Argv[0]; {
	case c.state.Captured():
	case name == "echo" || name == "printf":
		c.showsSecrets(strings.Join(c.operands, " "))
	case isAmong(name, "set export declare") && (len(c.operands) == 0 || c.operand(0) == "-p"):
		c.showsEnvironment()
	}
}

// showsSecrets notes that text is printed, which may hold a variable that is a credential.
func (c *call) showsSecrets(text string) {
	for _, secret := range c.sh.Secrets(text) {
		if secret.File != "" {
			c.read(secret.File)
		} else {
			c.does(printsCredentials, "prints $"+secret.Variable)
		}
	}
}

func (c *call) showsEnvironment() {
	for _, value := range c.state.Assigned() {
		c.showsSecrets(value)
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
		c.loadEnvFile(name)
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

// loadEnvFile sets the file's variables without learning their values, so that printing one counts as reading the file.
func (c *call) loadEnvFile(name string) {
	file, _ := c.resolve(name)
	text, _ := c.content(name)
	state := c.State
	for line := range strings.Lines(text) {
		variable, _, assigns := strings.Cut(strings.TrimPrefix(strings.TrimSpace(line), "export "), "=")
		if assigns && !strings.ContainsAny(variable, "# ") && c.sh.Spend(1) {
			state = state.Export(variable, c.sh.Conceal(shell.Secret{File: file}))
		}
	}
	c.outcome = &shell.Outcome{OK: []*shell.State{state}, Failed: []*shell.State{c.State}}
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

// shellProgram reads a shell's own arguments, in which -c takes no value of its own.
func shellProgram(c *call) {
	letters, operands := "", c.operands
	for len(operands) > 0 && len(operands[0]) > 0 && (operands[0][0] == '-' || operands[0][0] == '+') {
		option := operands[0]
		operands = operands[1:]
		if option == "--" || option == "-" {
			break
		}
		if option == "--version" || option == "--help" {
			c.is(readOnly)
			return
		}
		if option[0] == '-' && option[1] != '-' {
			letters += option[1:]
		}
		if fitsWord(option, "--rcfile|--init-file") || !strings.HasPrefix(option, "--") && strings.ContainsAny(option, "oO") {
			operands = operands[min(1, len(operands)):]
		}
	}
	switch {
	case strings.Contains(letters, "n"):
		c.is(readOnly)
		c.read(operands...)
	case strings.Contains(letters, "c") && len(operands) > 0:
		c.is(wrapper)
		c.spawn(c.inner(nil), withErrexit(letters, operands[0]), operands[1:]...)
	case len(operands) == 0 || strings.Contains(letters, "s") || operands[0] == "/dev/stdin":
		runInput(c, operands)
	default:
		c.shellFile(operands[0], operands[1:])
	}
}

func withErrexit(letters, text string) string {
	if strings.Contains(letters, "e") {
		return "set -e\n" + text
	}
	return text
}

// runInput follows the shell text on standard input.
func runInput(c *call, args []string) {
	text, file := c.input()
	switch {
	case c.Stdin.Closed:
		c.Unreadable(c.Scope, "starts an interactive shell, whose input is not known beforehand")
	case isUnknownCode(text):
		runsFetchedCode(c)
	case file != "":
		c.shellFile(file, args)
	default:
		c.is(wrapper)
		inner := c.inner(nil)
		inner.Stdin = shell.UnknownStream
		c.spawn(inner, text, append([]string{"sh"}, args...)...)
	}
}

func foreignShell(c *call) {
	c.Unreadable(c.Scope, "runs "+c.Argv[0]+" code, which Sayso cannot read")
	c.guess(c.Command)
}

// shellSetup is the do of a command that prints well-known set-up for eval.
func shellSetup(c *call) { c.output = shell.Stream{Text: ": " + action.Hole + "\n"} }
