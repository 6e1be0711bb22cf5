package cli

import (
	"fmt"
	"io"
	"slices"

	"github.com/spf13/cobra"

	"sayso/backend/manage"
	"sayso/backend/text/display"
)

func (s *session) suggestionsCommand() *cobra.Command {
	return &cobra.Command{
		Use: "suggestions", Short: "List the requests that you keep approving", Args: cobra.NoArgs,
		RunE: func(cmd *cobra.Command, _ []string) error {
			visible, err := s.visibleRepository(cmd)
			if err != nil {
				return err
			}
			suggestions, err := s.manager().Suggestions()
			if err != nil {
				return err
			}
			suggestions = slices.DeleteFunc(suggestions, func(s manage.Suggestion) bool { return visible != "" && s.Repository != visible })
			return s.print(cmd, suggestions, func(w io.Writer) {
				past := s.manager().Past()
				for _, suggestion := range suggestions {
					fmt.Fprintf(w, "%s  %s (approved %d times)\n", suggestion.ID, display.Line(suggestion.Title), suggestion.Approvals)
					printSuggested(w, "  Would add", &suggestion)
					if proposal, err := s.manager().ProposeSuggestion(&suggestion); err == nil {
						printImpact(w, s.impactOf(cmd, past, proposal))
					}
				}
				if len(suggestions) == 0 {
					fmt.Fprintln(w, "No suggestions. One appears once you have approved the same request twice.")
				} else {
					fmt.Fprintln(w, "\nNothing changes until you run: sayso permissions accept ID (or dismiss ID)")
				}
			})
		},
	}
}

func (s *session) acceptCommand() *cobra.Command {
	return s.forPerson(&cobra.Command{
		Use: "accept ID", Short: "Accept a suggestion, so that such calls run", Args: cobra.ExactArgs(1),
		RunE: func(cmd *cobra.Command, args []string) error {
			accepted, err := s.manager().Accept(args[0])
			if err != nil {
				return err
			}
			return s.print(cmd, accepted, func(w io.Writer) { printSuggested(w, "Added", &accepted) })
		},
	})
}

func (s *session) dismissCommand() *cobra.Command {
	return s.forPerson(&cobra.Command{
		Use: "dismiss ID", Short: "Turn a suggestion down, so that it is not made again", Args: cobra.ExactArgs(1),
		RunE: func(cmd *cobra.Command, args []string) error {
			dismissed, err := s.manager().Dismiss(args[0])
			if err != nil {
				return err
			}
			return s.print(cmd, dismissed, func(w io.Writer) { fmt.Fprintln(w, "Dismissed, and it goes on asking:", display.Line(dismissed.Title)) })
		},
	})
}

func printSuggested(w io.Writer, verb string, suggestion *manage.Suggestion) {
	for _, rule := range suggestion.Rules {
		printRule(w, verb, &rule.Rule)
	}
	for _, saved := range suggestion.Saved {
		printSaved(w, verb, &saved)
	}
}
