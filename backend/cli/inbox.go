package cli

import "github.com/spf13/cobra"

func (s *session) inboxCommands() []*cobra.Command { return nil }
