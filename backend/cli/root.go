// Package cli is the sayso command line. Its commands parse arguments and print;
// what they do lives in the packages that the window calls too.
package cli

import (
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"os"
	"slices"

	"github.com/spf13/cobra"

	"sayso/backend/store"
)

// session is what every command shares.
type session struct {
	home store.Home
	json bool
}

// exitError ends the program with a status, once the command has said all there is to say.
type exitError int

func (e exitError) Error() string { return fmt.Sprintf("exit status %d", int(e)) }

// Main runs the command line and returns its exit status.
func Main() int {
	err := NewRoot().Execute()
	if status, ok := errors.AsType[exitError](err); ok {
		return int(status)
	}
	if err != nil {
		fmt.Fprintln(os.Stderr, "sayso:", err)
		return 1
	}
	return 0
}

// NewRoot returns the sayso command with all of its subcommands.
func NewRoot() *cobra.Command {
	s := &session{}
	root := &cobra.Command{
		Use:           "sayso",
		Short:         "Answer the permission requests of coding agents",
		SilenceErrors: true,
		SilenceUsage:  true,
		PersistentPreRunE: func(*cobra.Command, []string) error {
			home, err := os.UserHomeDir()
			s.home = store.Home(home)
			return err
		},
	}
	root.PersistentFlags().BoolVar(&s.json, "json", false, "print JSON")
	root.AddCommand(slices.Concat(
		s.setupCommands(), s.ruleCommands(), s.daemonCommands(), s.inboxCommands(),
		s.teamCommands(), s.autoCommands(), s.profileCommands(), s.orgCommands(),
	)...)
	return root
}

// print writes value as JSON if --json was given, and otherwise calls text.
func (s *session) print(cmd *cobra.Command, value any, text func(io.Writer)) error {
	if !s.json {
		text(cmd.OutOrStdout())
		return nil
	}
	encoder := json.NewEncoder(cmd.OutOrStdout())
	encoder.SetEscapeHTML(false)
	encoder.SetIndent("", "  ")
	return encoder.Encode(value)
}
