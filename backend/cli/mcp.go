package cli

import (
	"github.com/spf13/cobra"

	"sayso/backend/inbox/supervisor"
)

func (s *session) mcpCommand() *cobra.Command {
	return &cobra.Command{
		Use: "mcp", Short: "Serve a supervising agent over MCP, on stdin and stdout", Args: cobra.NoArgs,
		RunE: func(cmd *cobra.Command, _ []string) error {
			return supervisor.Serve(cmd.Context(), s.home, s.dir, version)
		},
	}
}
