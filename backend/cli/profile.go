package cli

import "github.com/spf13/cobra"

func (s *session) profileCommands() []*cobra.Command { return nil }
