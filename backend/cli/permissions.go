package cli

import (
	"fmt"
	"io"
	"slices"
	"strings"
	"time"

	"github.com/spf13/cobra"

	"sayso/backend/history"
	"sayso/backend/manage"
	"sayso/backend/policy"
	"sayso/backend/text/display"
)

func (s *session) permissionsCommand() *cobra.Command {
	return group("permissions", "List and change the rules",
		s.listRulesCommand(), s.coverageCommand(), s.classesCommand(), s.presetCommand(),
		s.addRuleCommand(policy.Allow, "Add a rule that lets calls run"),
		s.addRuleCommand(policy.Ask, "Add a rule that makes calls wait for an answer"),
		s.addRuleCommand(policy.Deny, "Add a rule that refuses calls"),
		s.editRuleCommand(), s.forgetCommand(), s.restoreCommand(), s.unmatchedCommand(), s.resetCommand(),
		s.suggestionsCommand(), s.acceptCommand(), s.dismissCommand(), s.deniedCommand(), s.unblockCommand(),
	)
}

func (s *session) listRulesCommand() *cobra.Command {
	return &cobra.Command{
		Use: "list [TEXT]", Short: "List the rules of every source, or those that mention a text", Args: cobra.MaximumNArgs(1),
		RunE: func(cmd *cobra.Command, args []string) error {
			hits, err := history.New(s.home).Hits()
			if err != nil {
				fmt.Fprintln(cmd.ErrOrStderr(), "The hits are not counted:", display.Text(err.Error()))
			}
			overview := s.manager().Overview(hits)
			wanted := strings.ToLower(strings.Join(args, ""))
			overview.Rules = slices.DeleteFunc(overview.Rules, func(rule manage.Rule) bool {
				return !strings.Contains(strings.ToLower(strings.Join(append(ruleRow(rule), rule.Group, rule.Subject(), rule.Reason), " ")), wanted)
			})
			s.manager().Examine(overview.Rules)
			if err := s.print(cmd, overview.Rules, func(w io.Writer) { printOverview(w, &overview) }); err != nil {
				return err
			}
			if len(overview.Problems) > 0 {
				return fmt.Errorf("%s\nUntil that is mended, the guards hold and every other call asks", strings.Join(overview.Problems, "\n"))
			}
			return nil
		},
	}
}

func printOverview(w io.Writer, overview *manage.Overview) {
	var rows [][]string
	for i, rule := range overview.Rules {
		if rows = append(rows, ruleRow(rule)); rule.Warning != "" {
			rows = append(rows, []string{"", "", "", "", rule.Warning})
		}
		if i+1 == len(overview.Rules) || overview.Rules[i+1].Group != rule.Group {
			fmt.Fprintln(w, rule.Group)
			printTable(w, nil, rows)
			fmt.Fprintln(w)
			rows = nil
		}
	}
	fmt.Fprintf(w, "Preset: %s. Mode: %s. What no rule covers: %s.\n", overview.Preset, overview.Mode, unmatchedText(overview.Unmatched))
	for _, rule := range overview.Removed {
		fmt.Fprintf(w, "You removed the preset's rule %s. To bring it back: sayso permissions restore %[1]s\n", rule.ID)
	}
}

func ruleRow(rule manage.Rule) []string {
	text := rule.Title.Title() + termsText(&rule.Rule)
	if rule.Changed {
		text += ", edited"
	}
	return []string{"", rule.Decision.String(), rule.ID, display.Count(rule.Hits, "hit"), text}
}

// termsText spells a rule's exceptions and limits, in brackets after a space. It is empty where there are none.
func termsText(rule *policy.Rule) string {
	var terms []string
	add := func(holds bool, term string) {
		if holds {
			terms = append(terms, term)
		}
	}
	add(len(rule.Exclusions) > 0, "except "+strings.Join(rule.Exclusions, ", "))
	for _, exception := range rule.Exceptions {
		terms = append(terms, exceptionText(exception))
	}
	add(rule.Repository != "", "in "+rule.Repository)
	add(rule.PersonOnly && rule.Decision == policy.Ask, "person only")
	add(rule.Limits.Never && rule.Decision == policy.Ask, "never saved")
	add(rule.Limits.Scope != "", "widest scope: "+string(rule.Limits.Scope))
	add(rule.Limits.Minutes > 0, "approvals last "+manage.FormatDuration(time.Duration(rule.Limits.Minutes)*time.Minute))
	add(!rule.Expires.IsZero(), timeLeft(rule.Expires))
	if len(terms) == 0 {
		return ""
	}
	return " (" + strings.Join(terms, "; ") + ")"
}

func exceptionText(exception policy.Exception) string {
	text := "except " + manage.ExceptionText(exception)
	if exception.Repository != "" {
		text += " in " + exception.Repository
	}
	if !exception.Expires.IsZero() {
		text += ", " + timeLeft(exception.Expires)
	}
	return text
}

func timeLeft(expires time.Time) string {
	if left := time.Until(expires); left > 0 {
		return manage.FormatDuration(left) + " left"
	}
	return "expired"
}

// printRule prints a line such as "Added r-1a2b3c4d: deny bash prefix sudo".
func printRule(w io.Writer, verb string, rule *policy.Rule) {
	fmt.Fprintln(w, display.Line(fmt.Sprintf("%s %s: %s %s", verb, rule.ID, rule.Decision, rule.Subject()+termsText(rule))))
}

func unmatchedText(unmatched policy.Unmatched) string {
	var parts []string
	for _, fallback := range policy.Fallbacks {
		var kinds []string
		for _, kind := range policy.Kinds {
			if *unmatched.For(kind) == fallback {
				kinds = append(kinds, string(kind))
			}
		}
		if len(kinds) == len(policy.Kinds) {
			return fallback.String()
		}
		if len(kinds) > 0 {
			parts = append(parts, fallback.String()+" for "+strings.Join(kinds, ", "))
		}
	}
	return strings.Join(parts, "; ")
}

func (s *session) classesCommand() *cobra.Command {
	return &cobra.Command{
		Use: "classes", Short: "List the classes that a rule can match", Args: cobra.NoArgs,
		RunE: func(cmd *cobra.Command, _ []string) error {
			classes := policy.Classes()
			return s.print(cmd, classes, func(w io.Writer) {
				var rows [][]string
				for _, class := range classes {
					rows = append(rows, []string{string(class.Name), joinNames(class.Kinds), class.About})
				}
				printTable(w, []string{"CLASS", "KINDS", "HOLDS"}, rows)
			})
		},
	}
}
