package shells

import (
	"slices"
	"strings"

	"sayso/backend/action"
	"sayso/backend/analysis/cmdline"
	"sayso/backend/analysis/command"
	"sayso/backend/analysis/program"
	"sayso/backend/analysis/program/outward"
	"sayso/backend/analysis/word"
)

// Shells run text, a script or their input.
var Shells = []program.Entry{
	{Names: "bash sh zsh dash ksh mksh ash fish", Style: cmdline.Raw, Handler: posixShell},
	{Names: "pwsh powershell", Style: cmdline.Raw, Handler: powerShell},
	{Names: "cmd", Style: cmdline.Raw, Handler: cmd},
	{Names: "nu csh tcsh", Style: cmdline.Raw, Handler: foreignShell},
}

func posixShell(c *program.Call) {
	letters, operands, onlyAsks := cutShellOptions(c.Operands)
	if strings.Contains(letters, "x") {
		c.TraceShell()
	}
	if action.ProgramName(c.Argv[0].Text()) == "zsh" && !onlyAsks && changesZsh(c.Operands[:len(c.Operands)-len(operands)]) {
		c.Unreadable("starts zsh with an option that may change what its text means")
	}
	switch {
	case onlyAsks:
		c.MarkAs(action.ReadOnly)
	case strings.Contains(letters, "n"):
		c.MarkAs(action.ReadOnly)
		c.Read(operands...)
	case strings.Contains(letters, "c") && len(operands) > 0:
		text := operands[0]
		if strings.Contains(letters, "e") {
			text = word.Concat(word.Of("set -e\n"), text)
		}
		c.MarkAs(action.Wrapper)
		c.SpawnIn(action.ProgramName(c.Argv[0].Text()), c.Child(nil), text, operands[1:]...)
	case len(operands) == 0 || strings.Contains(letters, "s") || operands[0].Is("/dev/stdin"):
		runInput(c, operands)
	default:
		c.Scripts().RunShellFile(action.ProgramName(c.Argv[0].Text()), operands[0], operands[1:])
		outward.JudgeByWords(c, operands...)
	}
}

// changesZsh reports whether zsh's own arguments set an option other than the usual ones.
func changesZsh(options []word.Word) bool {
	return slices.ContainsFunc(options, func(option word.Word) bool {
		return !option.Trim("-cdefilnosuvx").IsEmpty() && !option.Fits("pipefail|errexit|nounset|--login|--no-rcs|--interactive")
	})
}

// cutShellOptions reads a shell's own arguments, in which -c takes no value of its own.
// OnlyAsks is set where they ask for help or for the version.
func cutShellOptions(args []word.Word) (letters string, operands []word.Word, onlyAsks bool) {
	for len(args) > 0 && args[0].Fits("-*|+*") {
		option := args[0]
		args = args[1:]
		switch isLong := option.HasPrefix("--"); {
		case option.Fits("--|-"):
			return letters, args, false
		case option.Fits("--version|--help"):
			return letters, args, true
		case option.Fits("--rcfile|--init-file"), !isLong && option.ContainsAny("oO"):
			args = args[min(1, len(args)):]
		}
		if option.HasPrefix("-") && !option.HasPrefix("--") {
			letters += option.Text()[1:]
		}
	}
	return letters, args, false
}

// runInput follows the shell text on standard input.
func runInput(c *program.Call, args []word.Word) {
	text, file := c.Input()
	switch {
	case c.Stdin.Closed:
		c.Unreadable("starts an interactive shell, whose input is not known beforehand")
	case program.IsUnknownCode(text):
		c.RunsFetchedCode()
	case file != "":
		c.Scripts().RunShellFile(action.ProgramName(c.Argv[0].Text()), word.Of(file), args)
	default:
		c.MarkAs(action.Wrapper)
		child := c.Child(nil)
		child.Stdin = command.UnknownStream
		c.SpawnIn(action.ProgramName(c.Argv[0].Text()), child, text, word.Prepend(c.Argv[0].Text(), args)...)
	}
}

func foreignShell(c *program.Call) {
	if len(c.Operands) == 1 && c.Operand(0).Fits("--version|-Version|-v|--help") {
		c.MarkAs(action.ReadOnly)
		return
	}
	c.Unreadable("runs " + c.Argv[0].Text() + " code, which Sayso cannot read")
	c.GuessCommands()
}
