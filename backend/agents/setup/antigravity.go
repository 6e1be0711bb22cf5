package setup

import (
	"sayso/backend/agents/agent"
)

var antigravity = target{
	id: agent.Antigravity, name: "Antigravity", programs: []string{"agy", "antigravity"},
	folder: ".gemini", traces: []string{"antigravity-cli", "antigravity"}, untested: true,
	parts: antigravityParts,
}

func antigravityParts(j *job) []part {
	on := func(arg string, seconds int) handler {
		return handler{Type: "command", Command: j.command(arg), Timeout: seconds}
	}
	return []part{
		j.shared(jsonFile{path: j.path("config", "hooks.json"), key: "sayso", subscriptions: []subscription{
			grouped("PreToolUse", "*", on(agent.ArgCall, j.holdSeconds())),
			{"PreInvocation", on(agent.ArgPrompt, briefSeconds)},
			{"Stop", on(agent.ArgStop, gateSeconds)},
			{"SessionStart", on(agent.ArgStart, briefSeconds)},
		}}),
		j.mirror(),
	}
}
