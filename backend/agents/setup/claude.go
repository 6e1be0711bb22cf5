package setup

import "sayso/backend/agents/agent"

var claude = target{
	id: agent.Claude, name: "Claude Code", programs: []string{"claude"},
	folder: ".claude", variable: "CLAUDE_CONFIG_DIR", traces: []string{"."},
	parts: claudeParts,
}

func claudeParts(j *job) []part {
	// With args the hook starts without a shell.
	brief := handler{Type: "command", Command: j.Hook, Args: j.argv()[1:], Timeout: briefSeconds}
	decide, finish := brief, brief
	decide.Timeout, decide.OnFailure, decide.StatusMessage = j.holdSeconds(), "block", statusText
	finish.Timeout = gateSeconds
	name := "settings.json"
	if j.Managed {
		name = "managed-settings.json"
	}
	return []part{j.shared(jsonFile{path: j.path(name), key: "hooks", subscriptions: []subscription{
		grouped("PreToolUse", "*", decide),
		grouped("PostToolUse", "*", brief),
		grouped("PostToolUseFailure", "*", brief),
		grouped("UserPromptSubmit", "", brief),
		grouped("Stop", "", finish),
		grouped("SessionStart", "", brief),
		grouped("SessionEnd", "", brief),
	}})}
}
