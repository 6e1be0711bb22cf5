package cli

import (
	"errors"
	"fmt"
	"io"
	"slices"

	"github.com/spf13/cobra"

	"sayso/backend/manage"
	"sayso/backend/team"
	"sayso/backend/text/display"
)

func (s *session) trustCommand() *cobra.Command {
	var yes, revoke, check bool
	cmd := &cobra.Command{
		Use: "trust", Short: "Accept this repository's allows and checks, as they are now written", Args: cobra.NoArgs,
		RunE: func(cmd *cobra.Command, _ []string) error {
			var err error
			if revoke {
				err = team.Revoke(s.home, s.dir)
			} else if !check {
				err = s.trust(cmd, yes)
			}
			if err != nil {
				return err
			}
			repository, err := team.Open(s.home, s.dir)
			if err != nil {
				return err
			}
			return s.report(cmd, repository.Files, check && len(repository.Untrusted()) > 0, func(w io.Writer) { printTrust(w, repository) })
		},
	}
	addYesFlag(cmd, &yes)
	cmd.Flags().BoolVar(&revoke, "revoke", false, "withdraw the trust")
	cmd.Flags().BoolVar(&check, "check", false, "change nothing, and exit 1 if something waits for trust")
	cmd.MarkFlagsMutuallyExclusive("revoke", "check")
	return cmd
}

func (s *session) trust(cmd *cobra.Command, yes bool) error {
	repository, err := team.Open(s.home, s.dir)
	switch {
	case err != nil:
		return err
	case len(repository.Files) == 0:
		return errors.New("this repository has no " + team.PermissionsPath + " and no " + team.ConfigPath)
	case len(repository.Untrusted()) == 0:
		return nil
	}
	reviews, err := s.manager().Reviews(repository)
	if err != nil {
		return err
	}
	past := s.manager().Past()
	for _, review := range reviews {
		if len(review.Untrusted) > 0 {
			fmt.Fprintf(cmd.ErrOrStderr(), "%s/%s would allow:\n", display.Line(review.Worktree), team.Folder)
			printTable(cmd.ErrOrStderr(), nil, entryRows(slices.DeleteFunc(review.Entries, func(entry manage.Entry) bool { return !entry.Waits })))
			printImpact(cmd.ErrOrStderr(), s.impactOf(cmd, past, review.Proposal()))
		}
	}
	if err := s.refuseAgents(); err != nil {
		return err
	}
	if err := confirm(cmd, yes, "Trust this?"); err != nil {
		return err
	}
	return team.Trust(s.home, s.dir, repository.Untrusted())
}

func printTrust(w io.Writer, repository *team.Repository) {
	if !slices.ContainsFunc(repository.Files, team.File.Loosens) {
		fmt.Fprintln(w, "Nothing here needs trust: asks and denies always hold.")
	}
	for _, file := range repository.Files {
		if file.Trusted && file.Loosens() {
			fmt.Fprintln(w, "Trusted until it changes:", display.Line(file.Path))
		} else if file.Loosens() {
			fmt.Fprintln(w, "Not trusted:", display.Line(file.Path))
		}
	}
}
