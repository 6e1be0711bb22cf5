package codex

import (
	"context"
	"fmt"
	"slices"
	"strings"

	"sayso/backend/agents/agent"
	"sayso/backend/agents/kit"
	"sayso/backend/agents/kit/settings"
	"sayso/backend/policy"
)

var checkup = kit.Checkup{
	Shells: kit.HookShells{Unix: kit.PersonsShell},
	Probe: func(dir string) kit.Object {
		return kit.Object{
			"hook_event_name": "PreToolUse", "session_id": agent.ProbeSession, "cwd": dir,
			"tool_name": "Bash", "tool_input": kit.Object{"command": "true"},
		}
	},
	Versions: kit.Versions{From: "0.154.0", Because: "does not tell the hook in which folder a command runs"},
	OffSwitches: []kit.OffSwitch{
		{
			Key: "features.hooks", Value: false,
			Personal: []string{"config.toml"}, Project: []string{".codex/config.toml"}, System: []string{"requirements.toml"},
		},
		{Key: "allow_managed_hooks_only", Value: true, System: []string{"requirements.toml"}},
	},
	Check: check,
	Gaps: []kit.Gap{
		{ID: "typing", Kind: policy.KindBash, Text: "What it types into a running command is not seen, so starting a bare shell asks."},
		{ID: "web-search", Kind: policy.KindFetch, Text: "Its hosted web search runs without the hook."},
	},
}

func check(_ context.Context, e *kit.Exam) []kit.Fault {
	if e.Admin != nil {
		return nil
	}
	var faults []kit.Fault
	if events := untrustedEvents(e.Job); len(events) > 0 {
		faults = append(faults, kit.Fault{
			ID: "trust", Fatal: true, Fix: "Enable and trust it under /hooks in Codex.",
			Text: "Codex skips the hook, which is switched off or not trusted for " + strings.Join(events, ", ") + ".",
		})
	}
	findUnknown := func(query string, known ...string) {
		for _, word := range settings.Get(e.Own.File, query).Array() {
			if !slices.Contains(known, word.Str) {
				faults = append(faults, kit.Fault{
					ID: "unknown:" + word.Str, Fatal: true, Fix: "Remove that entry.",
					Text: fmt.Sprintf("Codex ignores all of %s, since it does not know %q.", e.Own.File, word.Str),
				})
			}
		}
	}
	findUnknown("@keys", "hooks", "description")
	findUnknown("hooks|@values|@flatten|#.hooks|@flatten|#.type", "command", "mcp_tool", "prompt", "agent")
	return faults
}
