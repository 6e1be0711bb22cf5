package shells

import (
	"encoding/base64"
	"strings"

	"sayso/backend/action"
	"sayso/backend/analysis/command"
	"sayso/backend/analysis/program"
	"sayso/backend/analysis/program/outward"
	"sayso/backend/analysis/word"
)

// powerShellOptions are the options of pwsh and powershell, in the order in which a start of a name is tried.
const powerShellOptions = "command= file= encodedcommand= ec= version help ? windowstyle= workingdirectory= wd= " +
	"executionpolicy= ep= interactive sta inputformat= if= outputformat= of= settingsfile= configurationname= custompipename= commandwithargs= cwa="

// powerShellOption returns the full name of an option, which ends with "=" if it takes a value. It is empty for any other.
func powerShellOption(arg word.Word) string {
	name := strings.ToLower(strings.TrimLeft(arg.Text(), "-/"))
	for option := range strings.SplitSeq(powerShellOptions, " ") {
		if name != "" && strings.HasPrefix(option, name) {
			return option
		}
	}
	return ""
}

func powerShell(c *program.Call) {
	args := c.Operands
	isOption := func(arg word.Word) bool {
		return arg.Len() > 1 && (arg.HasPrefix("-") || arg.HasPrefix("/") && powerShellOption(arg) != "")
	}
	// What follows the options is a file for pwsh, and a command for Windows PowerShell.
	mode := "file="
	if strings.EqualFold(action.ProgramName(c.Argv[0].Text()), "powershell") {
		mode = "command="
	}
	for len(args) > 0 && isOption(args[0]) {
		option := powerShellOption(args[0])
		args = args[1:]
		if word.IsAmong(option, "version help ?") && len(args) == 0 {
			c.MarkAs(action.ReadOnly)
			return
		}
		if word.IsAmong(option, "command= file= encodedcommand= ec= commandwithargs= cwa=") {
			mode = option
			break
		}
		if len(args) > 0 && (strings.HasSuffix(option, "=") || option == "version") {
			if word.IsAmong(option, "workingdirectory= wd=") {
				c.Env().EnterDir(withSlashes(c, args[0]))
			}
			args = args[1:]
		}
	}
	switch {
	case len(args) == 0 || args[0].Is("-"):
		runInputIn(c, "pwsh")
	case mode == "file=":
		runFileIn(c, "pwsh", withSlashes(c, args[0]), args[1:])
	case mode == "command=":
		runTextIn(c, "pwsh", word.Join(args, " "))
	case mode == "commandwithargs=" || mode == "cwa=":
		runTextIn(c, "pwsh", args[0], args[1:]...)
	default:
		runEncoded(c, args[0])
	}
}

func withSlashes(c *program.Call, name word.Word) word.Word {
	name = name.ReplaceAll(`\`, word.Of("/"))
	if name.Fits("~|~/*") {
		return word.Concat(word.Of(c.Workspace().Home()), name.From(1))
	}
	return name
}

func runEncoded(c *program.Call, encoded word.Word) {
	data, err := base64.StdEncoding.DecodeString(encoded.Text())
	if err != nil {
		c.Unreadable("runs an encoded command that is not known beforehand")
		return
	}
	runTextIn(c, "pwsh", word.Of(command.FromUTF16(data)))
}

func runTextIn(c *program.Call, shell string, text word.Word, args ...word.Word) {
	c.MarkAs(action.Wrapper)
	c.SpawnIn(shell, c.Child(nil), text, word.Prepend("", args)...)
}

func runInputIn(c *program.Call, shell string) {
	switch text, file := c.Input(); {
	case c.Stdin.Closed:
		c.Unreadable("starts an interactive shell, whose input is not known beforehand")
	case program.IsUnknownCode(text):
		c.RunsFetchedCode()
	case file != "":
		runFileIn(c, shell, word.Of(file), nil)
	default:
		c.Stdin = command.UnknownStream
		runTextIn(c, shell, text)
	}
}

func runFileIn(c *program.Call, shell string, name word.Word, args []word.Word) {
	c.Scripts().RunShellFile(shell, name, args)
	outward.JudgeByWords(c, append([]word.Word{name}, args...)...)
}

// WindowsScript follows a program on disk that is a script of PowerShell or cmd, and reports whether it is one.
func WindowsScript(c *program.Call) bool {
	name, shell := c.Argv[0], "pwsh"
	switch lower := strings.ToLower(name.Text()); {
	case word.Fits(lower, "*.cmd|*.bat") && len(c.Chain) == 0:
		shell = "cmd"
	case !strings.HasSuffix(lower, ".ps1"):
		return false
	}
	c.Unmark(^action.Traits(0))
	c.Scripts().RunShellFile(shell, name, c.Argv[1:])
	return true
}

func cmd(c *program.Call) {
	for i, arg := range c.Operands {
		// Git Bash needs two slashes, and the command may follow the switch without a space.
		option := strings.ToLower(strings.TrimLeft(arg.Text(), "/"))
		if !arg.HasPrefix("/") || !word.Fits(option, "c*|k*|r*") {
			continue
		}
		fields := c.OperandsFrom(i + 1)
		if attached := arg.From(arg.Len() - len(option) + 1); !attached.IsEmpty() {
			fields = append([]word.Word{attached}, fields...)
		}
		runTextIn(c, "cmd", commandLine(fields))
		return
	}
	runInputIn(c, "cmd")
}

// commandLine returns the text that cmd reads, which has quotes around each of several arguments that has a space.
func commandLine(fields []word.Word) word.Word {
	quoted := make([]word.Word, len(fields))
	for i, field := range fields {
		if quoted[i] = field; len(fields) > 1 && field.Contains(" ") && !field.Contains(`"`) {
			quoted[i] = word.Concat(word.Of(`"`), field.Append(`"`))
		}
	}
	return word.Join(quoted, " ")
}
