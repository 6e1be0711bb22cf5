package antigravity

import (
	"sayso/backend/agents/agent"
	"sayso/backend/agents/kit"
)

var checkup = kit.Checkup{
	Shells: kit.HookShells{UsesCmd: true},
	Probe: func(dir string) kit.Object {
		return kit.Object{
			"conversationId": agent.ProbeSession, "cwd": dir,
			"toolCall": kit.Object{"name": "run_command", "args": kit.Object{"CommandLine": "true"}},
		}
	},
	Versions: kit.Versions{From: "1.4.0", Because: "may not know the answers that Sayso gives"},
	OffSwitches: []kit.OffSwitch{
		{Key: "sayso.enabled", Value: false, Personal: []string{"config/hooks.json"}},
	},
	Gaps: []kit.Gap{
		{ID: "mirror", Text: "Its own settings can hold only some allows and denies. The hook alone enforces the rest."},
	},
}
