// Package cli is the sayso command line. Its commands parse arguments and print;
// what they do lives in the packages that the window calls too.
package cli

import (
	"errors"
	"fmt"
	"os"
	"slices"

	"github.com/spf13/cobra"

	"sayso/backend/display"
	"sayso/backend/ipc"
	"sayso/backend/manage"
	"sayso/backend/store"
)

// version is set by the Makefile.
var version = "unknown"

// session is what every command shares.
type session struct {
	home store.Home
	// dir is the current folder.
	dir  string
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
		fmt.Fprintln(os.Stderr, "sayso:", display.Text(err.Error()))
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
		Version:       version,
		SilenceErrors: true,
		SilenceUsage:  true,
		PersistentPreRunE: func(*cobra.Command, []string) error {
			home, homeErr := os.UserHomeDir()
			dir, dirErr := os.Getwd()
			s.home, s.dir = store.Home(home), dir
			return errors.Join(homeErr, dirErr)
		},
	}
	root.PersistentFlags().BoolVar(&s.json, "json", false, "print JSON")
	root.AddCommand(slices.Concat(
		s.setupCommands(), s.ruleCommands(), s.daemonCommands(), s.inboxCommands(),
		s.teamCommands(), s.autoCommands(), s.profileCommands(), s.orgCommands(),
	)...)
	arrangeHelp(root)
	return root
}

func (s *session) manager() manage.Manager { return manage.Manager{Home: s.home, Dir: s.dir} }

// group is a command that holds others.
func group(name, short string, commands ...*cobra.Command) *cobra.Command {
	cmd := &cobra.Command{Use: name, Short: short}
	cmd.AddCommand(commands...)
	return cmd
}

// forPerson keeps agents from a command that can loosen the policy.
func (s *session) forPerson(cmd *cobra.Command) *cobra.Command {
	cmd.PreRunE = func(*cobra.Command, []string) error { return s.refuseAgents() }
	return cmd
}

func (s *session) refuseAgents() error { return ipc.CheckPerson(s.home, os.Getpid()) }
