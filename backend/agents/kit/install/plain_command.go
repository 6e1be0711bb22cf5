package install

import (
	"slices"
	"strings"

	"sayso/backend/agents/agent"
)

// cmdSpecials are the characters that cmd.exe reads only in quotes.
const cmdSpecials = " \t\"&|<>^()%!,;="

// PlainCommand spells Argv for an agent that hands it to cmd.exe in a way that no quote survives.
func (j *Job) PlainCommand(event ...string) string {
	argv := j.Argv(event...)
	if strings.ContainsAny(argv[0], cmdSpecials) {
		argv[0] = shortPath(argv[0])
	}
	if strings.ContainsAny(argv[0], cmdSpecials) {
		j.Note("The hook cannot start from " + j.Hook + ". Move Sayso to a folder with no space or punctuation in its path, and run setup again.")
	}
	// The guards need the home's long name. The account gives that, and a repository cannot change it either.
	if at := slices.Index(argv, agent.HomeFlag); at >= 0 && strings.ContainsAny(argv[at+1], cmdSpecials) {
		argv = slices.Replace(argv, at, at+2, agent.AccountHomeFlag)
	}
	return strings.Join(argv, " ")
}

// plainWords returns the words of a PlainCommand, in which a backslash is no escape, and nil for any other command.
func plainWords(command string) []string {
	if argv := strings.Fields(command); len(argv) > 0 && strings.Index(argv[0], `:\`) == 1 && isHook(argv[0]) {
		return argv
	}
	return nil
}
