package command

import (
	"strings"

	"sayso/backend/analysis/word"
	"sayso/backend/analysis/workspace"
	"sayso/backend/text/mask"
)

// Process is what a command finds around it. It is a value: a copy can be changed freely.
type Process struct {
	Session *Session
	// Dir is the working folder as it was spelled, which may be unknown.
	Dir word.Word
	Env Env
	// Plan is what the call has done to the machine so far.
	Plan Plan
	// Captured is set where a pipe, a substitution or a redirect takes the standard
	// output, and Hidden where the output then does not reach the agent.
	Captured, Hidden bool
	// TracesShell is set for a shell that is started with -x.
	TracesShell bool
}

// Muted returns the process of a command whose output the call does not use.
func (p Process) Muted() Process {
	p.Captured, p.Hidden = false, false
	return p
}

// Abs puts a name below the working folder.
func (p *Process) Abs(name word.Word) word.Word {
	if name.StartsUnknown() {
		return name
	}
	joined := p.Session.Workspace.System.Join(p.Dir.Text(), name.Text())
	if p.Dir.IsKnown() || !strings.HasPrefix(joined, p.Dir.Text()) {
		return name.Map(func(string) string { return joined })
	}
	return word.Concat(p.Dir, name).Map(func(string) string { return joined })
}

// Getenv returns what a variable holds, whether the call has set it or inherits it.
func (p *Process) Getenv(name string) word.Word {
	if _, isAssigned := p.Env.Lookup(name); isAssigned {
		return p.Env.Assigned(name)
	}
	value := word.Word{}
	switch name {
	case "HOME":
		value = word.Of(p.Session.Workspace.Home())
	case "PWD":
		value = p.Dir
	case "USER", "LOGNAME":
		value = word.Of(p.Session.User)
	case "TMPDIR":
		value = word.Of(p.Session.Workspace.TempDirs()[0])
	}
	if value.IsEmpty() && p.Session.Workspace.System.Is(workspace.Windows) {
		value = word.Of(p.Session.Workspace.WindowsVariables()[name])
	}
	switch {
	case !value.IsEmpty():
		return value
	case mask.IsSecretName(name):
		return word.From(word.Secret{Variable: name, About: "$" + name})
	default:
		return word.From(word.Variable{Name: name})
	}
}
