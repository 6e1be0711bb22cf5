package claude

import (
	"slices"

	"sayso/backend/agents/kit"
)

func configureLaunch(o *kit.LaunchOptions, c *kit.Command) error {
	if o.Sayso != "" {
		// Without the "=", the option would take the caller's prompt for a further server.
		c.Args = append(c.Args, `--mcp-config={"mcpServers":{"sayso":{"command":`+kit.Quote(o.Sayso)+`,"args":["mcp"]}}}`)
	}
	// Of two such options only the last counts, so the caller's text joins the profile's.
	const flag = "--append-system-prompt"
	if i := slices.Index(o.Args, flag); i >= 0 && i+1 < len(o.Args) && o.Instructions != "" {
		o.Instructions += "\n\n" + o.Args[i+1]
		o.Args = slices.Concat(o.Args[:i], o.Args[i+2:])
	}
	c.Option(flag, o.Instructions)
	return kit.ModelFlag(o, c)
}
