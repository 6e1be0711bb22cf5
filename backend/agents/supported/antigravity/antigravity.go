// Package antigravity is all that Sayso knows about Antigravity.
package antigravity

import (
	"sayso/backend/agents/kit"
	"sayso/backend/agents/kit/codec"
	"sayso/backend/agents/kit/install"
	"sayso/backend/agents/supported/antigravity/adapter"
)

// Descriptor describes Antigravity.
var Descriptor = kit.Descriptor{
	ID: adapter.ID, Name: "Antigravity", Programs: []string{"agy", "antigravity"}, Untested: true,

	Adapter: adapter.Adapter{},
	Folder:  kit.Folder{InHome: ".gemini", Traces: []string{"antigravity-cli", "antigravity"}},
	Footprint: kit.Footprint{
		Settings: []string{"~/.gemini/config/hooks.json", "~/.gemini/antigravity-cli/settings.json", ".agents/hooks.json"},
	},
	ToolNames: kit.ToolNames{
		Bash:      []string{"run_command"},
		Read:      []string{"view_file", "read_file"},
		Glob:      []string{"list_dir", "find_by_name"},
		Grep:      []string{"grep_search"},
		Edit:      []string{"replace_file_content"},
		Write:     []string{"write_to_file", "write_file"},
		WebFetch:  []string{"read_url_content"},
		WebSearch: []string{"search_web"},
	},
	Install: install.Installer{Parts: parts},
	Checkup: checkup,
	Launch:  kit.Launch{Configure: kit.ModelFlag, BriefedByHook: true, AddServer: "add `sayso mcp` to ~/.gemini/config/mcp_config.json"},
	Rules:   codec.Codec{Mirror: mirrored},
}
