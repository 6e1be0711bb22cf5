package cli

import "github.com/spf13/cobra"

func (s *session) teamCommands() []*cobra.Command { return nil }
