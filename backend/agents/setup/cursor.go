package setup

import (
	"path/filepath"

	"sayso/backend/agents/agent"
)

var cursor = target{
	id: agent.Cursor, name: "Cursor", programs: []string{"cursor-agent", "cursor"},
	folder: ".cursor", traces: []string{"."}, untested: true,
	offer: "Cursor's command line prompts again for calls that Sayso allowed. Setup can set its approval mode to unrestricted, so that Sayso alone decides. " +
		"Cursor's manual says that calls are then refused if the hook fails.",
	parts: cursorParts,
}

func cursorParts(j *job) []part {
	decide := handler{Command: j.command(), Timeout: j.holdSeconds(), FailClosed: true}
	brief := handler{Command: j.command(), Timeout: briefSeconds}
	parts := []part{j.shared(jsonFile{
		path: j.path("hooks.json"), comments: true, key: "hooks", settings: []setting{{"version", 1, true}},
		subscriptions: []subscription{
			{"preToolUse", decide},
			{"beforeMCPExecution", decide},
			{"beforeSubmitPrompt", brief},
			{"stop", handler{Command: j.command(), Timeout: gateSeconds}},
			{"sessionStart", brief},
			{"sessionEnd", brief},
		},
	})}
	const mode = "approvalMode"
	if _, replaced := j.record.Replaced[mode]; !replaced && !j.record.PromptsEnded {
		return parts
	}
	return append(parts, j.shared(jsonFile{path: j.cursorConfig(), settings: []setting{{mode, "unrestricted", j.record.PromptsEnded}}}))
}

// cursorConfig follows XDG_CONFIG_HOME, unlike Cursor's hooks.
func (j *job) cursorConfig() string {
	const name = "cli-config.json"
	for path := range j.record.Originals {
		if filepath.Base(path) == name {
			return path
		}
	}
	if config := j.Getenv("XDG_CONFIG_HOME"); filepath.IsAbs(config) {
		return filepath.Join(config, "cursor", name)
	}
	return j.path(name)
}
