package cli

import (
	"fmt"
	"io"

	"github.com/spf13/cobra"

	"sayso/backend/agents/export"
	"sayso/backend/text/display"
)

func (s *session) exportCommand() *cobra.Command {
	var check bool
	cmd := &cobra.Command{
		Use: "export", Short: "Render this repository's rules as docs/PERMISSIONS.md and as each agent's own files", Args: cobra.NoArgs,
		RunE: func(cmd *cobra.Command, _ []string) error {
			plan, err := export.Prepare(s.home, s.dir)
			if err == nil && !check {
				err = s.refuseAgents()
			}
			if err == nil && !check {
				err = plan.Apply()
			}
			if err != nil {
				return err
			}
			return s.report(cmd, plan, check && len(plan.Drifted()) > 0, func(w io.Writer) { printExport(w, plan, check) })
		},
	}
	cmd.Flags().BoolVar(&check, "check", false, "change nothing, and exit 1 if a file differs from what the rules render to")
	return cmd
}

func printExport(w io.Writer, plan *export.Plan, check bool) {
	drifted := plan.Drifted()
	for _, file := range drifted {
		if check {
			fmt.Fprint(w, display.Text(file.Diff))
		} else {
			fmt.Fprintln(w, "Wrote", file.Name)
		}
	}
	switch {
	case len(drifted) == 0:
		fmt.Fprintln(w, "The exported files are up to date.")
	case check:
		fmt.Fprintf(w, "\nOut of date: %s. Run sayso export, and commit the result.\n", display.Count(len(drifted), "file"))
	}
	if check {
		return
	}
	for _, rule := range plan.Unverified {
		fmt.Fprintf(w, "Left out until sayso verify sees it work, or it is marked \"unverified\": %s\n", display.Line(rule.Rule))
	}
	fmt.Fprintf(w, "docs/PERMISSIONS.md lists %s.\n", display.Count(len(plan.Gaps), "known gap"))
}
