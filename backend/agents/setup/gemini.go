package setup

import "sayso/backend/agents/agent"

var gemini = target{
	id: agent.Gemini, name: "Gemini CLI", programs: []string{"gemini"},
	folder: ".gemini", variable: "GEMINI_CLI_HOME", inVariable: ".gemini", traces: []string{"settings.json", "installation_id"},
	offer: "Gemini CLI prompts again for calls that Sayso allowed. Setup can start it in auto-edit mode and let Sayso alone decide there. " +
		"Calls are refused if the hook's program is missing, and an untrusted folder keeps Gemini's prompts.",
	parts: geminiParts,
}

// geminiPolicy is bound to a mode because Gemini CLI runs no hooks in an
// untrusted folder. It still loads policies there, but forces its default mode.
const geminiPolicy = `# Written by "sayso setup", and removed by "sayso uninstall".
# Sayso's hook has judged a call before these rules see it.

[[rule]]
toolName = ["run_shell_command", "write_file", "replace", "web_fetch", "mcp_*"]
decision = "allow"
priority = 1
modes = ["autoEdit"]
allowRedirection = true
`

func geminiParts(j *job) []part {
	const milliseconds = 1000
	brief := handler{Type: "command", Name: "sayso", Command: j.openCommand(), Timeout: briefSeconds * milliseconds}
	decide, finish := brief, brief
	decide.Command, decide.Timeout = j.closedCommand(), j.holdSeconds()*milliseconds
	finish.Timeout = gateSeconds * milliseconds
	var policy []byte
	if j.record.PromptsEnded {
		policy = []byte(geminiPolicy)
	}
	return []part{
		j.shared(jsonFile{
			path: j.path("settings.json"), comments: true, key: "hooks",
			subscriptions: []subscription{
				grouped("BeforeTool", "", decide),
				grouped("AfterTool", "^run_shell_command$", brief),
				grouped("BeforeAgent", "", brief),
				grouped("AfterAgent", "", finish),
				grouped("SessionStart", "", brief),
				grouped("SessionEnd", "", brief),
			},
			settings: []setting{
				{"general.defaultApprovalMode", "auto_edit", j.record.PromptsEnded},
				{"hooksConfig.enabled", true, j.Managed},
			},
		}),
		ownFile(j.path("policies", "sayso.toml"), policy),
	}
}
