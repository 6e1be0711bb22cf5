package opencode

import (
	"context"
	"slices"
	"strings"

	"sayso/backend/agents/agent"
	"sayso/backend/agents/kit"
)

var checkup = kit.Checkup{
	Probe: func(string) kit.Object {
		return kit.Object{
			"input":  kit.Object{"sessionID": agent.ProbeSession, "tool": "bash"},
			"output": kit.Object{"args": kit.Object{"command": "true"}},
		}
	},
	Versions: kit.Versions{From: "1.0.0", Below: "2.0.0", Because: "has another interface for plugins"},
	Check:    checkPure,
	Gaps: []kit.Gap{
		{ID: "pure", Text: "Started with --pure, it loads no plugins."},
		{ID: "own-prompts", Text: "An allow does not skip its own prompt, unless setup ended those."},
	},
}

func checkPure(_ context.Context, e *kit.Exam) []kit.Fault {
	if !slices.Contains([]string{"1", "true"}, strings.ToLower(e.Getenv("OPENCODE_PURE"))) {
		return nil
	}
	return []kit.Fault{{ID: "switch:OPENCODE_PURE", Fatal: true, Text: "OPENCODE_PURE keeps the plugin from loading.", Fix: "Unset that variable."}}
}
