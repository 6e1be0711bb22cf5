package codex

import (
	"slices"

	"sayso/backend/agents/kit"
)

func configureLaunch(o *kit.LaunchOptions, c *kit.Command) error {
	// Under Codex's shared background server, hooks would not descend from the launch.
	if !slices.Contains(o.Args, "--no-daemon") {
		c.Args = append(c.Args, "--no-daemon")
	}
	if o.Instructions != "" {
		c.Option("-c", "developer_instructions="+kit.Quote(o.Instructions))
	}
	if o.Model != "" {
		c.Option("-c", "model="+kit.Quote(o.Model))
	}
	if o.Sayso != "" {
		c.Option("-c", `mcp_servers.sayso={command=`+kit.Quote(o.Sayso)+`,args=["mcp"],tool_timeout_sec=3600}`)
	}
	return nil
}
