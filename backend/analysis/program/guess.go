package program

import (
	"strings"

	"sayso/backend/action"
	"sayso/backend/analysis/command"
	"sayso/backend/analysis/word"
)

// What can be told from the arguments of a program whose table says little, or that has none.

const (
	// usingFlags name a secret that a program uses without showing it.
	usingFlags = "--env-file --env_file --envfile --env-path --dotenv --dotenv-path --dotenv-file --env --environment " +
		"--env-file-if-exists -i --identity --identity-file --private-key --key-file --ssh-key --key --cert --kubeconfig " +
		"--userconfig --netrc-file --config --credentials-file --exclude --ignore --ignore-pattern --secret"
	// proseFlags take text for people, which may mention anything.
	proseFlags = "-m --message --title -t --body -b --description -d --reason --notes --note --comment " +
		"--prompt -p --text --summary --grep --query -q"
	// outputFlags name the file that nearly any program replaces with its result.
	outputFlags = "-o --output --out --outfile --out-file --output-file --outputFile"

	maxPathLength = 4096
	maxGuesses    = 8
)

// ReadNamedFiles counts each argument that names a file as a read of it, for the rules that deny reads.
func (c *Call) ReadNamedFiles() {
	for i, arg := range c.Argv[1:] {
		flag := c.Argv[i].Text()
		if name, value, attached := arg.Cut("="); attached {
			flag, arg = name.Text(), value
		}
		arg = arg.TrimPrefix("@").TrimPrefix("file://")
		if arg.IsEmpty() || arg.HasPrefix("-") || arg.Len() > maxPathLength ||
			word.IsAmong(flag, usingFlags) || word.IsAmong(flag, proseFlags) && !c.Disk().Exists(arg) {
			continue
		}
		isPath := arg.IsKnown() && arg.Contains("/") && !arg.ContainsAny(" \n:")
		switch {
		case word.IsAmong(flag, outputFlags) && c.Disk().Exists(arg) && !c.Disk().IsDir(arg):
			access := Writing(action.Overwrite, command.UnknownStream)
			access.Provenance = action.Incidental
			c.Touch(arg, access)
		case arg.IsListed() || isPath || c.Disk().Exists(arg):
			c.Touch(arg, Opening())
		}
	}
}

// GuessCommands follows the commands that the arguments spell, since the program may be a wrapper.
func (c *Call) GuessCommands() {
	if c.scope.Provenance.Has(action.Guessed) || c.IsInScript() {
		return
	}
	guesses := 0
	for i, arg := range c.Argv[1:] {
		if _, value, attached := arg.Cut("="); attached && arg.HasPrefix("-") {
			arg = value
		}
		first, _, isText := strings.Cut(arg.Text(), " ")
		if guesses == maxGuesses || word.IsAmong(c.Argv[i].Text(), proseFlags) ||
			len(first) > maxPathLength || strings.Contains(first, "://") || c.Lookup(action.ProgramName(first)) == nil {
			continue
		}
		guesses++
		guessed := c.Child(c.Argv[i+1:])
		guessed.Process = guessed.Muted()
		guessed.Provenance |= action.Guessed
		if isText {
			c.analyzer.shell("sh").Spawn(guessed, arg, word.List("sh"))
		} else {
			c.analyzer.Run(guessed)
		}
	}
}
