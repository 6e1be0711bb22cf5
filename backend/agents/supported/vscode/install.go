package vscode

import (
	"sayso/backend/agents/kit/install"
	"sayso/backend/agents/supported/vscode/adapter"
)

func parts(j *install.Job) []install.Part {
	on := func(event, command string, seconds int) install.Subscription {
		return install.Subscription{Event: event, Entry: install.Handler{Type: "command", Command: command, Timeout: seconds}}
	}
	return []install.Part{j.Shared(install.JSONFile{
		Path: j.Path("hooks", adapter.HookFile), Key: "hooks",
		Subscriptions: []install.Subscription{
			// To VS Code a hook that fails is only a warning.
			on("PreToolUse", j.FailClosedCommand(), j.HoldSeconds()),
			on("PostToolUse", j.FailOpenCommand(), install.BriefSeconds),
			on("UserPromptSubmit", j.FailOpenCommand(), install.BriefSeconds),
			on("Stop", j.FailOpenCommand(), install.GateSeconds),
			on("SessionStart", j.FailOpenCommand(), install.BriefSeconds),
		},
	})}
}
