package cli

import (
	"errors"
	"fmt"
	"io"
	"strings"

	"github.com/spf13/cobra"

	"sayso/backend/manage"
	"sayso/backend/policy"
	"sayso/backend/team"
)

func (s *session) addRuleCommand(decision policy.Decision, short string) *cobra.Command {
	cmd := &cobra.Command{
		Use: decision.String() + " KIND [MATCH]", Short: short, Args: cobra.RangeArgs(1, 2),
		Long: short + ".\n\nKIND is read, write, edit, bash, fetch, mcp, other or destination. MATCH is a path, a command,\na URL, a tool's name or a destination: quote one with spaces. With --class it can be left out.",
		Example: fmt.Sprintf("  sayso permissions %s bash 'npm install' --prefix\n  sayso permissions %[1]s read 'data/**' --glob --for 2h\n"+
			"  sayso permissions %[1]s bash 'docs/*' --class push", decision),
		ValidArgsFunction: completeArguments(names(policy.RuleKinds)),
	}
	flags := s.addRuleFlags(cmd, decision == policy.Ask)
	preview := addPreviewFlag(cmd)
	forTeam := cmd.Flags().Bool("team", false, "add it to this repository's "+team.PermissionsPath+", for everyone who works there")
	cmd.MarkFlagsMutuallyExclusive("team", "repository")
	cmd.RunE = func(cmd *cobra.Command, args []string) error {
		rule := policy.Rule{Decision: decision, Kind: policy.Kind(args[0]), Match: strings.Join(args[1:], "")}
		if *forTeam {
			rule.Source = policy.FromRepository
			if err := s.refuseAgents(); err != nil {
				return err
			}
		}
		if err := flags.apply(&rule); err != nil {
			return err
		}
		if *preview {
			proposal, proposed, err := s.manager().Propose(rule)
			proposed.ID = ""
			return s.previewRule(cmd, proposal, proposed, err)
		}
		change, err := s.manager().Add(rule)
		if err != nil {
			return withFix(err)
		}
		if err := s.printChange(cmd, "Added", &change); err != nil || !*forTeam {
			return err
		}
		fmt.Fprintln(cmd.ErrOrStderr(), "Commit "+team.PermissionsPath+" to share it.")
		return s.noteUntrusted(cmd.ErrOrStderr(), s.dir)
	}
	if decision == policy.Allow {
		return s.forPerson(cmd)
	}
	return cmd
}

func (s *session) editRuleCommand() *cobra.Command {
	cmd := &cobra.Command{
		Use: "edit ID", Short: "Change one of your rules, or one of the preset's", Args: cobra.ExactArgs(1),
		Long: "Change one of your rules, or one of the preset's.\n\n" +
			"On a deny or an ask, --repository and --for together with --except bound the exception, and not the rule.",
		Example: "  sayso permissions edit force-with-lease --decision ask\n  sayso permissions edit read-env --except .env.test --repository .\n" +
			"  sayso permissions edit push-default --max-scope destination --max-time 1h",
		ValidArgsFunction: completeOne(s.ruleChoices),
	}
	flags := s.addRuleFlags(cmd, true)
	flags.addEditFlags()
	preview := addPreviewFlag(cmd)
	cmd.RunE = func(cmd *cobra.Command, args []string) error {
		if !hasOwnFlags(cmd) {
			return errors.New("say what to change with a flag, such as --decision ask: see sayso permissions edit --help")
		}
		if *preview {
			proposal, proposed, err := s.manager().ProposeEdit(args[0], flags.apply)
			return s.previewRule(cmd, proposal, proposed, err)
		}
		change, err := s.manager().Edit(args[0], flags.apply)
		if err != nil {
			return withFix(err)
		}
		return s.printChange(cmd, "Changed", &change)
	}
	return s.forPerson(cmd)
}

func (s *session) printChange(cmd *cobra.Command, verb string, change *manage.Change) error {
	return s.print(cmd, change, func(w io.Writer) {
		printRule(w, verb, &change.Rule)
		printRulePreview(w, &change.Rule, &change.Preview)
	})
}

func addPreviewFlag(cmd *cobra.Command) *bool {
	return cmd.Flags().Bool("preview", false, "show what it would do, also to the calls in your history, and change nothing")
}

// previewRule shows what one of the manager's Propose methods returned.
func (s *session) previewRule(cmd *cobra.Command, proposal manage.Proposal, rule policy.Rule, err error) error {
	if err != nil {
		return withFix(err)
	}
	m := s.manager()
	report := struct {
		manage.Change
		Impact *manage.Impact `json:"impact,omitempty"`
	}{manage.Change{Rule: rule, Preview: m.Preview(proposal, rule)}, s.impactOf(cmd, m.Past(), proposal)}
	return s.print(cmd, report, func(w io.Writer) {
		printRulePreview(w, &rule, &report.Preview)
		printImpact(w, report.Impact)
		fmt.Fprintln(w, "Nothing was changed.")
	})
}

func (s *session) forgetCommand() *cobra.Command {
	return s.oneRuleCommand("forget ID", "Remove one of your rules, or one of the preset's", "Removed", manage.Manager.Forget, s.ruleChoices)
}

func (s *session) restoreCommand() *cobra.Command {
	return s.oneRuleCommand("restore ID", "Take back your edits to one of the preset's rules, or its removal", "Restored", manage.Manager.Restore, s.restorableChoices)
}

func (s *session) oneRuleCommand(use, short, verb string, change func(manage.Manager, string) (policy.Rule, error), choices func() []string) *cobra.Command {
	return s.forPerson(&cobra.Command{
		Use: use, Short: short, Args: cobra.ExactArgs(1), ValidArgsFunction: completeOne(choices),
		RunE: func(cmd *cobra.Command, args []string) error {
			rule, err := change(s.manager(), args[0])
			if err != nil {
				return err
			}
			return s.print(cmd, rule, func(w io.Writer) { printRule(w, verb, &rule) })
		},
	})
}

func (s *session) ruleChoices() (choices []string) {
	for _, rule := range s.manager().Overview(nil).Rules {
		if rule.Editable {
			choices = append(choices, completion(rule.ID, rule.Subject()))
		}
	}
	return choices
}

func (s *session) restorableChoices() (choices []string) {
	overview := s.manager().Overview(nil)
	for _, rule := range overview.Removed {
		choices = append(choices, completion(rule.ID, rule.Subject()))
	}
	for _, rule := range overview.Rules {
		if rule.Changed {
			choices = append(choices, completion(rule.ID, rule.Subject()))
		}
	}
	return choices
}

func (s *session) unmatchedCommand() *cobra.Command {
	return s.forPerson(&cobra.Command{
		Use: "unmatched KIND allow|no-opinion|ask|deny|preset", Short: "Decide about the calls of one kind that no rule covers", Args: cobra.ExactArgs(2),
		ValidArgsFunction: completeArguments(names(policy.Kinds), []string{"allow", "no-opinion", "ask", "deny", "preset"}),
		RunE: func(cmd *cobra.Command, args []string) error {
			var fallback policy.Fallback
			if err := fallback.UnmarshalText([]byte(args[1])); err != nil {
				return err
			}
			if err := s.manager().SetUnmatched(policy.Kind(args[0]), fallback); err != nil {
				return err
			}
			unmatched := s.manager().Overview(nil).Unmatched
			return s.print(cmd, unmatched, func(w io.Writer) { fmt.Fprintf(w, "What no rule covers: %s.\n", unmatchedText(unmatched)) })
		},
	})
}

func (s *session) resetCommand() *cobra.Command {
	var yes bool
	cmd := &cobra.Command{
		Use: "reset", Short: "Go back to the preset alone, and remove every saved action", Args: cobra.NoArgs,
		RunE: func(cmd *cobra.Command, _ []string) error {
			if err := confirm(cmd, yes, "Remove your own rules, your changes to the preset and every saved action?"); err != nil {
				return err
			}
			if err := s.manager().Reset(); err != nil {
				return err
			}
			preset := s.manager().Overview(nil).Preset
			return s.print(cmd, map[string]string{"preset": preset}, func(w io.Writer) { fmt.Fprintf(w, "The %s preset alone holds now.\n", preset) })
		},
	}
	addYesFlag(cmd, &yes)
	return s.forPerson(cmd)
}
