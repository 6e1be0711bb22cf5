package setup

import (
	"context"
	"os"
	"os/exec"
	"slices"
	"strings"
	"time"

	"sayso/backend/agents/kit"
	"sayso/backend/agents/supported"
)

// loginPatience bounds the person's start-up files.
const loginPatience = 5 * time.Second

// usualPrograms are where installers put agents. They are searched last, in case the shell gives no answer.
const usualPrograms = ":/opt/homebrew/bin:/usr/local/bin:$HOME/.local/bin:$HOME/.bun/bin:$HOME/.volta/bin:$HOME/.opencode/bin"

// AdoptLoginShell gives this process the variables by which a terminal finds the agents and their
// settings. An app that macOS opens has none of them, since no shell has started it.
func AdoptLoginShell(shell string) {
	ctx, cancel := context.WithTimeout(context.Background(), loginPatience)
	defer cancel()
	// Version managers set themselves up only in an interactive shell. Its greeting may end in no line break.
	login := exec.CommandContext(ctx, shell, "-i", "-l", "-c", "echo; /usr/bin/env")
	login.WaitDelay = time.Second
	output, _ := login.Output() // What it printed before a failure still counts.
	for line := range strings.Lines(string(output)) {
		name, value, _ := strings.Cut(strings.TrimSuffix(line, "\n"), "=")
		movesAgent := slices.ContainsFunc(supported.All, func(d *kit.Descriptor) bool { return d.Folder.Variable == name })
		if value != "" && (name == "PATH" || movesAgent) {
			_ = os.Setenv(name, value) // fails only for a name that is none
		}
	}
	_ = os.Setenv("PATH", os.Getenv("PATH")+os.ExpandEnv(usualPrograms))
}
