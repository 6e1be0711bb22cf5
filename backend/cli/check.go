package cli

import (
	"cmp"
	"fmt"
	"io"
	"strings"

	"github.com/spf13/cobra"

	"sayso/backend/manage"
	"sayso/backend/policy"
	"sayso/backend/text/display"
)

func (s *session) checkCommand() *cobra.Command {
	var trial manage.Trial
	cmd := &cobra.Command{
		Use: "check TEXT", Short: "Show the verdict about a call and why, without running it", Args: cobra.ExactArgs(1),
		Long:    "Show the verdict about a call, and about each of its parts. Nothing is run or recorded.\n\nTEXT is a command, in quotes, or with --kind a path, a URL or a tool's name, which its input may follow in JSON.\n- reads it from standard input.",
		Example: "  sayso check 'npm test && git push --force'\n  sayso check --kind read .env",
		RunE: func(cmd *cobra.Command, args []string) error {
			if trial.Text = args[0]; trial.Text == "-" {
				text, err := readInput(cmd)
				if err != nil {
					return err
				}
				trial.Text = text
			}
			outcome, err := s.manager().Try(trial)
			if err != nil {
				return err
			}
			return s.print(cmd, outcome, func(w io.Writer) { printOutcome(w, &outcome) })
		},
	}
	cmd.Flags().StringVar((*string)(&trial.Kind), "kind", string(policy.KindBash), "the `KIND` of call: "+joinNames(policy.Kinds))
	cmd.Flags().BoolVar(&trial.PowerShell, "powershell", false, "read the command as PowerShell")
	cmd.Flags().StringVar(&trial.Dir, "cwd", "", "the `DIR` in which the agent works (default: the current one)")
	cmd.Flags().StringVar(&trial.Profile, "profile", "", "judge as for an agent with the profile of that `NAME`")
	s.completeProfileFlag(cmd)
	completeFlag(cmd, "kind", names(policy.Kinds))
	return cmd
}

func printOutcome(w io.Writer, outcome *manage.Outcome) {
	fmt.Fprintf(w, "%s (preset %s, mode %s)\n", verdictText(outcome.Decision), outcome.Preset, outcome.Mode)
	for _, other := range outcome.Others {
		fmt.Fprintf(w, "That is for %s. For %s it is: %s\n", outcome.Agent, other.Agent, verdictText(other.Decision))
	}
	for _, part := range outcome.Parts {
		what := part.What
		if part.Via != "" {
			what += " (in " + part.Via + ")"
		}
		fmt.Fprintf(w, "\n%-5s  %s\n", part.Decision, display.Line(what))
		why := part.Reason
		if by := cmp.Or(part.Saved, ruleIDsText(part.Rules)); by != "" {
			why = strings.TrimSuffix(by+": "+why, ": ")
		}
		for _, line := range []string{why, part.Instead} {
			if line != "" {
				fmt.Fprintf(w, "       %s\n", display.Line(line))
			}
		}
	}
	if len(outcome.Consequences) > 0 {
		fmt.Fprintln(w, "\nIf it runs, it")
	}
	for _, consequence := range outcome.Consequences {
		fmt.Fprintln(w, "  "+display.Line(consequence))
	}
}

func verdictText(decision policy.Decision) string {
	if decision == policy.NoOpinion {
		return "no opinion"
	}
	return decision.String()
}

// ruleIDsText stays short for a path that is not known, which a dozen rules could match.
func ruleIDsText(ids []string) string {
	const shown = 3
	if len(ids) <= shown {
		return strings.Join(ids, ", ")
	}
	return fmt.Sprintf("%s and %d more", strings.Join(ids[:shown], ", "), len(ids)-shown)
}
