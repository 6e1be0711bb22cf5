package setup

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
}

// InstalledHook returns the hook in an agent's settings, or nil.
func (m Machine) InstalledHook(id string) (*Hook, error) {
	t, err := findTarget(id)
	if err != nil || m.Managed && agent.SystemDir(t.id) == "" {
		return nil, err
	}
	saved, _ := m.readState() // it only says where the settings were
	p := t.parts(m.newJob(t, saved))[0]
	content, err := read(p.path)
	if content == nil {
		return nil, err
	}
	argv, err := p.command(content)
	if argv == nil {
		return nil, err
	}
	return &Hook{File: p.path, Argv: argv}, nil
}

// ManagedHook returns the hook that the administrator installed for an agent, or nil.
func (m Machine) ManagedHook(id string) *Hook {
	m.Managed = true
	hook, _ := m.InstalledHook(id) // an agent does not load a file that Sayso cannot read either
	return hook
}

// argv is the hook's command, for an event that the payload does not name.
func (j *job) argv(event ...string) []string {
	argv := append([]string{j.Hook, j.target.id}, event...)
	if j.Managed {
		return append(argv, agent.AccountHomeFlag)
	}
	argv = append(argv, agent.HomeFlag, string(j.Home))
	// OpenCode's prompts stay on, and its plugin answers them.
	if j.record.PromptsEnded && j.target.id != agent.OpenCode {
		argv = append(argv, agent.KeepsRulesFlag)
	}
	return argv
}

// command spells argv for the shell that agents use on this system.
func (j *job) command(event ...string) string {
	if runtime.GOOS != "windows" {
		return words.Join(j.argv(event...))
	}
	quoted := []string{"&"}
	for _, word := range j.argv(event...) {
		quoted = append(quoted, "'"+strings.ReplaceAll(word, "'", "''")+"'")
	}
	return strings.Join(quoted, " ")
}

const hookFailed = "The Sayso hook failed, so this call did not run. The person should run: sayso doctor"

// closedCommand is command for an agent that would run the call after a crash
// or with the program missing. Its tail has no braces, which fish would not read.
func (j *job) closedCommand() string {
	if runtime.GOOS == "windows" {
		return j.command() + "; if (-not $?) { [Console]::Error.WriteLine('" + hookFailed + "'); exit 2 }"
	}
	return j.command() + " || /bin/sh -c 'echo " + hookFailed + " >&2; exit 2'"
}

// openCommand is command for an event that decides nothing. A failure there
// would be read as sending the agent back to work, again and again.
func (j *job) openCommand() string {
	if runtime.GOOS == "windows" {
		return j.command() + "; if (-not $?) { exit 0 }"
	}
	return j.command() + " || true"
}

// hookWords returns the words of a shell command that starts the hook, and nil for any other.
func hookWords(command string) []string {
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

// holdSeconds is the time-out of a hook that may hold a call.
func (j *job) holdSeconds() int { return int(agent.Find(j.target.id).Traits().HoldLimit.Seconds()) }

// The time-outs of the events that hold nothing. The gate runs at the end of a turn.
const (
	briefSeconds = 10
	gateSeconds  = 90
)

// statusText is what an agent shows while it waits for the hook.
const statusText = "Waiting for Sayso"
