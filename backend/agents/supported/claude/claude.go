// Package claude is all that Sayso knows about Claude Code.
package claude

import (
	"sayso/backend/agents/kit"
	"sayso/backend/agents/kit/codec"
	"sayso/backend/agents/kit/install"
	"sayso/backend/agents/supported/claude/adapter"
)

var projectSettings = []string{settingsPath, ".claude/settings.local.json"}

// Descriptor describes Claude Code.
var Descriptor = kit.Descriptor{
	ID: adapter.ID, Name: "Claude Code", Programs: []string{"claude"},

	Adapter: adapter.Adapter{},
	Folder:  kit.Folder{InHome: ".claude", Variable: "CLAUDE_CONFIG_DIR", Traces: []string{"."}, System: adapter.SystemDirs},
	Footprint: kit.Footprint{
		Settings:      []string{"~/.claude/settings*.json", ".claude/settings*.json", "~/.claude.json"},
		Credentials:   []string{"~/.claude/.credentials.json"},
		Commands:      []string{"claude-code"},
		SkipFlags:     []string{"--bare", "--safe-mode", "--restricted", "--setting-sources*"},
		SkipSettings:  []string{"*disableAllHooks*true*", "*allowManagedHooksOnly*"},
		SkipVariables: []string{"CLAUDE_CODE_SIMPLE"},
	},
	ToolNames: kit.ToolNames{
		Bash:      []string{"bash"},
		Read:      []string{"read"},
		Glob:      []string{"glob", "ls"},
		Grep:      []string{"grep"},
		Edit:      []string{"edit", "multiedit"},
		Write:     []string{"write"},
		WebFetch:  []string{"webfetch"},
		WebSearch: []string{"websearch"},
		Subagent:  []string{"agent", "task"},
		Todo:      []string{"todowrite"},
		Question:  []string{"askuserquestion"},
	},
	Install:     install.Installer{Parts: parts, ManagedFiles: adapter.ManagedFiles},
	Checkup:     checkup,
	Launch:      kit.Launch{Configure: configureLaunch},
	Transcripts: &kit.Transcripts{Folders: []string{"projects"}, Holds: kit.IsLines, NewParser: newParser},
	Rules: codec.Codec{
		Decode: decode, NewEncoder: newEncoder,
		PersonalFiles: []string{"settings.json"},
		ProjectFiles:  projectSettings,
		Signs:         []codec.Sign{{Key: "permissions"}},
	},
}
