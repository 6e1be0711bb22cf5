package cli

import (
	"fmt"
	"io"
	"runtime/debug"
	"slices"
	"strings"

	"github.com/spf13/cobra"

	"sayso/backend/agents/supported"
	"sayso/backend/agents/transcript"
	"sayso/backend/history/replay"
	"sayso/backend/policy"
	"sayso/backend/text/display"
	"sayso/backend/text/words"
)

func (s *session) replayCommand() *cobra.Command {
	var options replay.Options
	cmd := &cobra.Command{
		Use: "replay", Short: "Show what a policy would have made of your agents' past calls", Args: cobra.NoArgs,
		RunE: func(cmd *cobra.Command, _ []string) error {
			if slices.ContainsFunc(options.Presets, func(name string) bool { return strings.EqualFold(name, "all") }) {
				options.Presets = presetNames()
			}
			var err error
			if options.Repository, err = s.visibleRepository(cmd); err != nil {
				return err
			}
			// A replay keeps a few megabytes and makes much garbage, so it gains from collecting less often.
			debug.SetGCPercent(400)
			progress, finish := showProgress(cmd, "Replaying")
			options.Home, options.Progress = s.home, progress
			report, err := replay.Run(cmd.Context(), options)
			finish()
			if err != nil {
				return err
			}
			return s.print(cmd, report, func(w io.Writer) { printReplay(w, report) })
		},
	}
	cmd.Flags().StringSliceVar(&options.Presets, "preset", nil, "try the preset of this `NAME`, or all, in place of the current rules")
	cmd.Flags().StringSliceVar(&options.Agents, "agent", nil, "read only the transcripts of the agent of this `NAME`")
	completeFlag(cmd, "preset", append(presetNames(), "all"))
	return cmd
}

func printReplay(w io.Writer, report *replay.Report) {
	if report.Calls == 0 {
		fmt.Fprintf(w, "No calls were found in the transcripts of %s.\n", display.And(supported.Names(transcript.Agents())))
	} else {
		fmt.Fprintf(w, "%s in %s\n\n", display.Count(report.Calls, "call"), display.Count(report.Sessions, "session"))
		share := func(count int) string {
			return fmt.Sprintf("%d (%.1f%%)", count, 100*float64(count)/float64(report.Calls))
		}
		var rows [][]string
		for _, result := range report.Results {
			rows = append(rows, []string{result.ID, share(result.Allowed), share(result.Asked), share(result.Denied)})
		}
		printTable(w, []string{"RULES", "RUN", "ASKED", "DENIED"}, rows)
		if len(report.Results) == 1 {
			printWorst(w, report.Results[0].Worst)
			if count := report.Results[0].ForcedGit; count > 0 {
				fmt.Fprintf(w, "\nForced git alone refuses %s. To judge it by what it loses: sayso setup --forced-git judge\n", display.Count(count, "call"))
			}
			printReplaySuggestions(w, report.Results[0].Suggestions)
		} else {
			fmt.Fprintln(w, "\nName one preset to see its worst calls, and the rules that would remove most asks.")
		}
	}
	if report.Malformed > 0 {
		fmt.Fprintf(w, "\nLeft out: %s with incomplete input.\n", display.Count(report.Malformed, "call"))
	}
	if report.SkippedCount > 0 {
		fmt.Fprintf(w, "\n%s could not be read whole:\n", display.Count(report.SkippedCount, "transcript"))
		for _, skipped := range report.Skipped {
			fmt.Fprintln(w, " ", display.Line(skipped.Path+": "+skipped.Why))
		}
	}
}

func printWorst(w io.Writer, stops []replay.Stop) {
	if len(stops) > 0 {
		fmt.Fprintln(w, "\nThe worst:")
	}
	for _, stop := range stops {
		fmt.Fprintf(w, "  %s %s: %s\n", stop.Decision, display.Count(stop.Count, "call"), display.Line(stop.Reason+" ("+stop.Rule+")"))
		for _, example := range stop.Examples {
			date, _, _ := strings.Cut(example.Time, "T")
			fmt.Fprintln(w, "     ", display.Line(fmt.Sprintf("%s %s %s: %s", date, example.Agent, example.Tool, display.Cut(example.Text, exampleWidth))))
		}
	}
}

const exampleWidth = 160

func printReplaySuggestions(w io.Writer, suggestions []replay.Suggestion) {
	if len(suggestions) > 0 {
		fmt.Fprintln(w, "\nThese rules would remove most asks:")
	}
	for _, suggestion := range suggestions {
		fmt.Fprintf(w, "  # %s fewer\n", display.Count(suggestion.Removes, "ask"))
		for _, rule := range suggestion.Rules {
			command := []string{"sayso", "permissions", "allow", string(rule.Kind), rule.Match}
			switch rule.MatchType {
			case policy.Exact:
			case policy.Prefix, policy.Glob:
				command = append(command, "--"+string(rule.MatchType))
			default:
				command = append(command, "--class", string(rule.MatchType))
			}
			fmt.Fprintln(w, " ", display.Line(words.Join(command)))
		}
	}
}
