package vscode

import (
	"context"
	"os"
	"path/filepath"

	"sayso/backend/agents/agent"
	"sayso/backend/agents/kit"
	"sayso/backend/agents/kit/settings"
)

var checkup = kit.Checkup{
	Probe: func(dir string) kit.Object {
		return kit.Object{
			"hook_event_name": "PreToolUse", "session_id": agent.ProbeSession, "cwd": dir, "timestamp": "2026-01-01T00:00:00Z",
			"tool_use_id": "probe", "tool_name": "run_in_terminal", "tool_input": kit.Object{"command": "true"},
		}
	},
	Check: checkSettings,
	Gaps: []kit.Gap{
		{ID: "terminal", Text: "It does not say in which folder or shell its terminal is. Commands meet the guards as if in the workspace, and get no allow."},
		{ID: "policy", Text: "Its hooks are a preview, and an organization's policy can switch them off where doctor cannot see it."},
	},
}

// checkSettings looks for the editor's settings that keep it from loading the hook. Their names hold dots.
func checkSettings(_ context.Context, exam *kit.Exam) []kit.Fault {
	var files []string
	if config, err := os.UserConfigDir(); err == nil {
		files = append(files, filepath.Join(config, "Code", "User", "settings.json"))
	}
	if exam.Project != "" {
		files = append(files, filepath.Join(exam.Project, ".vscode", "settings.json"))
	}
	var faults []kit.Fault
	for _, file := range files {
		switches := map[string]string{
			"chat.useHooks":           settings.Get(file, `chat\.useHooks`).Raw,
			"chat.hookFilesLocations": settings.Get(file, `chat\.hookFilesLocations`).Map()["~/.copilot/hooks"].Raw,
		}
		for _, name := range []string{"chat.useHooks", "chat.hookFilesLocations"} {
			if switches[name] == "false" {
				faults = append(faults, kit.Fault{ID: "switch", Fatal: true, Text: name + " in " + file + " switches the hook off.", Fix: "Remove that setting."})
			}
		}
	}
	return faults
}
