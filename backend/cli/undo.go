package cli

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"io"
	"os"
	"os/signal"
	"strings"
	"syscall"
	"time"

	"github.com/spf13/cobra"

	"sayso/backend/protect/undo"
	"sayso/backend/protect/undo/snapshot"
	"sayso/backend/text/display"
)

// undoFlags are the flags of sayso undo and its subcommands.
type undoFlags struct {
	*session
	here, turn, yes, dryRun bool
}

func (s *session) undoCommand() *cobra.Command {
	u := &undoFlags{session: s}
	command := &cobra.Command{Use: "undo", Short: "See what agents changed, and take it back", Args: cobra.NoArgs, RunE: u.list}
	list := &cobra.Command{Use: "list", Short: "List the snapshots by session and turn, the newest first", Args: cobra.NoArgs, RunE: u.list}
	for _, cmd := range []*cobra.Command{command, list} {
		cmd.Flags().BoolVar(&u.here, "here", false, "only those of the current worktree")
	}
	rewind := u.withID("rewind", "Put the worktree back as it was before a call or a turn", u.rewind)
	addYesFlag(rewind, &u.yes)
	rewind.Flags().BoolVar(&u.dryRun, "dry-run", false, "only show what would change")
	command.AddCommand(list,
		u.withID("show", "Print what a call or a turn changed", u.show),
		u.withID("restore", "Bring back what it replaced or removed, without overwriting newer work", u.restore),
		rewind,
		u.withID("drop", "Remove the copies of what it replaced or removed, for good", u.drop),
	)
	return command
}

func (u *undoFlags) withID(name, short string, run func(*cobra.Command, undo.Target) error) *cobra.Command {
	cmd := &cobra.Command{
		Use: name + " ID", Short: short, Args: cobra.ExactArgs(1), ValidArgsFunction: completeOne(u.choices),
		Long: short + `. The ID "last" is the latest call that changed something, in the current worktree if you are in one.`,
		RunE: func(cmd *cobra.Command, args []string) error {
			return run(cmd, undo.Target{ID: args[0], Dir: u.dir, Turn: u.turn})
		},
	}
	cmd.Flags().BoolVar(&u.turn, "turn", false, "take the whole turn to which the call belongs")
	return cmd
}

func (u *undoFlags) choices() (choices []string) {
	snapshots, _ := undo.List(u.home, "")
	for _, s := range snapshots {
		choices = append(choices, completion(s.ID, title(&s)))
	}
	return choices
}

func (u *undoFlags) list(cmd *cobra.Command, _ []string) error {
	dir, err := u.visibleRepository(cmd)
	if err != nil {
		return err
	}
	// An agent may be at work in any of its repository's worktrees.
	if current, _ := u.currentRepository(); dir == "" && u.here || dir != "" && dir == current {
		dir = u.dir
	}
	snapshots, listErr := undo.List(u.home, dir)
	return errors.Join(listErr, u.print(cmd, snapshots, func(w io.Writer) {
		if len(snapshots) == 0 {
			fmt.Fprintln(w, "Nothing is kept. What an agent changes in a worktree can be taken back here for 7 days.")
		}
		for i, session := range undo.Sessions(snapshots) {
			if i > 0 {
				fmt.Fprintln(w)
			}
			u.printSession(w, &session)
		}
	}))
}

func (u *undoFlags) printSession(w io.Writer, session *undo.Session) {
	const shortName = 8
	heading := cmp.Or(session.Agent, "Outside any call,") + " in " + u.home.Abbreviate(cmp.Or(session.Worktree, string(u.home)))
	if session.Branch != "" {
		heading += " on " + session.Branch
	}
	if session.Name != "" {
		heading += ", session " + strings.TrimSuffix(display.Cut(session.Name, shortName), "…")
	}
	fmt.Fprintln(w, display.Line(heading))
	var rows [][]string
	for _, turn := range session.Turns {
		indent := "  "
		if turn.ID != "" {
			rows, indent = append(rows, snapshotRow(indent, &turn.Snapshot)), "    "
		}
		for _, call := range turn.Calls {
			rows = append(rows, snapshotRow(indent, &call))
		}
	}
	printTable(w, nil, rows)
}

func snapshotRow(indent string, s *undo.Snapshot) []string {
	return []string{indent + s.ID, s.Time.Local().Format(time.Stamp), s.Contents(), title(s)}
}

// title says in a few words what a snapshot comes before.
func title(s *undo.Snapshot) string {
	const width = 60
	if s.Kind == snapshot.Turn {
		return "turn: " + display.Cut(s.Title, width)
	}
	return display.Cut(s.Title, width)
}

func (u *undoFlags) show(cmd *cobra.Command, target undo.Target) error {
	changes, err := undo.Show(u.home, target, -1)
	if err != nil {
		return err
	}
	return u.print(cmd, changes, func(w io.Writer) {
		s := &changes.Snapshot
		fmt.Fprintln(w, display.Line(fmt.Sprintf("%s  %s  %s", s.ID, s.Time.Local().Format(time.Stamp), s.Title)))
		for _, file := range changes.Files {
			fmt.Fprintln(w)
			if file.Diff == "" || file.Note != "" {
				fmt.Fprintln(w, display.Line(describeFile(string(file.Status), file)))
			}
			for line := range strings.Lines(file.Diff) {
				fmt.Fprintln(w, display.Text(strings.TrimRight(line, "\r\n")))
			}
		}
		for _, item := range changes.Git {
			fmt.Fprintln(w, "\n"+display.Line("Dropped "+item))
		}
		printOmissions(w, s.Repository, changes.LeftOut)
	})
}

func describeFile(verb string, file undo.FileChange) string {
	if file.Note == "" {
		return verb + " " + file.Path
	}
	return fmt.Sprintf("%s %s (%s)", verb, file.Path, file.Note)
}

func printOmissions(w io.Writer, worktree string, omissions []undo.Omission) {
	var lines []string
	for _, omission := range omissions {
		lines = append(lines, omission.Line(worktree))
	}
	printFirst(w, "", lines)
}

// printFirst prints as many lines as a person would read.
func printFirst(w io.Writer, indent string, lines []string) {
	const most = 40
	for _, line := range lines[:min(len(lines), most)] {
		fmt.Fprintln(w, indent+display.Line(line))
	}
	if len(lines) > most {
		fmt.Fprintf(w, "%sand %d more, which --json lists\n", indent, len(lines)-most)
	}
}

func (u *undoFlags) restore(cmd *cobra.Command, target undo.Target) error {
	return u.putBack(cmd, "Restoring", func(ctx context.Context, progress undo.Progress) (*undo.Report, error) {
		return undo.Restore(ctx, u.home, target, progress)
	})
}

func (u *undoFlags) rewind(cmd *cobra.Command, target undo.Target) error {
	preview, err := undo.PlanRewind(u.home, target)
	if err != nil {
		return err
	}
	if u.dryRun || preview.IsEmpty() {
		return u.print(cmd, preview, func(w io.Writer) { u.printPreview(w, preview) })
	}
	if !u.json {
		u.printPreview(cmd.OutOrStdout(), preview)
	} else if !u.yes {
		u.printPreview(cmd.ErrOrStderr(), preview)
	}
	if err := confirm(cmd, u.yes, "Rewind?"); err != nil {
		return err
	}
	return u.putBack(cmd, "Rewinding", func(ctx context.Context, progress undo.Progress) (*undo.Report, error) {
		return undo.Rewind(ctx, u.home, undo.Target{ID: preview.Snapshot.ID}, preview.Fingerprint, progress)
	})
}

func (u *undoFlags) printPreview(w io.Writer, preview *undo.Preview) {
	s := &preview.Snapshot
	place := u.home.Abbreviate(cmp.Or(s.Repository, string(u.home)))
	if preview.IsEmpty() {
		fmt.Fprintln(w, display.Line(fmt.Sprintf("There is nothing to put back in %s from before %s (%s).", place, s.ID, title(s))))
		printOmissions(w, s.Repository, preview.LeftOut)
		return
	}
	fmt.Fprintln(w, display.Line(fmt.Sprintf("A rewind of %s to before %s (%s) will:", place, s.ID, title(s))))
	verbs := map[undo.Status]string{undo.Added: "bring back", undo.Changed: "revert    ", undo.Removed: "remove    "}
	var lines []string
	for _, file := range preview.Files {
		lines = append(lines, describeFile(verbs[file.Status], file))
	}
	for _, item := range preview.Git {
		lines = append(lines, "bring back "+item)
	}
	printFirst(w, "  ", lines)
	printOmissions(w, s.Repository, preview.LeftOut)
	printFirst(w, "", preview.Notes)
}

// putBack runs a restore or a rewind, which Ctrl-C stops between two files.
func (u *undoFlags) putBack(cmd *cobra.Command, doing string, run func(context.Context, undo.Progress) (*undo.Report, error)) error {
	ctx, stop := signal.NotifyContext(cmd.Context(), os.Interrupt, syscall.SIGTERM)
	defer stop()
	progress, finish := showProgress(cmd, doing)
	report, err := run(ctx, progress)
	finish()
	if ctx.Err() != nil {
		err = errors.New("stopped before all was put back: run the same command again, with the snapshot's ID, for the rest")
	}
	if report == nil {
		return err
	}
	err = errors.Join(err, u.print(cmd, report, func(w io.Writer) {
		fmt.Fprintln(w, report.Summary())
		printFirst(w, "", report.Details())
		if report.Undo != "" {
			fmt.Fprintln(w, "To take this back: sayso undo rewind", report.Undo)
		} else if len(report.Beside) > 0 {
			fmt.Fprintln(w, "To replace the newer work too: sayso undo rewind", report.ID)
		}
	}))
	if err == nil && len(report.Failed) > 0 {
		return errors.New("the copies are still kept: mend the cause and try again")
	}
	return err
}

func (u *undoFlags) drop(cmd *cobra.Command, target undo.Target) error {
	dropped, err := undo.Drop(u.home, target)
	if err != nil {
		return err
	}
	return u.print(cmd, dropped, func(w io.Writer) {
		fmt.Fprintf(w, "Dropped %s, with the copies of what it replaced or removed.\n", dropped.ID)
		for _, file := range dropped.Stays {
			fmt.Fprintln(w, display.Line(u.home.Abbreviate(file)+" still has some of that content, so a copy of it stays."))
		}
	})
}
