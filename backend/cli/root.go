// Package cli is the sayso command line. Its commands parse arguments and print;
// what they do lives in the packages that the window calls too.
package cli

import (
	"errors"
	"fmt"
	"io/fs"
	"os"
	"slices"

	"github.com/spf13/cobra"

	"sayso/backend/inbox/ipc"
	"sayso/backend/manage"
	"sayso/backend/store"
	"sayso/backend/text/display"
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
		Use:               "sayso",
		Short:             "Answer the permission requests of coding agents",
		Version:           version,
		SilenceErrors:     true,
		SilenceUsage:      true,
		PersistentPreRunE: func(cmd *cobra.Command, _ []string) error { return s.locate(cmd) },
	}
	root.PersistentFlags().BoolVar(&s.json, "json", false, "print JSON")
	root.SetFlagErrorFunc(withUsage)
	cobra.EnableCommandSorting = false
	addSection(root, "Start:", s.forPerson(s.setupCommand()), s.doctorCommand(), s.forPerson(s.uninstallCommand()))
	addSection(root, "Every day:", s.statusCommand(), s.inboxCommand(), s.checkCommand(), s.permissionsCommand(), s.savedCommand(),
		s.historyCommand(), s.undoCommand(), s.configCommand(), s.daemonCommand())
	addSection(root, "Teams:", s.initCommand(), s.replayCommand(), s.importCommand(), s.trustCommand(), s.forPerson(s.verifyCommand()), s.exportCommand(), s.orgCommand())
	addSection(root, "Agent profiles:", s.runCommand(), s.profileCommand(), s.rulesCommand(), s.gateCommand(), s.mcpCommand())
	return root
}

// runsAnywhere are the commands that need no current folder. Undo is one, since an agent may have deleted it.
var runsAnywhere = []string{
	"setup", "uninstall", "status", "inbox", "saved", "history", "undo", "config", "daemon", "replay", "help", "completion", cobra.ShellCompRequestCmd,
}

// locate finds the home and the current folder.
func (s *session) locate(cmd *cobra.Command) error {
	home, err := os.UserHomeDir()
	if err != nil {
		return err
	}
	s.home = store.Home(home)
	for cmd.Parent().HasParent() {
		cmd = cmd.Parent()
	}
	if s.dir, err = currentFolder(); err != nil && slices.Contains(runsAnywhere, cmd.Name()) {
		s.dir, err = home, nil
	}
	return err
}

func currentFolder() (string, error) {
	dir, err := os.Getwd()
	if errors.Is(err, fs.ErrNotExist) {
		return "", errors.New("the current folder was deleted: change into one that exists, and try again")
	}
	return dir, err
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
