package sandbox

import (
	_ "embed"
	"slices"

	"sayso/backend/internal/fsys"
	"sayso/backend/store"
	"sayso/backend/text/words"
)

// startScript holds all the expansions that a rewrite needs. With one of them in
// the command itself, Claude Code would stop checking it against its rules for files.
//
//go:embed start.sh
var startScript string

// Form is how a command gets into the sandbox.
type Form string

const (
	// InPlace is for an agent that starts a bash or zsh for each command. That shell
	// starts over inside the sandbox, so all that the agent does around the command still works.
	InPlace Form = "in-place"
	// InChild is for a shell that has to stay outside.
	InChild Form = "in-child"
)

// Rewrite returns text that runs a command through the launcher at program. The
// command stands in it as plain shell code, for the agent's own rules to read.
func (l *Launch) Rewrite(form Form, program, command string) (string, error) {
	script := store.Home(l.Home).Path("run", "sandbox.sh")
	if present, _ := fsys.ReadFile(script, store.MaxFileSize); string(present) != startScript {
		if err := store.WriteFile(script, []byte(startScript), 0o600); err != nil {
			return "", err
		}
	}
	start := func(text, file string) string {
		arguments := slices.Concat([]string{string(form), l.Ticket, text, file, program, Verb, l.Ticket, l.Home, l.StartDir, l.TempDir}, l.AgentDirs, []string{"--"})
		return "set -- " + words.Join(arguments) + "; . " + words.Join([]string{script})
	}
	if form == InPlace {
		return start("", "") + " || exit; " + command, nil
	}
	return "if false; then :; " + command + "\n\nfi; " + start(command, l.folderFile()), nil
}
