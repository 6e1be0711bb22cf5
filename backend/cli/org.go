package cli

import "github.com/spf13/cobra"

func (s *session) orgCommands() []*cobra.Command { return nil }
