package cli

import (
	"errors"
	"fmt"
	"io"
	"strings"
	"time"

	"github.com/spf13/cobra"

	"sayso/backend/protect/undo"
	"sayso/backend/text/display"
)

func (s *session) undoCommand() *cobra.Command {
	command := &cobra.Command{
		Use:   "undo",
		Short: "List and restore the files that agents deleted or overwrote",
		Args:  cobra.NoArgs,
		RunE:  s.listSnapshots,
	}
	command.AddCommand(
		&cobra.Command{Use: "list", Short: "List what is kept, the newest first", Args: cobra.NoArgs, RunE: s.listSnapshots},
		&cobra.Command{
			Use: "restore ID", Short: "Put files back, without overwriting newer work", Args: cobra.ExactArgs(1),
			ValidArgsFunction: completeOne(s.snapshotChoices), RunE: s.restoreSnapshot,
		},
	)
	return command
}

func (s *session) listSnapshots(cmd *cobra.Command, _ []string) error {
	snapshots, listErr := undo.List(s.home)
	err := s.print(cmd, snapshots, func(w io.Writer) {
		if len(snapshots) == 0 {
			fmt.Fprintln(w, "Nothing is kept. Files that an agent deletes, and git cannot bring back, stay here for 7 days.")
			return
		}
		var rows [][]string
		for _, snapshot := range snapshots {
			rows = append(rows, []string{
				snapshot.ID, snapshot.Time.Local().Format(time.DateTime), snapshot.Agent, snapshot.Contents(), strings.Join(snapshot.Paths, ", "),
			})
		}
		printTable(w, []string{"ID", "TIME", "AGENT", "KEPT", "PATHS"}, rows)
	})
	return errors.Join(listErr, err)
}

func (s *session) restoreSnapshot(cmd *cobra.Command, args []string) error {
	progress, finish := showProgress(cmd, "Restoring")
	report, err := undo.Restore(s.home, args[0], progress)
	finish()
	if report == nil {
		return err
	}
	err = errors.Join(err, s.print(cmd, report, func(w io.Writer) {
		fmt.Fprintln(w, report.Summary())
		for _, beside := range report.Beside {
			fmt.Fprintln(w, display.Line(fmt.Sprintf("%s has changed, so the older one is now %s", beside.Path, beside.As)))
		}
		for _, failure := range report.Failed {
			fmt.Fprintln(w, display.Line(fmt.Sprintf("%s: %s", failure.Path, failure.Error)))
		}
	}))
	if err == nil && len(report.Failed) > 0 {
		return errors.New("the copies are still kept: mend the cause and restore again")
	}
	return err
}

func (s *session) snapshotChoices() (choices []string) {
	snapshots, _ := undo.List(s.home)
	for _, snapshot := range snapshots {
		choices = append(choices, completion(snapshot.ID, strings.Join(snapshot.Paths, ", ")))
	}
	return choices
}
