package gemini

import (
	"sayso/backend/agents/agent"
	"sayso/backend/agents/kit/install"
)

// decidingName names the hook that may hold a call. The name is all that Gemini CLI shows meanwhile.
const decidingName = "sayso (if it asks, " + agent.WhereToAnswer + ")"

// autoEditPolicy is bound to a mode because Gemini CLI runs no hooks in an
// untrusted folder. It still loads policies there, but forces its default mode.
const autoEditPolicy = `# Written by "sayso setup", and removed by "sayso uninstall".
# Sayso's hook has judged a call before these rules see it.

[[rule]]
toolName = ["run_shell_command", "write_file", "replace", "web_fetch", "mcp_*"]
decision = "allow"
priority = 2
modes = ["autoEdit"]
allowRedirection = true
`

const offer = "Gemini CLI prompts again for calls that Sayso allowed. Setup can start it in auto-edit mode and let Sayso alone decide there. " +
	"Calls are refused if the hook's program is missing, and an untrusted folder keeps Gemini's prompts."

func parts(j *install.Job) []install.Part {
	const milliseconds = 1000
	brief := install.Handler{Type: "command", Name: "sayso", Command: j.FailOpenCommand(), Timeout: install.BriefSeconds * milliseconds}
	decide, finish := brief, brief
	decide.Name, decide.Command, decide.Timeout = decidingName, j.FailClosedCommand(), j.HoldSeconds()*milliseconds
	finish.Timeout = install.GateSeconds * milliseconds
	var policy []byte
	if j.Record.PromptsEnded {
		policy = []byte(autoEditPolicy)
	}
	return []install.Part{
		j.Shared(install.JSONFile{
			Path: j.Path("settings.json"), Comments: true, Key: "hooks",
			Subscriptions: []install.Subscription{
				install.Grouped("BeforeTool", "", decide),
				install.Grouped("AfterTool", "^(run_shell_command|write_file|replace)$", brief),
				install.Grouped("BeforeAgent", "", brief),
				install.Grouped("AfterAgent", "", finish),
				install.Grouped("SessionStart", "", brief),
				install.Grouped("SessionEnd", "", brief),
			},
			Settings: []install.Setting{
				{Path: "general.defaultApprovalMode", Value: "auto_edit", Wanted: j.Record.PromptsEnded},
				{Path: "hooksConfig.enabled", Value: true, Wanted: j.Managed},
			},
		}),
		install.OwnFile(j.Path("policies", "sayso.toml"), policy),
	}
}
