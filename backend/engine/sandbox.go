package engine

import (
	"strings"

	"sayso/backend/action"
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
	if j.Policy.Mode == policy.ModeAuto && AsksToLeaveSandbox(j.Call) {
		j.AskToLeaveConfinement()
	}
}
