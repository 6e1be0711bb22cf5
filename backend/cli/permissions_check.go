package cli

import (
	"fmt"
	"io"
	"slices"
	"strings"

	"github.com/spf13/cobra"

	"sayso/backend/agents/doctor"
	"sayso/backend/text/display"
)

func (s *session) coverageCommand() *cobra.Command {
	var profile string
	cmd := &cobra.Command{
		Use: "check", Short: "Show the effective rules of each agent, and what each cannot enforce", Args: cobra.NoArgs,
		RunE: func(cmd *cobra.Command, _ []string) error {
			all, err := s.doctor().Coverage(profile)
			if err != nil {
				return err
			}
			return s.print(cmd, all, func(w io.Writer) { printCoverage(w, all) })
		},
	}
	cmd.Flags().StringVar(&profile, "profile", "", "add the denies of the profile of this `NAME`")
	s.completeProfileFlag(cmd)
	return cmd
}

// printCoverage lists each set of rules once, before the agents that share it.
func printCoverage(w io.Writer, all []doctor.Coverage) {
	all = slices.Clone(all)
	slices.SortStableFunc(all, func(a, b doctor.Coverage) int { return strings.Compare(string(a.Mode), string(b.Mode)) })
	for i, c := range all {
		if i == 0 || c.Mode != all[i-1].Mode {
			printEffectiveRules(w, &c)
		}
		state := "enforces these rules"
		if !c.Covered() {
			state = "is not set up, and enforces none of them"
		}
		fmt.Fprintf(w, "\n%s %s.\n", c.Name, state)
		for _, gap := range c.Gaps {
			fmt.Fprintln(w, "  -", gap.Text)
		}
		for _, rule := range c.Rules {
			if rule.Mirror != "" && c.Covered() {
				fmt.Fprintln(w, "  mirrored:", rule.Decision, display.Line(rule.Mirror))
			}
		}
	}
}

func printEffectiveRules(w io.Writer, c *doctor.Coverage) {
	fmt.Fprintf(w, "Mode %s, preset %s.\n", c.Mode, c.Preset)
	for _, problem := range c.Problems {
		fmt.Fprintln(w, "Every call asks until this is mended:", display.Line(problem))
	}
	if c.Tools != nil {
		fmt.Fprintln(w, "The profile allows only these tools:", display.Line(strings.Join(c.Tools, ", ")))
	}
	var rows [][]string
	for _, rule := range c.Rules {
		rows = append(rows, []string{rule.Decision.String(), string(rule.Source), rule.Subject()})
	}
	printTable(w, []string{"DECISION", "SOURCE", "RULE"}, rows)
}
