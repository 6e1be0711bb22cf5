package copilot

import (
	"runtime"

	"sayso/backend/agents/agent"
	"sayso/backend/agents/kit/install"
)

func parts(j *install.Job) []install.Part {
	on := func(event, arg string, seconds int) install.Subscription {
		h := install.Handler{Type: "command", Bash: j.Command(arg), TimeoutSec: seconds}
		if runtime.GOOS == "windows" {
			h.Bash, h.PowerShell = "", h.Bash
		}
		return install.Subscription{Event: event, Entry: h}
	}
	folder := "hooks"
	if j.Managed {
		folder = "policy.d"
	}
	return []install.Part{j.Shared(install.JSONFile{
		Path: j.Path(folder, "sayso.json"), Key: "hooks", Settings: []install.Setting{{Path: "version", Value: 1, Wanted: true}},
		Subscriptions: []install.Subscription{
			on("preToolUse", agent.ArgCall, j.HoldSeconds()),
			on("permissionRequest", agent.ArgCall, j.HoldSeconds()),
			on("postToolUse", agent.ArgRan, install.BriefSeconds),
			on("userPromptSubmitted", agent.ArgPrompt, install.BriefSeconds),
			on("agentStop", agent.ArgStop, install.GateSeconds),
			on("sessionStart", agent.ArgStart, install.BriefSeconds),
			on("sessionEnd", agent.ArgEnd, install.BriefSeconds),
		},
	})}
}
