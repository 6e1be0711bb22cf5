// Package cursor is all that Sayso knows about Cursor.
package cursor

import (
	"sayso/backend/agents/kit"
	"sayso/backend/agents/kit/install"
	"sayso/backend/agents/supported/cursor/adapter"
)

// Descriptor describes Cursor.
var Descriptor = kit.Descriptor{
	ID: adapter.ID, Name: "Cursor", Programs: []string{"cursor-agent", "cursor"}, Untested: true,

	Adapter: adapter.Adapter{},
	Folder:  kit.Folder{InHome: ".cursor", Traces: []string{"."}, System: adapter.SystemDirs},
	Footprint: kit.Footprint{
		Settings:  []string{"~/.cursor/{hooks,cli-config}.json", ".cursor/hooks.json"},
		Processes: []string{"Cursor"},
	},
	ToolNames: kit.ToolNames{
		Bash:      []string{"shell"},
		Read:      []string{"read"},
		Glob:      []string{"glob", "list"},
		Grep:      []string{"grep"},
		Edit:      []string{"edit"},
		Write:     []string{"write"},
		WebFetch:  []string{"webfetch", "fetch"},
		WebSearch: []string{"websearch"},
		Subagent:  []string{"task"},
		Todo:      []string{"todowrite"},
	},
	Install: install.Installer{Parts: parts, Offer: offer},
	Checkup: checkup,
	Launch:  kit.Launch{Configure: kit.ModelFlag, BriefedByHook: true, AddServer: "add `sayso mcp` to ~/.cursor/mcp.json"},
}
