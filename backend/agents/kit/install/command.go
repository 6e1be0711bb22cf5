package install

import (
	"runtime"
	"strings"

	"sayso/backend/agents/agent"
	"sayso/backend/text/words"
)

// Hook is an installed hook.
type Hook struct {
	// File is the agent's file that names it.
	File string
	// Argv is the command that the agent runs before a tool.
	Argv []string
	// Line is that command as the agent gives it to a shell. It is "" where the agent starts Argv itself.
	Line string
}

// Argv is the hook's command, for an event that the payload does not name.
func (j *Job) Argv(event ...string) []string {
	argv := append([]string{j.Hook, j.Record.Agent}, event...)
	if j.Managed {
		return append(argv, agent.AccountHomeFlag)
	}
	argv = append(argv, agent.HomeFlag, string(j.Home))
	if j.Record.PromptsEnded && !j.Installer.AnswersPrompts {
		argv = append(argv, agent.KeepsRulesFlag)
	}
	return argv
}

// Command spells Argv for the shell that agents use on this system.
func (j *Job) Command(event ...string) string {
	if runtime.GOOS != "windows" {
		return words.Join(j.Argv(event...))
	}
	quoted := []string{"&"}
	for _, word := range j.Argv(event...) {
		quoted = append(quoted, "'"+strings.ReplaceAll(word, "'", "''")+"'")
	}
	return strings.Join(quoted, " ")
}

const hookFailed = "The Sayso hook failed, so this call did not run. The person should run: sayso doctor"

// FailClosedCommand is Command for an agent that would run the call after a crash
// or with the program missing. Its tail has no braces, which fish would not read.
func (j *Job) FailClosedCommand() string {
	if runtime.GOOS == "windows" {
		return j.Command() + "; if (-not $?) { [Console]::Error.WriteLine('" + hookFailed + "'); exit 2 }"
	}
	return j.Command() + " || /bin/sh -c 'echo " + hookFailed + " >&2; exit 2'"
}

// FailOpenCommand is Command for an event that decides nothing. A failure there
// would be read as sending the agent back to work, again and again.
func (j *Job) FailOpenCommand() string {
	if runtime.GOOS == "windows" {
		return j.Command() + "; if (-not $?) { exit 0 }"
	}
	return j.Command() + " || true"
}

// HookWords returns the words of a shell command that starts the hook, and nil for any other.
func HookWords(command string) []string {
	if argv := plainWords(command); argv != nil {
		return argv
	}
	if rest, isPowerShell := strings.CutPrefix(command, "& "); isPowerShell {
		command, _, _ = strings.Cut(rest, "; if ")
	}
	if commands := words.Commands(command); len(commands) > 0 && len(commands[0]) > 0 && isHook(commands[0][0]) {
		return commands[0]
	}
	return nil
}

func isHook(program string) bool {
	return strings.TrimSuffix(program[strings.LastIndexAny(program, `/\`)+1:], ".exe") == agent.Program
}

// HoldSeconds is the time-out of a hook that may hold a call.
func (j *Job) HoldSeconds() int { return int(j.HoldLimit.Seconds()) }

// The time-outs of the events that hold nothing. The gate runs at the end of a turn.
const (
	BriefSeconds = 10
	GateSeconds  = 90
)

// StatusText is what an agent shows while it waits for the hook, which for most calls is an instant.
const StatusText = "Waiting for Sayso. If it asks, " + agent.WhereToAnswer
