package cli

import (
	"cmp"
	"errors"
	"fmt"
	"io"
	"slices"
	"time"

	"github.com/spf13/cobra"

	"sayso/backend/manage"
	"sayso/backend/policy"
	"sayso/backend/text/display"
)

func (s *session) savedCommand() *cobra.Command {
	return group("saved", "List, edit and revoke the answers that were kept", s.listSavedCommand(), s.editSavedCommand(), s.revokeCommand())
}

func (s *session) listSavedCommand() *cobra.Command {
	return &cobra.Command{
		Use: "list", Short: "List the saved actions, with scope and time left", Args: cobra.NoArgs,
		RunE: func(cmd *cobra.Command, _ []string) error {
			visible, err := s.visibleRepository(cmd)
			if err != nil {
				return err
			}
			actions, err := s.manager().SavedActions()
			if err != nil {
				return err
			}
			actions = slices.DeleteFunc(actions, func(saved manage.Saved) bool {
				return visible != "" && saved.Repository != "" && saved.Repository != visible
			})
			return s.print(cmd, actions, func(w io.Writer) {
				if len(actions) == 0 {
					fmt.Fprintln(w, "No saved actions. An answer that holds longer than once is kept here.")
					return
				}
				var rows [][]string
				for _, saved := range actions {
					life := lifeText(&saved.Saved)
					if saved.Dormant {
						life = "beyond the current limits"
					}
					rows = append(rows, []string{saved.ID, saved.Decision.String(), life, cmp.Or(saved.Repository, "all"), string(saved.Scope.Name), saved.Scope.Label})
				}
				printTable(w, []string{"ID", "DECISION", "HOLDS", "REPOSITORY", "SCOPE", "COVERS"}, rows)
			})
		},
	}
}

func lifeText(saved *policy.Saved) string {
	if saved.Lifetime == policy.Timed {
		return timeLeft(saved.Expires)
	}
	if saved.IsPass() {
		return "once, " + timeLeft(saved.Expires)
	}
	return saved.Lifetime.Phrase()
}

// printSaved prints a line such as "Saved s-1a2b3c4d: allow pushes to origin (in /src/app; 30m left)".
func printSaved(w io.Writer, verb string, saved *policy.Saved) {
	where := cmp.Or(saved.Repository, "every repository")
	fmt.Fprintln(w, display.Line(fmt.Sprintf("%s %s: %s %s (in %s; %s)", verb, saved.ID, saved.Decision, saved.Scope.Label, where, lifeText(saved))))
}

func (s *session) editSavedCommand() *cobra.Command {
	var edit manage.SavedEdit
	var life string
	cmd := &cobra.Command{
		Use: "edit ID", Short: "Change a saved action, within the limits of the rules that asked", Args: cobra.ExactArgs(1),
		Long:    "Change a saved action, within the limits of the rules that asked. Another scope gives it another id.",
		Example: "  sayso saved edit s-1a2b3c4d --scope destination --for 2h", ValidArgsFunction: completeOne(s.savedChoices),
		RunE: func(cmd *cobra.Command, args []string) error {
			if !hasOwnFlags(cmd) {
				return errors.New("say what to change with a flag, such as --for 2h: see sayso saved edit --help")
			}
			if life != "" {
				lifetime, duration, err := manage.ParseLifetime(life)
				if err != nil {
					return err
				}
				edit.Lifetime, edit.Seconds = lifetime, int(duration/time.Second)
			}
			edited, err := s.manager().EditSaved(args[0], edit)
			if err != nil {
				return err
			}
			return s.print(cmd, edited, func(w io.Writer) { printSaved(w, "Now", &edited.Saved) })
		},
	}
	cmd.Flags().StringVar(&life, "for", "", "hold for a `TIME` from now, or always")
	cmd.Flags().StringVar((*string)(&edit.Scope), "scope", "", "cover a narrower or wider `SCOPE`")
	cmd.Flags().BoolVar(&edit.Everywhere, "everywhere", false, "hold in every repository")
	cmd.Flags().StringVar(&edit.Reason, "reason", "", "a deny's `TEXT` for the agent")
	completeFlag(cmd, "scope", scopeNames)
	return s.forPerson(cmd)
}

func (s *session) revokeCommand() *cobra.Command {
	return s.forPerson(&cobra.Command{
		Use: "revoke ID", Short: "Remove a saved action", Args: cobra.ExactArgs(1), ValidArgsFunction: completeOne(s.savedChoices),
		RunE: func(cmd *cobra.Command, args []string) error {
			revoked, err := s.manager().Revoke(args[0])
			if err != nil {
				return err
			}
			return s.print(cmd, revoked, func(w io.Writer) { printSaved(w, "Revoked", &revoked) })
		},
	})
}

func (s *session) savedChoices() (choices []string) {
	actions, _ := s.manager().SavedActions()
	for _, saved := range actions {
		choices = append(choices, completion(saved.ID, saved.Scope.Label))
	}
	return choices
}
