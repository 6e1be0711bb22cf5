package claude

import "sayso/backend/agents/kit/install"

func parts(j *install.Job) []install.Part {
	// With args the hook starts without a shell.
	brief := install.Handler{Type: "command", Command: j.Hook, Args: j.Argv()[1:], Timeout: install.BriefSeconds}
	decide, finish := brief, brief
	decide.Timeout, decide.OnFailure, decide.StatusMessage = j.HoldSeconds(), "block", install.StatusText
	finish.Timeout = install.GateSeconds
	name := "settings.json"
	if j.Managed {
		name = "managed-settings.json"
	}
	return []install.Part{j.Shared(install.JSONFile{Path: j.Path(name), Key: "hooks", Subscriptions: []install.Subscription{
		install.Grouped("PreToolUse", "*", decide),
		install.Grouped("PostToolUse", "*", brief),
		install.Grouped("PostToolUseFailure", "*", brief),
		install.Grouped("UserPromptSubmit", "", brief),
		install.Grouped("Stop", "", finish),
		install.Grouped("SessionStart", "", brief),
		install.Grouped("SessionEnd", "", brief),
	}})}
}
