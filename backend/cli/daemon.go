package cli

import "github.com/spf13/cobra"

func (s *session) daemonCommands() []*cobra.Command { return nil }
