package gemini

import (
	"context"
	"path/filepath"

	"github.com/tidwall/gjson"

	"sayso/backend/action"
	"sayso/backend/agents/agent"
	"sayso/backend/agents/kit"
	"sayso/backend/agents/kit/settings"
	"sayso/backend/policy"
)

var checkup = kit.Checkup{
	Shells: kit.HookShells{Unix: "bash"},
	Probe: func(dir string) kit.Object {
		return kit.Object{
			"hook_event_name": "BeforeTool", "session_id": agent.ProbeSession, "cwd": dir,
			"tool_name": "run_shell_command", "tool_input": kit.Object{"command": "true"},
		}
	},
	Versions: kit.Versions{From: "0.26.0", Because: "has its hooks switched off"},
	OffSwitches: []kit.OffSwitch{
		{Key: "hooksConfig.enabled", Value: false, Personal: ownSettings, Project: projectSettings, System: ownSettings},
		{Key: "hooksConfig.disabled", Value: "sayso", Personal: ownSettings, Project: projectSettings, System: ownSettings, StopsManaged: true},
		{Key: "hooksConfig.disabled", Value: decidingName, Personal: ownSettings, Project: projectSettings, System: ownSettings, StopsManaged: true},
	},
	Check: checkFolderTrust,
	Gaps: []kit.Gap{
		{ID: "mentions", Kind: policy.KindRead, Text: "A file mentioned with @ is read without the hook."},
		{ID: "untrusted", Text: "It runs no hooks in a folder that it does not trust."},
		{ID: "own-prompts", Text: "An allow does not skip its own prompt, unless setup ended those. It always prompts for build files such as go.mod."},
	},
}

var ownSettings, projectSettings = []string{"settings.json"}, []string{settingsPath}

// checkFolderTrust follows Gemini CLI's rule: the longest path that holds the folder decides.
func checkFolderTrust(_ context.Context, e *kit.Exam) []kit.Fault {
	if e.Project == "" || settings.Get(e.Path("settings.json"), "security.folderTrust.enabled").Type == gjson.False {
		return nil
	}
	longest, trusted := "", false
	for path, level := range settings.Get(e.Path("trustedFolders.json"), "@this").Map() {
		covered := path
		if level.Str == "TRUST_PARENT" {
			covered = filepath.Dir(path)
		}
		if len(path) > len(longest) && action.Within(filepath.ToSlash(covered), filepath.ToSlash(e.Project)) {
			longest, trusted = path, level.Str != "DO_NOT_TRUST"
		}
	}
	if trusted {
		return nil
	}
	return []kit.Fault{{
		ID: "trust", Text: "Gemini CLI does not trust " + e.Project + ", so it runs no hooks there.",
		Fix: "Trust the folder when Gemini CLI asks, or with /permissions.",
	}}
}
