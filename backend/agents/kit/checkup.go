package kit

import (
	"context"
	"os/exec"
	"time"

	"sayso/backend/agents/kit/install"
	"sayso/backend/agents/kit/settings"
	"sayso/backend/policy"
)

// Checkup is what doctor needs to know about an agent.
type Checkup struct {
	// Probe returns the payload of a call that runs "true", in the session agent.ProbeSession.
	Probe func(dir string) Object
	// Shells are those through which the agent starts a hook.
	Shells HookShells
	// Versions is empty for an agent whose program is not asked for its version.
	Versions    Versions
	OffSwitches []OffSwitch
	// Check, which may be nil, looks for faults that only this agent can have.
	Check func(context.Context, *Exam) []Fault
	// Gaps are what the agent keeps from its hook.
	Gaps []Gap
}

// HookShells names the shells of an agent's hooks. The zero value is sh, and PowerShell on Windows.
type HookShells struct {
	// Unix is a program, or PersonsShell.
	Unix    string
	UsesCmd bool
}

// PersonsShell stands for the shell that the person uses.
const PersonsShell = "$SHELL"

// Object is a JSON object.
type Object = map[string]any

// Versions bounds the versions of the agent's first program with which the hook works.
type Versions struct {
	// From is the first that works. Below, where it is set, is the first that no longer does.
	From, Below string
	// Because completes the sentence "Version 1.2.3 …" for any other.
	Because string
}

// OffSwitch is a setting that keeps an agent from running the hook.
type OffSwitch struct {
	Key string
	// Value is the setting's value, or one in its list.
	Value any
	// Personal, Project and System are globs of the files that can hold it, in the agent's folders and the project's.
	Personal, Project, System []string
	// StopsManaged is set where it reaches the administrator's hook too.
	StopsManaged bool
}

// IsSetIn reports whether a settings file has the switch.
func (s OffSwitch) IsSetIn(file string) bool {
	for _, found := range settings.Get(file, s.Key).Array() {
		if found.Value() == s.Value {
			return true
		}
	}
	return false
}

// Gap is one thing that an agent keeps from its hook.
type Gap struct {
	ID, Text string
	// Kind is that of the deny and ask rules that it bears on, if it is about one.
	Kind policy.Kind
}

// Exam is what doctor has found out about an agent that has a hook.
type Exam struct {
	// Job is the person's installation.
	*install.Job
	// Own and Admin are the person's hook and the administrator's. One may be nil.
	Own, Admin *install.Hook
	// Program is the agent's command where its version is one that works, and otherwise "".
	Program string
	// Project is the folder whose settings count, or "" for none.
	Project string
}

// Fault is something that a Check found.
type Fault struct {
	ID, Text, Fix string
	// Fatal is set where calls go unchecked, or are all refused.
	Fatal bool
}

// Patience bounds a program that doctor starts.
const Patience = 30 * time.Second

// Output returns what an agent's program prints. What cannot be had is left out of the report.
func Output(ctx context.Context, dir string, env []string, program, arg string) string {
	ctx, cancel := context.WithTimeout(ctx, Patience)
	defer cancel()
	command := exec.CommandContext(ctx, program, arg)
	command.Dir, command.Env, command.WaitDelay = dir, env, time.Second
	output, _ := command.Output()
	return string(output)
}
