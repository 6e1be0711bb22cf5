package program

import (
	"strings"

	"sayso/backend/action"
	"sayso/backend/analysis/shell"
)

var shells = []program{
	{names: "bash sh zsh dash ksh mksh ash fish", style: raw, do: shellProgram},
	{names: "pwsh powershell cmd osascript nu csh tcsh", style: raw, do: foreignShell},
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
		c.judgeByWords(operands)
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
