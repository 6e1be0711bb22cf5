package program

import (
	"strings"

	"sayso/backend/action"
	"sayso/backend/analysis/shell"
)

// unknownProgram is also the do of a program that starts commands in some way of its own.
func unknownProgram(c *call) {
	c.readsNamedFiles()
	c.guess(c.Command)
}

// usingFlags name a secret that a program uses without showing it.
const usingFlags = "--env-file --env_file --envfile --env-path --dotenv --dotenv-path --dotenv-file --env --environment --env-file-if-exists " +
	"-i --identity --identity-file --private-key --key-file --ssh-key --key --cert --kubeconfig --userconfig --netrc-file --config --credentials-file " +
	"--exclude --ignore --ignore-pattern --secret"

// proseFlags take text for people, which may mention anything.
const proseFlags = "-m --message --title -t --body -b --description -d --reason --notes --note --comment --prompt -p --text --summary --grep --query -q"

// outputFlags name the file that nearly any program replaces with its result.
const outputFlags = "-o --output --out --outfile --out-file --output-file --outputFile"

// readsNamedFiles counts each argument that names a file as a read of it, for the rules that deny reads.
func (c *call) readsNamedFiles() {
	for i, word := range c.Argv[1:] {
		flag := c.Argv[i]
		if name, value, attached := strings.Cut(word, "="); attached {
			flag, word = name, value
		}
		word = strings.TrimPrefix(strings.TrimPrefix(word, "@"), "file://")
		if word == "" || word[0] == '-' || len(word) > maxPathLength || isAmong(flag, usingFlags) || isAmong(flag, proseFlags) && !c.exists(word) {
			continue
		}
		_, _, listed := c.sh.Listed(word)
		isPath := action.Known(word) && strings.Contains(word, "/") && !strings.ContainsAny(word, " \n:")
		switch {
		case isAmong(flag, outputFlags) && c.exists(word) && !c.isDir(word):
			c.touch(word, touch{kind: action.Write, change: action.Overwrite, content: action.Hole, classes: incidental})
		case listed || isPath || c.exists(word):
			c.touch(word, touch{kind: action.Read, classes: incidental})
		}
	}
}

const (
	maxPathLength = 4096
	maxGuesses    = 8
)

// guess follows the commands that the arguments of an unknown program spell, since it may be a wrapper.
func (a *Analyzer) guess(command *shell.Command) {
	if command.Provenance.Has(action.Guessed) || command.Via != "" {
		return
	}
	guesses := 0
	for i, word := range command.Argv[1:] {
		if _, value, attached := strings.Cut(word, "="); attached && word[0] == '-' {
			word = value
		}
		first, _, isText := strings.Cut(word, " ")
		if guesses == maxGuesses || isAmong(command.Argv[i], proseFlags) || len(first) > maxPathLength || a.lookup(action.ProgramName(first)) == nil {
			continue
		}
		guesses++
		guessed := &shell.Command{Argv: command.Argv[i+1:], State: command.State.Muted(), Stdin: command.Stdin, Scope: command.Scope}
		guessed.Provenance |= action.Guessed
		if isText {
			a.sh.Spawn(guessed, word, []string{"sh"})
		} else {
			a.Run(guessed)
		}
	}
}
