package cli

import (
	"fmt"
	"io"
	"slices"
	"strings"
	"time"

	"github.com/spf13/cobra"

	"sayso/backend/display"
	"sayso/backend/manage"
	"sayso/backend/policy"
)

func (s *session) ruleCommands() []*cobra.Command {
	permissions := &cobra.Command{Use: "permissions", Short: "List and change the rules"}
	permissions.AddCommand(
		s.listRulesCommand(), s.presetCommand(),
		s.addRuleCommand(policy.Allow, "Add a rule that lets calls run"),
		s.addRuleCommand(policy.Ask, "Add a rule that makes calls wait for an answer"),
		s.addRuleCommand(policy.Deny, "Add a rule that refuses calls"),
	)
	return []*cobra.Command{permissions, s.checkCommand()}
}

func (s *session) listRulesCommand() *cobra.Command {
	return &cobra.Command{
		Use: "list", Short: "List the rules of every source", Args: cobra.NoArgs,
		RunE: func(cmd *cobra.Command, _ []string) error {
			overview := s.manager().Overview(nil)
			return s.print(cmd, overview.Rules, func(w io.Writer) {
				rows := [][]string{}
				for _, rule := range overview.Rules {
					rows = append(rows, []string{rule.ID, rule.Decision.String(), string(rule.Source), rule.Subject()})
				}
				printTable(w, []string{"ID", "DECISION", "SOURCE", "RULE"}, rows)
			})
		},
	}
}

func (s *session) presetCommand() *cobra.Command {
	return &cobra.Command{
		Use: "preset NAME", Short: "Change the preset, and keep your own rules", Args: cobra.ExactArgs(1),
		RunE: func(_ *cobra.Command, args []string) error { return s.manager().SetPreset(args[0]) },
	}
}

func (s *session) addRuleCommand(decision policy.Decision, short string) *cobra.Command {
	var prefix, glob bool
	var life string
	rule := policy.Rule{Decision: decision}
	cmd := &cobra.Command{
		Use: decision.String() + " KIND MATCH", Short: short, Args: cobra.ExactArgs(2),
		RunE: func(cmd *cobra.Command, args []string) error {
			rule.Kind, rule.Match = policy.Kind(args[0]), args[1]
			if prefix {
				rule.MatchType = policy.Prefix
			} else if glob {
				rule.MatchType = policy.Glob
			}
			if life != "" {
				duration, err := manage.ParseDuration(life)
				if err != nil {
					return err
				}
				rule.Expires = time.Now().Add(duration)
			}
			change, err := s.manager().Add(rule)
			if err != nil {
				return err
			}
			return s.print(cmd, change, func(w io.Writer) {
				fmt.Fprintf(w, "Added %s: %s %s\n", change.ID, change.Decision, display.Line(change.Subject()))
			})
		},
	}
	cmd.Flags().BoolVar(&prefix, "prefix", false, "match what starts so")
	cmd.Flags().BoolVar(&glob, "glob", false, "match a pattern")
	cmd.Flags().StringVar(&life, "for", "", "end the rule after a `TIME`")
	cmd.Flags().StringArrayVar(&rule.Exclusions, "except", nil, "leave a `MATCH` alone")
	cmd.Flags().StringVar(&rule.Reason, "reason", "", "say why, in a `TEXT`")
	return cmd
}

func (s *session) checkCommand() *cobra.Command {
	var trial manage.Trial
	cmd := &cobra.Command{
		Use: "check TEXT", Short: "Show the verdict about a call and why, without running it", Args: cobra.ExactArgs(1),
		RunE: func(cmd *cobra.Command, args []string) error {
			trial.Text = args[0]
			outcome, err := s.manager().Try(trial)
			if err != nil {
				return err
			}
			return s.print(cmd, outcome, func(w io.Writer) {
				fmt.Fprintln(w, outcome.Decision)
				var rows [][]string
				for _, part := range outcome.Parts {
					rows = append(rows, slices.Concat([]string{"", part.Decision.String(), part.What, strings.Join(part.Rules, ", "), part.Reason}))
				}
				printTable(w, nil, rows)
			})
		},
	}
	cmd.Flags().StringVar((*string)(&trial.Kind), "kind", "bash", "the `KIND` of call")
	cmd.Flags().StringVar(&trial.Dir, "cwd", "", "the `DIR` in which the agent works")
	return cmd
}
