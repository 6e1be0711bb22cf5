// Package opencode is all that Sayso knows about OpenCode.
package opencode

import (
	"sayso/backend/agents/agent"
	"sayso/backend/agents/kit"
	"sayso/backend/agents/kit/codec"
	"sayso/backend/agents/kit/install"
	"sayso/backend/agents/supported/opencode/adapter"
)

var systemDirs = agent.SystemDirs{
	Linux: "/etc/opencode", Darwin: "/Library/Application Support/opencode", Windows: `C:\ProgramData\opencode`,
}

// Descriptor describes OpenCode.
var Descriptor = kit.Descriptor{
	ID: adapter.ID, Name: "OpenCode", Programs: []string{"opencode"},

	Adapter: adapter.Adapter{},
	Folder:  kit.Folder{InHome: ".config/opencode", Variable: "XDG_CONFIG_HOME", InVariable: "opencode", Traces: []string{"."}, System: systemDirs},
	Footprint: kit.Footprint{
		Settings:      []string{"~/.config/opencode/{plugin,plugins,opencode.json,opencode.jsonc}", ".opencode/{plugin,plugins}"},
		Credentials:   []string{"~/.local/share/opencode/auth.json"},
		SkipFlags:     []string{"--pure"},
		SkipVariables: []string{"OPENCODE_CONFIG_DIR", "OPENCODE_PURE"},
	},
	ToolNames: kit.ToolNames{
		Bash:      []string{"bash"},
		Read:      []string{"read"},
		Glob:      []string{"glob", "list"},
		Grep:      []string{"grep"},
		Edit:      []string{"edit", "multiedit", "apply_patch"},
		Write:     []string{"write", "apply_patch"},
		WebFetch:  []string{"webfetch"},
		WebSearch: []string{"websearch"},
		Subagent:  []string{"task"},
		Todo:      []string{"todowrite"},
		Question:  []string{"question"},
	},
	Install: install.Installer{Parts: parts, Offer: offer, AnswersPrompts: true},
	Checkup: checkup,
	Launch:  kit.Launch{Configure: configureLaunch},
	Rules: codec.Codec{
		Decode: decode, Ranked: true,
		PersonalFiles: []string{"config.json", "opencode.{json,jsonc}"},
		ProjectFiles:  []string{"opencode.{json,jsonc}", ".opencode/opencode.{json,jsonc}"},
		Signs:         []codec.Sign{{Key: "permission"}},
	},
}
