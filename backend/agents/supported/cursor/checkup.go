package cursor

import (
	"sayso/backend/agents/agent"
	"sayso/backend/agents/kit"
	"sayso/backend/policy"
)

var checkup = kit.Checkup{
	Probe: func(dir string) kit.Object {
		return kit.Object{
			"hook_event_name": "preToolUse", "conversation_id": agent.ProbeSession, "cwd": dir,
			"tool_name": "Shell", "tool_input": kit.Object{"command": "true"},
		}
	},
	Gaps: []kit.Gap{
		{ID: "fetch", Kind: policy.KindFetch, Text: "Its manual does not say whether web fetches reach the hook."},
		{ID: "own-prompts", Text: "An allow does not skip its own prompt, unless setup ended those."},
	},
}
