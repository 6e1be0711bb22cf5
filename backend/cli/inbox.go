package cli

import (
	"errors"
	"fmt"
	"io"
	"os"
	"slices"
	"strings"
	"time"

	"github.com/spf13/cobra"

	"sayso/backend/cli/tui"
	"sayso/backend/inbox"
	"sayso/backend/inbox/client"
	"sayso/backend/manage"
	"sayso/backend/policy"
	"sayso/backend/team/org"
	"sayso/backend/text/display"
)

func (s *session) inboxCommand() *cobra.Command {
	cmd := group("inbox", "Answer waiting asks in this terminal", s.listAsksCommand(), s.allowAskCommand(), s.denyAskCommand())
	cmd.Long = "Answer waiting asks in this terminal. It hosts the daemon while no other program does."
	cmd.RunE = func(cmd *cobra.Command, _ []string) error {
		if !isTerminal(os.Stdin) || !isTerminal(os.Stdout) {
			return errors.New("the inbox needs a terminal: from a script, use sayso inbox list, allow and deny")
		}
		return tui.Run(cmd.Context(), s.manager())
	}
	return s.forPerson(cmd)
}

func (s *session) listAsksCommand() *cobra.Command {
	return &cobra.Command{
		Use: "list", Short: "List the waiting asks, in groups", Args: cobra.NoArgs,
		RunE: func(cmd *cobra.Command, _ []string) error {
			snapshot, err := client.New(s.home).Snapshot(cmd.Context())
			if err != nil {
				return err
			}
			for _, notice := range snapshot.Notices {
				fmt.Fprintln(cmd.ErrOrStderr(), notice)
			}
			return s.print(cmd, snapshot.Groups, func(w io.Writer) {
				for i := range snapshot.Groups {
					printGroup(w, &snapshot.Groups[i])
				}
				if len(snapshot.Groups) == 0 {
					fmt.Fprintln(w, "Nothing is waiting.")
				} else {
					fmt.Fprintln(w, "Answer a group or one ask with: sayso inbox allow|deny ID")
				}
			})
		},
	}
}

func printGroup(w io.Writer, group *inbox.Group) {
	fmt.Fprintf(w, "%s  %s (%s in %s)\n", group.ID, group.Title, display.Count(len(group.Asks), "ask"), group.Place)
	for i := range group.Asks {
		printCard(w, &group.Asks[i], group.Place)
	}
	fmt.Fprintln(w)
}

func printCard(w io.Writer, card *inbox.Card, groupPlace string) {
	who := card.Who()
	if card.Place != groupPlace {
		who += " in " + card.Place
	}
	if card.Pane.ID != "" {
		who += ", tmux pane " + card.Pane.ID
	}
	fmt.Fprintf(w, "  %s  %s, waiting %s: %s\n", card.ID, who, manage.FormatDuration(time.Since(card.Since)), display.Line(card.Text))
	if card.Task != "" {
		fmt.Fprintln(w, "    Task: "+card.Task)
	}
	for _, line := range slices.Concat([]string{card.Detail, card.Reason}, card.Consequences, card.CommitLines(), card.Notes) {
		if line != "" {
			fmt.Fprintln(w, "    "+display.Line(line))
		}
	}
	for line := range strings.Lines(card.Diff + card.Discarded) {
		fmt.Fprintln(w, "    │ "+strings.TrimSuffix(line, "\n"))
	}
}

func (s *session) allowAskCommand() *cobra.Command {
	var life string
	answer := inbox.Answer{Decision: policy.Allow}
	cmd := s.answerCommand("allow ID...", "Let a waiting ask, or a group of them, run", &answer)
	cmd.PreRunE = func(*cobra.Command, []string) error {
		lifetime, duration, err := manage.ParseLifetime(life)
		answer.Lifetime, answer.Seconds = lifetime, int64(duration/time.Second)
		return err
	}
	cmd.Flags().StringVar(&life, "for", "once", "how long the answer holds: once, session, always, or a `TIME` such as 30m")
	completeFlag(cmd, "for", []string{"once", "session", "15m", "1h", "always"})
	return cmd
}

func (s *session) denyAskCommand() *cobra.Command {
	var always bool
	answer := inbox.Answer{Decision: policy.Deny, Lifetime: policy.Once}
	cmd := s.answerCommand("deny ID...", "Refuse a waiting ask, or a group of them", &answer)
	cmd.PreRun = func(*cobra.Command, []string) {
		if always {
			answer.Lifetime = policy.Forever
		}
	}
	cmd.Flags().BoolVar(&always, "always", false, "refuse such asks from now on")
	cmd.Flags().StringVar(&answer.Reason, "reason", "", "a `TEXT` for the agent, such as what to do instead")
	return cmd
}

func (s *session) answerCommand(use, short string, answer *inbox.Answer) *cobra.Command {
	cmd := &cobra.Command{
		Use: use, Short: short, Args: cobra.MinimumNArgs(1), ValidArgsFunction: s.completeGroupID,
		RunE: func(cmd *cobra.Command, ids []string) (err error) {
			if answer.Scope, err = oneOf("--scope", string(answer.Scope), org.Scopes); err != nil {
				return err
			}
			if answer.Lifetime == policy.Once && (answer.Scope != "" || answer.Everywhere) {
				return errors.New("--scope and --everywhere are for an answer that is kept: add --for to an allow, or --always to a deny")
			}
			answer.IDs = ids
			result, err := client.New(s.home).Answer(cmd.Context(), *answer)
			if err != nil {
				return err
			}
			return s.print(cmd, result, func(w io.Writer) {
				fmt.Fprintln(w, result.Summary(answer.Decision))
				for _, saved := range result.Saved {
					printSaved(w, "Saved", &saved)
				}
			})
		},
	}
	cmd.Flags().StringVar((*string)(&answer.Scope), "scope", "", "the `SCOPE` of an answer that is kept (default: the one that the inbox starts at)")
	cmd.Flags().BoolVar(&answer.Everywhere, "everywhere", false, "keep the answer for every repository")
	completeFlag(cmd, "scope", scopeNames)
	return cmd
}

func (s *session) completeGroupID(cmd *cobra.Command, _ []string, _ string) ([]string, cobra.ShellCompDirective) {
	var ids []string
	// With no daemon there is nothing to complete.
	snapshot, _ := client.New(s.home).Snapshot(cmd.Context())
	for _, group := range snapshot.Groups {
		ids = append(ids, completion(group.ID, group.Title))
	}
	return ids, cobra.ShellCompDirectiveNoFileComp
}
