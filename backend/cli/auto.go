package cli

import "github.com/spf13/cobra"

func (s *session) autoCommands() []*cobra.Command { return nil }
