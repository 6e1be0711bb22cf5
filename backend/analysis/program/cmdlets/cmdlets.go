// Package cmdlets knows PowerShell's cmdlets. Most of those that do something act as the
// program that does the same, so that its logic is written once and rules about it apply.
//
// The shell binds the arguments by an entry's Flags. There a digit among a parameter's names is
// its position, "piped" lets it take the input, "pipedFiles" only an input of files, and
// "keepsWildcard" leaves the last name of a path unexpanded. Path and LiteralPath become the operands.
package cmdlets

import (
	"strings"

	"sayso/backend/action"
	"sayso/backend/analysis/cmdline"
	"sayso/backend/analysis/program"
	"sayso/backend/analysis/word"
)

// Tables returns every cmdlet's entry.
func Tables() [][]program.Entry {
	return [][]program.Entry{objects, items, network, machine}
}

// Find implements powershell.Cmdlets. The name "." stands for running a script.
func Find(name string) (string, cmdline.Grammar) {
	if name == "." {
		return name, &script
	}
	verb, noun, _ := strings.Cut(name, "-")
	if noun == "" || strings.ContainsAny(name, `/\. `) || !action.Known(name) || !word.IsAmong(strings.ToLower(verb), verbs) {
		return "", nil
	}
	for _, table := range Tables() {
		for i := range table {
			for own := range strings.SplitSeq(table[i].Names, " ") {
				if strings.EqualFold(own, name) {
					return own, &table[i]
				}
			}
		}
	}
	return name, &unlisted
}

var (
	script   = program.Entry{Names: ".", Style: cmdline.OneDash, Handler: runScript}
	unlisted = program.Entry{Names: "Verb-Noun", Style: cmdline.OneDash, Handler: judgeByName}
)

// actAs follows the cmdlet as a program with some flags, which are separated by spaces, and operands.
func actAs(c *program.Call, start string, operands ...word.Word) {
	c.ActAs(append(word.List(strings.Fields(start)...), operands...))
}

// flagIf returns a program's flag if the cmdlet has a switch.
func flagIf(c *program.Call, parameter, flag string) string {
	if c.Has(parameter) {
		return " " + flag
	}
	return ""
}

// flagsFor returns a program's flag before each value of some parameters.
func flagsFor(c *program.Call, flag string, parameters ...string) []word.Word {
	var flags []word.Word
	for _, value := range c.Values(parameters...) {
		flags = append(flags, word.Of(flag), value)
	}
	return flags
}

// only returns the value of a parameter that takes one. Several are alternatives, of which it is not known which holds.
func only(c *program.Call, parameter string) word.Word {
	if values := c.Values(parameter); len(values) > 1 {
		return word.Either(values...)
	}
	return c.Value(parameter)
}

// given returns all that the cmdlet is handed, as lines.
func given(c *program.Call) word.Word {
	return word.Join(append([]word.Word{c.Stdin.Text}, c.Argv[1:]...), "\n")
}
