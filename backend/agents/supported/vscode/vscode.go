// Package vscode is all that Sayso knows about the agent in Visual Studio Code.
package vscode

import (
	"sayso/backend/agents/kit"
	"sayso/backend/agents/kit/install"
	"sayso/backend/agents/supported/vscode/adapter"
)

// Descriptor describes VS Code.
var Descriptor = kit.Descriptor{
	ID: adapter.ID, Name: "VS Code", Programs: []string{"code", "code-insiders"}, Untested: true,

	Adapter: adapter.Adapter{},
	// It loads hooks from Copilot CLI's folder, but does not follow COPILOT_HOME.
	Folder:    kit.Folder{InHome: ".copilot", Traces: []string{"../.vscode", "../.vscode-insiders", "../.vscode-server"}},
	Footprint: kit.Footprint{Settings: []string{".github/hooks"}, IsEditor: true},
	ToolNames: kit.ToolNames{
		Bash:     []string{"run_in_terminal"},
		Read:     []string{"read_file"},
		Glob:     []string{"file_search", "list_dir"},
		Grep:     []string{"grep_search"},
		Edit:     []string{"replace_string_in_file", "multi_replace_string_in_file", "insert_edit_into_file", "apply_patch"},
		Write:    []string{"create_file", "apply_patch"},
		WebFetch: []string{"fetch_webpage"},
		Subagent: []string{"runsubagent"},
		Todo:     []string{"manage_todo_list"},
	},
	Install: install.Installer{Parts: parts},
	Checkup: checkup,
	Launch:  kit.Launch{Configure: configureLaunch, BriefedByHook: true, PicksOwnModel: true, AddServer: "add `sayso mcp` to .vscode/mcp.json"},
}

// configureLaunch opens the editor's chat. Its command line has no flag for the model.
func configureLaunch(_ *kit.LaunchOptions, c *kit.Command) error {
	c.Args = append(c.Args, "chat")
	return nil
}
