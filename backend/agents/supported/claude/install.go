package claude

import (
	"sayso/backend/agents/agent"
	"sayso/backend/agents/kit/install"
)

const subagentWaits = "A subagent waits for Sayso: " + agent.WhereToAnswer + ". To answer here, type: " + agent.AnswerHere

func parts(j *install.Job) []install.Part {
	// With args the hook starts without a shell.
	brief := install.Handler{Type: "command", Command: j.Hook, Args: j.Argv()[1:], Timeout: install.BriefSeconds}
	decide, followUp, notice, finish := brief, brief, brief, brief
	decide.Args = j.Argv(agent.ArgFollowed)[1:]
	decide.Timeout, decide.OnFailure, decide.StatusMessage = j.HoldSeconds(), "block", install.StatusText
	// If this hook fails, the prompt stays for the person to answer.
	followUp.Timeout = j.HoldSeconds()
	notice.Args, notice.AsyncRewake = j.Argv(agent.ArgNotice)[1:], true
	notice.RewakeSummary, notice.RewakeMessage = subagentWaits, "From Sayso:"
	finish.Timeout = install.GateSeconds
	name := "settings.json"
	if j.Managed {
		name = "managed-settings.json"
	}
	return []install.Part{j.Shared(install.JSONFile{Path: j.Path(name), Key: "hooks", Subscriptions: []install.Subscription{
		install.Grouped("PreToolUse", "*", decide),
		install.Grouped("PermissionRequest", "*", followUp, notice),
		install.Grouped("PostToolUse", "*", brief),
		install.Grouped("PostToolUseFailure", "*", brief),
		install.Grouped("UserPromptSubmit", "", brief),
		install.Grouped("Stop", "", finish),
		install.Grouped("SessionStart", "", brief),
		install.Grouped("SessionEnd", "", brief),
	}})}
}
