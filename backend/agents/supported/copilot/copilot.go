// Package copilot is all that Sayso knows about Copilot CLI.
package copilot

import (
	"sayso/backend/agents/kit"
	"sayso/backend/agents/kit/install"
	"sayso/backend/agents/supported/copilot/adapter"
)

// Descriptor describes Copilot CLI.
var Descriptor = kit.Descriptor{
	ID: adapter.ID, Name: "Copilot CLI", Programs: []string{"copilot"},

	Adapter: adapter.Adapter{},
	Folder:  kit.Folder{InHome: ".copilot", Variable: "COPILOT_HOME", Traces: []string{"."}, System: adapter.SystemDirs},
	Footprint: kit.Footprint{
		Settings:     []string{"~/.copilot/{hooks,settings.json,config.json}", ".github/hooks", ".github/copilot/settings*.json"},
		Credentials:  []string{"~/.config/github-copilot"},
		SkipFlags:    []string{"--config-dir*"},
		SkipSettings: []string{"*disableAllHooks*true*"},
	},
	ToolNames: kit.ToolNames{
		Bash:      []string{"bash"},
		Read:      []string{"view"},
		Glob:      []string{"glob"},
		Grep:      []string{"grep"},
		Edit:      []string{"edit", "apply_patch"},
		Write:     []string{"create", "apply_patch"},
		WebFetch:  []string{"web_fetch"},
		WebSearch: []string{"web_search"},
		Subagent:  []string{"task"},
		Todo:      []string{"update_todo"},
		Question:  []string{"ask_user"},
	},
	Install: install.Installer{Parts: parts},
	Checkup: checkup,
	Launch:  kit.Launch{Configure: configureLaunch},
}
