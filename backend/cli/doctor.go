package cli

import (
	"fmt"
	"io"
	"strings"
	"time"

	"github.com/spf13/cobra"

	"sayso/backend/agents/doctor"
	"sayso/backend/agents/setup"
	"sayso/backend/text/display"
)

func (s *session) doctor() doctor.Doctor {
	return doctor.Doctor{Machine: setup.ThisMachine(s.home), Dir: s.dir}
}

func (s *session) doctorCommand() *cobra.Command {
	return &cobra.Command{
		Use: "doctor", Short: "Run each installed hook, and name whatever switches it off", Args: cobra.NoArgs,
		Long: "Run each installed hook, and name whatever switches it off in this folder. The exit status is 1 if there is a problem.",
		RunE: func(cmd *cobra.Command, _ []string) error {
			report := s.doctor().Examine(cmd.Context())
			return s.report(cmd, report, report.Status == doctor.Problem, func(w io.Writer) { printDoctor(w, &report) })
		},
	}
}

func printDoctor(w io.Writer, report *doctor.Report) {
	for _, a := range report.Agents {
		heading := strings.TrimSpace(a.Name + " " + a.Version)
		if !a.LastFired.IsZero() {
			heading += ", last fired " + a.LastFired.Local().Format(time.DateTime)
		} else if a.Covered() {
			heading += ", has not fired yet"
		}
		printChecks(w, heading, a.Checks)
		fmt.Fprintln(w)
	}
	printChecks(w, "Sayso", report.Checks)
}

func printChecks(w io.Writer, heading string, checks []doctor.Check) {
	fmt.Fprintln(w, heading)
	for _, check := range checks {
		// A text that ends in an error has no full stop of its own.
		text := strings.TrimSuffix(check.Text, ".") + ". " + check.Fix
		fmt.Fprintf(w, "  %-8s %s\n", check.Status, display.Line(strings.TrimSpace(text)))
	}
}
