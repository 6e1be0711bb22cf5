package cli

import (
	"fmt"
	"io"

	"github.com/spf13/cobra"

	"sayso/backend/manage"
	"sayso/backend/team"
	"sayso/backend/text/display"
)

func (s *session) initCommand() *cobra.Command {
	var yes, dryRun bool
	cmd := &cobra.Command{
		Use: "init", Short: "Draft this repository's rules and checks, from its manifests and your history", Args: cobra.NoArgs,
		Long: "Draft this repository's rules and checks, from its manifests and your history, and write them to " + team.Folder +
			"/ after confirmation.\n\nWhat the files hold already stays as it is. Nothing is run.",
		RunE: func(cmd *cobra.Command, _ []string) error {
			m := s.manager()
			draft, err := m.DraftTeam(s.dir)
			if err != nil {
				return err
			}
			report := struct {
				*manage.Starter
				Impact *manage.Impact `json:"impact,omitempty"`
			}{Starter: draft}
			if len(draft.Entries) > 0 {
				report.Impact = s.impactOf(cmd, m.Past(), draft.Proposal())
			}
			if err := s.print(cmd, report, func(w io.Writer) { printStarter(w, draft, report.Impact) }); err != nil || dryRun || len(draft.Entries) == 0 {
				return err
			}
			if err := confirm(cmd, yes, "Write this?"); err != nil {
				return err
			}
			if err := m.StartTeam(draft); err != nil {
				return err
			}
			fmt.Fprintf(cmd.ErrOrStderr(), "Written. Commit %s/, and each colleague runs sayso trust.\n", team.Folder)
			return s.noteUntrusted(cmd.ErrOrStderr(), draft.Root)
		},
	}
	cmd.Flags().BoolVar(&dryRun, "dry-run", false, "show the draft, and change nothing")
	addYesFlag(cmd, &yes)
	return s.forPerson(cmd)
}

func printStarter(w io.Writer, draft *manage.Starter, impact *manage.Impact) {
	if len(draft.Entries) == 0 {
		fmt.Fprintln(w, "The manifests and your history suggest nothing new. To add a rule: sayso permissions allow|ask|deny KIND MATCH --team")
	} else {
		fmt.Fprintf(w, "For %s/%s:\n", display.Line(draft.Root), team.Folder)
		printTable(w, nil, entryRows(draft.Entries))
	}
	if len(draft.Left) > 0 {
		fmt.Fprintln(w, "Left out:")
		printTable(w, nil, entryRows(draft.Left))
	}
	printImpact(w, impact)
}

// noteUntrusted says so where a worktree's allows or checks do not count yet.
func (s *session) noteUntrusted(w io.Writer, dir string) error {
	repository, err := team.Open(s.home, dir)
	if len(repository.Untrusted()) > 0 {
		fmt.Fprintln(w, "The repository has allows or checks that you have not reviewed, so those of that file wait for: sayso trust")
	}
	return err
}
