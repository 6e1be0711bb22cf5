// Package gemini is all that Sayso knows about Gemini CLI.
package gemini

import (
	"sayso/backend/agents/agent"
	"sayso/backend/agents/kit"
	"sayso/backend/agents/kit/codec"
	"sayso/backend/agents/kit/install"
	"sayso/backend/agents/supported/gemini/adapter"
)

// Descriptor describes Gemini CLI.
var Descriptor = kit.Descriptor{
	ID: adapter.ID, Name: "Gemini CLI", Programs: []string{"gemini"},

	Adapter: adapter.Adapter{},
	Folder: kit.Folder{
		InHome: ".gemini", Variable: "GEMINI_CLI_HOME", InVariable: ".gemini", Traces: []string{"settings.json", "installation_id"},
		System: agent.SystemDirs{
			Linux: "/etc/gemini-cli", Darwin: "/Library/Application Support/GeminiCli", Windows: `C:\ProgramData\gemini-cli`,
		},
	},
	Footprint: kit.Footprint{
		Settings:    []string{"~/.gemini/{settings,trustedFolders}.json", "~/.gemini/policies", ".gemini/settings.json"},
		Credentials: []string{"~/.gemini/oauth_creds.json"},
		Commands:    []string{"gemini-cli"},
	},
	ToolNames: kit.ToolNames{
		Bash:      []string{"run_shell_command"},
		Read:      []string{"read_file", "read_many_files"},
		Glob:      []string{"glob", "list_directory"},
		Grep:      []string{"grep_search", "search_file_content"},
		Edit:      []string{"replace"},
		Write:     []string{"write_file"},
		WebFetch:  []string{"web_fetch"},
		WebSearch: []string{"google_web_search"},
		Subagent:  []string{"invoke_agent"},
		Todo:      []string{"write_todos"},
		Question:  []string{"ask_user"},
	},
	Install:     install.Installer{Parts: parts, Offer: offer},
	Checkup:     checkup,
	Launch:      kit.Launch{Configure: kit.ModelFlag, BriefedByHook: true, AddServer: "run `gemini mcp add --scope user sayso sayso mcp`"},
	Transcripts: &kit.Transcripts{Folders: []string{"tmp"}, Holds: isChat, NewParser: newParser},
	Rules: codec.Codec{
		Decode: decode, NewEncoder: newEncoder, Ranked: true,
		PersonalFiles: []string{"settings.json", "policies/*.toml"},
		ProjectFiles:  []string{settingsPath, ".gemini/policies/*.toml"},
		Signs:         []codec.Sign{{Extension: ".toml", Key: "rule"}, {Key: "tools", Weak: true}, {Key: "mcpServers", Weak: true}},
	},
}
