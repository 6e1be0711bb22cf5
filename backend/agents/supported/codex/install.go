package codex

import "sayso/backend/agents/kit/install"

func parts(j *install.Job) []install.Part {
	if j.Managed {
		return []install.Part{requirementsPart(j)}
	}
	hooks := hooksFile(j)
	return []install.Part{j.Shared(hooks), trustPart(j, hooks)}
}

func hooksFile(j *install.Job) install.JSONFile {
	// Codex cuts the time-out of its last events down to this, and trusts the value that it used.
	const lastSeconds = 3
	within := func(seconds int) install.Handler {
		return install.Handler{Type: "command", Command: j.FailOpenCommand(), Timeout: seconds}
	}
	decide := install.Handler{Type: "command", Command: j.FailClosedCommand(), Timeout: j.HoldSeconds(), StatusMessage: install.StatusText}
	return install.JSONFile{Path: j.Path("hooks.json"), Key: "hooks", Subscriptions: []install.Subscription{
		install.Grouped("PreToolUse", "", decide),
		install.Grouped("PermissionRequest", "", decide),
		install.Grouped("PostToolUse", "", within(install.BriefSeconds)),
		install.Grouped("UserPromptSubmit", "", within(install.BriefSeconds)),
		install.Grouped("Stop", "", within(install.GateSeconds)),
		install.Grouped("Interrupt", "", within(lastSeconds)),
		install.Grouped("SessionEnd", "", within(lastSeconds)),
	}}
}
