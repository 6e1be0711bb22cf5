package cli

import (
	"fmt"
	"io"
	"os"
	"os/signal"
	"syscall"

	"github.com/spf13/cobra"

	"sayso/backend/engine/launches"
	"sayso/backend/team/gate"
	"sayso/backend/text/display"
)

func (s *session) gateCommand() *cobra.Command {
	var options gate.Options
	var sarif bool
	var finishingIn string
	cmd := &cobra.Command{
		Use: "gate", Short: "Check what this branch commits against the rule packs and checks of its base", Args: cobra.NoArgs,
		RunE: func(cmd *cobra.Command, _ []string) error {
			caller, err := launches.Caller(s.home)
			if err != nil {
				return err
			}
			if caller != nil && cmd.Flags().Changed("finishing-in") {
				violations, err := gate.Violations(s.home, caller, finishingIn)
				fmt.Fprint(cmd.OutOrStdout(), violations)
				return err
			}
			if caller != nil {
				options.Agent = &gate.Agent{Name: caller.Agent, Launch: caller.Launch, StartDir: caller.Dir}
			}
			return s.runGate(cmd, options, sarif)
		},
	}
	flags := cmd.Flags()
	flags.StringVar(&options.Profile, "profile", "", "check the packs of the profile `NAME`, and not all of the repository's")
	flags.StringVar(&options.Base, "base", "", "the `REF` that the branch builds on (default: the default branch)")
	flags.BoolVar(&options.Merge, "merge", false, "merge the branch into its base if it passes")
	flags.BoolVar(&sarif, "sarif", false, "print SARIF")
	flags.StringVar(&finishingIn, "finishing-in", "", "for the hook: print what keeps its agent from finishing in `DIR`")
	flags.Lookup("finishing-in").Hidden = true
	s.completeProfileFlag(cmd)
	return cmd
}

func (s *session) runGate(cmd *cobra.Command, options gate.Options, sarif bool) error {
	// A check runs in a process group of its own, which Ctrl+C would not reach.
	ctx, stop := signal.NotifyContext(cmd.Context(), os.Interrupt, syscall.SIGTERM)
	defer stop()
	options.Home, options.Dir = s.home, s.dir
	options.Starting = func(check string) { fmt.Fprintln(cmd.ErrOrStderr(), "Running", display.Line(check)) }
	report, err := gate.Run(ctx, options)
	if err != nil {
		return err
	}
	var value any = report
	if sarif {
		value, s.json = report.SARIF(version), true
	}
	return s.report(cmd, value, !report.Passed, func(w io.Writer) { fmt.Fprint(w, report) })
}
