package cli

import "github.com/spf13/cobra"

func (s *session) ruleCommands() []*cobra.Command { return nil }
