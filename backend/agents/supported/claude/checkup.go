package claude

import (
	"context"
	"os"
	"path/filepath"
	"strings"

	"sayso/backend/agents/agent"
	"sayso/backend/agents/kit"
	"sayso/backend/agents/supported/claude/adapter"
	"sayso/backend/policy"
	"sayso/backend/store"
	"sayso/backend/store/jsonedit"
)

var checkup = kit.Checkup{
	Probe: func(dir string) kit.Object {
		return kit.Object{
			"hook_event_name": "PreToolUse", "session_id": agent.ProbeSession, "cwd": dir,
			"tool_name": "Bash", "tool_input": kit.Object{"command": "true"},
		}
	},
	Versions: kit.Versions{From: "2.1.295", Because: "runs a call when its hook fails"},
	OffSwitches: []kit.OffSwitch{
		{Key: "disableAllHooks", Value: true, Personal: []string{"settings.json"}, Project: projectSettings},
		{Key: "disableAllHooks", Value: true, System: adapter.ManagedFiles, StopsManaged: true},
		{Key: "allowManagedHooksOnly", Value: true, System: adapter.ManagedFiles},
	},
	Check: check,
	Gaps: []kit.Gap{
		{ID: "mentions", Kind: policy.KindRead, Text: "A file mentioned with @ is read without the hook."},
		{ID: "inline-commands", Kind: policy.KindBash, Text: "Commands typed with !, and those inline in a skill, run without the hook."},
		{ID: "own-rules", Text: "Its own deny and ask rules still apply to a call that a rule allows."},
		{ID: "bare", Text: "Started with --bare, it runs no hooks."},
	},
}

// check has Claude Code check the file that names the hook, since
// one wrongly typed value makes it drop the whole file. It checks a copy without
// credentials in an empty home, so that it contacts no service and starts no server.
func check(ctx context.Context, e *kit.Exam) []kit.Fault {
	if e.Own == nil || e.Program == "" {
		return nil
	}
	content, _ := store.ReadText(e.Own.File)
	settings, err := jsonedit.Parse(e.Own.File, content)
	if err != nil || settings.Remove("env") != nil || settings.Remove("apiKeyHelper") != nil {
		return nil
	}
	home, err := os.MkdirTemp("", "sayso-doctor")
	if err != nil {
		return nil
	}
	defer os.RemoveAll(home)
	file := filepath.Join(home, "settings.json")
	if store.WriteFile(file, settings.Bytes(), 0o600) != nil {
		return nil
	}
	env := []string{
		"HOME=" + home, "CLAUDE_CONFIG_DIR=" + home, "PATH=" + e.Getenv("PATH"),
		"CLAUDE_CODE_DISABLE_NONESSENTIAL_TRAFFIC=1", "DISABLE_AUTOUPDATER=1",
	}
	var faults []kit.Fault
	for line := range strings.Lines(kit.Output(ctx, home, env, e.Program, "doctor")) {
		if _, fault, found := strings.Cut(strings.TrimSpace(line), "settings.json › "); found {
			faults = append(faults, kit.Fault{
				ID: "invalid:" + fault, Fix: "Mend that value.",
				Text: "Claude Code may drop all of " + e.Own.File + ", and the hook with it: " + fault + ".",
			})
		}
	}
	return faults
}
