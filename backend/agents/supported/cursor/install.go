package cursor

import (
	"path/filepath"

	"sayso/backend/agents/kit/install"
)

const offer = "Cursor's command line prompts again for calls that Sayso allowed. Setup can set its approval mode to unrestricted, so that Sayso alone decides. " +
	"Cursor's manual says that calls are then refused if the hook fails."

func parts(j *install.Job) []install.Part {
	decide := install.Handler{Command: j.Command(), Timeout: j.HoldSeconds(), FailClosed: true}
	brief := install.Handler{Command: j.Command(), Timeout: install.BriefSeconds}
	parts := []install.Part{j.Shared(install.JSONFile{
		Path: j.Path("hooks.json"), Comments: true, Key: "hooks", Settings: []install.Setting{{Path: "version", Value: 1, Wanted: true}},
		Subscriptions: []install.Subscription{
			{Event: "preToolUse", Entry: decide},
			{Event: "beforeMCPExecution", Entry: decide},
			{Event: "beforeSubmitPrompt", Entry: brief},
			{Event: "stop", Entry: install.Handler{Command: j.Command(), Timeout: install.GateSeconds}},
			{Event: "sessionStart", Entry: brief},
			{Event: "sessionEnd", Entry: brief},
		},
	})}
	const mode = "approvalMode"
	if _, replaced := j.Record.Replaced[mode]; !replaced && !j.Record.PromptsEnded {
		return parts
	}
	return append(parts, j.Shared(install.JSONFile{Path: configFile(j), Settings: []install.Setting{{Path: mode, Value: "unrestricted", Wanted: j.Record.PromptsEnded}}}))
}

// configFile follows XDG_CONFIG_HOME, unlike Cursor's hooks.
func configFile(j *install.Job) string {
	const name = "cli-config.json"
	for path := range j.Record.Originals {
		if filepath.Base(path) == name {
			return path
		}
	}
	if config := j.Getenv("XDG_CONFIG_HOME"); filepath.IsAbs(config) {
		return filepath.Join(config, "cursor", name)
	}
	return j.Path(name)
}
