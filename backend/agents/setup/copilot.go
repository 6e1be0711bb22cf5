package setup

import (
	"runtime"

	"sayso/backend/agents/agent"
)

var copilot = target{
	id: agent.Copilot, name: "Copilot CLI", programs: []string{"copilot"},
	folder: ".copilot", variable: "COPILOT_HOME", traces: []string{"."},
	parts: copilotParts,
}

func copilotParts(j *job) []part {
	on := func(event, arg string, seconds int) subscription {
		h := handler{Type: "command", Bash: j.command(arg), TimeoutSec: seconds}
		if runtime.GOOS == "windows" {
			h.Bash, h.PowerShell = "", h.Bash
		}
		return subscription{event, h}
	}
	folder := "hooks"
	if j.Managed {
		folder = "policy.d"
	}
	return []part{j.shared(jsonFile{
		path: j.path(folder, "sayso.json"), key: "hooks", settings: []setting{{"version", 1, true}},
		subscriptions: []subscription{
			on("preToolUse", agent.ArgCall, j.holdSeconds()),
			on("permissionRequest", agent.ArgCall, j.holdSeconds()),
			on("postToolUse", agent.ArgRan, briefSeconds),
			on("userPromptSubmitted", agent.ArgPrompt, briefSeconds),
			on("agentStop", agent.ArgStop, gateSeconds),
			on("sessionStart", agent.ArgStart, briefSeconds),
			on("sessionEnd", agent.ArgEnd, briefSeconds),
		},
	})}
}
