package copilot

import (
	"path/filepath"
	"strings"

	"sayso/backend/agents/kit"
)

func configureLaunch(o *kit.LaunchOptions, c *kit.Command) error {
	if o.Instructions != "" {
		const variable = "COPILOT_CUSTOM_INSTRUCTIONS_DIRS"
		c.Files[filepath.Join(o.Dir, "sayso.instructions.md")] = o.Instructions
		c.Env = append(c.Env, variable+"="+strings.TrimPrefix(o.Getenv(variable)+","+o.Dir, ","))
	}
	if o.Sayso != "" {
		c.Option("--additional-mcp-config", `{"mcpServers":{"sayso":{"type":"local","command":`+kit.Quote(o.Sayso)+`,"args":["mcp"],"tools":["*"]}}}`)
	}
	return kit.ModelFlag(o, c)
}
