package cli

import (
	"fmt"
	"io"
	"os"
	"os/signal"
	"slices"
	"strings"
	"syscall"

	"github.com/spf13/cobra"

	"sayso/backend/manage"
	"sayso/backend/team/verify"
	"sayso/backend/text/display"
)

func (s *session) verifyCommand() *cobra.Command {
	var yes bool
	var timeout string
	cmd := &cobra.Command{
		Use: "verify", Short: "Run the commands that this repository allows, and record which work", Args: cobra.NoArgs,
		RunE: func(cmd *cobra.Command, _ []string) error {
			limit, err := manage.ParseDuration(timeout)
			if err != nil {
				return err
			}
			plan, err := verify.NewPlan(s.home, s.dir, limit)
			if err != nil {
				return err
			}
			if err := confirmPlan(cmd, plan, yes); err != nil {
				return err
			}
			ctx, stop := signal.NotifyContext(cmd.Context(), os.Interrupt, syscall.SIGTERM, syscall.SIGHUP)
			defer stop()
			outcomes, err := plan.Run(ctx, func(step verify.Step) { fmt.Fprintln(cmd.ErrOrStderr(), "Running", display.Line(step.Command)) })
			if err != nil {
				return err
			}
			failed := slices.ContainsFunc(outcomes, func(outcome verify.Outcome) bool { return outcome.Status == verify.Failed })
			return s.report(cmd, outcomes, failed, func(w io.Writer) { printVerified(w, outcomes) })
		},
	}
	addYesFlag(cmd, &yes)
	cmd.Flags().StringVar(&timeout, "timeout", "5m", "the `TIME` limit of a command whose rule names none")
	return cmd
}

func confirmPlan(cmd *cobra.Command, plan *verify.Plan, yes bool) error {
	var rows [][]string
	for _, step := range plan.Steps {
		if step.Skip == "" {
			rows = append(rows, []string{"", step.Command, "at most " + step.Limit.String()})
		}
	}
	if len(rows) == 0 {
		return nil
	}
	fmt.Fprintln(cmd.ErrOrStderr(), "These commands will run as you, outside any sandbox:")
	printTable(cmd.ErrOrStderr(), nil, rows)
	return confirm(cmd, yes, "Run them?")
}

const shownOutputLines = 15

func printVerified(w io.Writer, outcomes []verify.Outcome) {
	var rows [][]string
	for _, outcome := range outcomes {
		if output := strings.TrimSpace(outcome.Output); output != "" {
			lines := strings.Split(display.Text(strings.ReplaceAll(output, "\r\n", "\n")), "\n")
			fmt.Fprintf(w, "%s ended with:\n  %s\n\n", display.Line(outcome.Command), strings.Join(lines[max(0, len(lines)-shownOutputLines):], "\n  "))
		}
		rows = append(rows, []string{outcome.Label(), outcome.Status.Phrase(), outcome.Duration(), outcome.Detail})
	}
	printTable(w, []string{"COMMAND", "RESULT", "TIME", "DETAIL"}, rows)
	fmt.Fprintf(w, "Recorded in %s. Commit it, and run sayso export.\n", verify.RecordPath)
}
