// Package codex is all that Sayso knows about Codex.
package codex

import (
	"sayso/backend/agents/agent"
	"sayso/backend/agents/kit"
	"sayso/backend/agents/kit/codec"
	"sayso/backend/agents/kit/install"
	"sayso/backend/agents/supported/codex/adapter"
)

const homeVariable = "CODEX_HOME"

// Descriptor describes Codex.
var Descriptor = kit.Descriptor{
	ID: adapter.ID, Name: "Codex", Programs: []string{"codex"},

	Adapter: adapter.Adapter{},
	Folder: kit.Folder{
		InHome: ".codex", Variable: homeVariable, Traces: []string{"."},
		System: agent.SystemDirs{
			Linux: "/etc/codex", Darwin: "/etc/codex", Windows: `C:\ProgramData\OpenAI\Codex`,
		},
	},
	Footprint: kit.Footprint{
		Settings:          []string{"~/.codex/{hooks.json,config.toml}", ".codex/{hooks.json,config.toml}"},
		Credentials:       []string{"~/.codex/auth.json"},
		SkipFlags:         []string{"--ignore-user-config", "--disable=hooks", "--disable=codex_hooks"},
		SkipSettings:      []string{"features.hooks=false", "features.codex_hooks=false", "--config=features.hooks=false"},
		ReadsThroughShell: true,
	},
	ToolNames: kit.ToolNames{
		Bash:      []string{"bash", "shell", "exec_command"},
		Edit:      []string{"apply_patch"},
		Write:     []string{"apply_patch"},
		WebSearch: []string{"web_search"},
		Subagent:  []string{"collaborationspawn_agent", "collaborationwait_agent"},
		Todo:      []string{"update_plan"},
		Question:  []string{"request_user_input"},
	},
	Install:     install.Installer{Parts: parts},
	Checkup:     checkup,
	Launch:      kit.Launch{Configure: configureLaunch},
	Transcripts: &kit.Transcripts{Folders: []string{"sessions", "archived_sessions"}, Holds: kit.IsLines, NewParser: newParser},
	Rules: codec.Codec{
		Decode: decode, NewEncoder: newEncoder,
		PersonalFiles: []string{"config.toml", "rules/*.rules"},
		ProjectFiles:  []string{configPath, ".codex/rules/*.rules"},
		Signs:         []codec.Sign{{Extension: ".rules"}, {Extension: ".toml", Weak: true}},
	},
}
