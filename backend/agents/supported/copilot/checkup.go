package copilot

import (
	"sayso/backend/agents/agent"
	"sayso/backend/agents/kit"
)

var checkup = kit.Checkup{
	Shells: kit.HookShells{Unix: "bash"},
	Probe: func(dir string) kit.Object {
		return kit.Object{"sessionId": agent.ProbeSession, "cwd": dir, "toolName": "bash", "toolArgs": kit.Object{"command": "true"}}
	},
	Versions: kit.Versions{From: "1.0.0", Because: "has other rules for hooks"},
	OffSwitches: []kit.OffSwitch{
		{
			Key: "disableAllHooks", Value: true, Personal: []string{"settings.json", "config.json", "hooks/sayso.json"},
			Project: []string{".github/copilot/settings.json", ".github/copilot/settings.local.json", ".claude/settings.json", ".claude/settings.local.json"},
		},
	},
	Gaps: []kit.Gap{
		{ID: "deny-tool", Text: "An allow overrides its --deny-tool flag, so write such a deny as a Sayso rule."},
		{ID: "own-prompts", Text: "It prompts for reads outside the project and for leaving its sandbox, whatever the hook says."},
	},
}
