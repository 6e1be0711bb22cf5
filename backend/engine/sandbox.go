package engine

import (
	"slices"
	"strings"

	"sayso/backend/action"
	"sayso/backend/analysis/workspace"
	"sayso/backend/policy"
)

// OutsideSandbox is the comment with which an agent asks to run a command outside auto mode's sandbox.
const OutsideSandbox = "# sayso: outside the sandbox"

// ShellCommand returns the call's command, if it is one.
func ShellCommand(call *action.Call) (string, bool) {
	if len(call.Requests) != 1 || call.Requests[0].Op != action.OpShell {
		return "", false
	}
	return call.Requests[0].Target, true
}

// AsksToLeaveSandbox reports whether the call is a command that begins with OutsideSandbox.
func AsksToLeaveSandbox(call *action.Call) bool {
	command, _ := ShellCommand(call)
	return strings.HasPrefix(strings.TrimSpace(command), OutsideSandbox)
}

// guardConfinement has the person decide whether a command may leave the sandbox.
func (j *Judgement) guardConfinement() {
	if j.Policy.Mode == policy.ModeAuto && (AsksToLeaveSandbox(j.Call) || j.bypassesSandbox()) {
		j.AskToLeaveConfinement()
	}
}

// bypassesSandbox holds for an agent's PowerShell tool on a system with a sandbox, which starts only bash text.
func (j *Judgement) bypassesSandbox() bool {
	return !j.Workspace.System.Is(workspace.Windows) &&
		slices.ContainsFunc(j.Call.Requests, func(request action.Request) bool { return request.Op == action.OpPowerShell })
}
