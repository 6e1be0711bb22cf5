package cli

import (
	"fmt"
	"io"
	"path/filepath"
	"slices"
	"strings"
	"time"

	"github.com/spf13/cobra"

	"sayso/backend/agents/importer"
	"sayso/backend/manage"
	"sayso/backend/policy"
	"sayso/backend/text/display"
)

func (s *session) importCommand() *cobra.Command {
	var options importer.Options
	var yes, dryRun bool
	cmd := &cobra.Command{
		Use: "import [FILE]...", Short: "Preview, then take over, the rules of " + display.And(importer.ToolNames()),
		RunE: func(cmd *cobra.Command, args []string) error {
			options.Home, options.Dir, options.Files = s.home, s.dir, args
			plan, err := importer.Prepare(options)
			if err != nil {
				return err
			}
			report := struct {
				*importer.Plan
				Impact *manage.Impact `json:"impact,omitempty"`
			}{Plan: plan}
			if !plan.Empty() {
				report.Impact = s.impactOf(cmd, s.manager().Past(), plan.Proposal())
			}
			err = s.print(cmd, report, func(w io.Writer) {
				printImport(w, plan)
				printImpact(w, report.Impact)
			})
			if err != nil || dryRun || plan.Empty() {
				return err
			}
			if err := s.refuseAgents(); err != nil {
				return err
			}
			if err := confirm(cmd, yes, "Import this?"); err != nil {
				return err
			}
			if err := plan.Apply(); err != nil {
				return err
			}
			fmt.Fprintln(cmd.ErrOrStderr(), "Imported. The other tools' files are as they were.")
			return nil
		},
	}
	cmd.Flags().StringSliceVar(&options.From, "from", nil, "read only the `TOOL` "+display.Or(importer.ToolIDs()))
	cmd.Flags().BoolVar(&dryRun, "dry-run", false, "show the preview, and change nothing")
	addYesFlag(cmd, &yes)
	return cmd
}

func printImport(w io.Writer, plan *importer.Plan) {
	if len(plan.Sources) == 0 {
		fmt.Fprintf(w, "No files of %s were found, in your home or in this repository.\n", display.Or(importer.ToolNames()))
		return
	}
	for _, source := range plan.Sources {
		printImportSource(w, plan, source)
	}
	if plan.Preset != "" {
		fmt.Fprintln(w, "The preset becomes", plan.Preset+".")
	}
	for _, kind := range policy.Kinds {
		if fallback := *plan.Unmatched.For(kind); fallback != policy.FallbackPreset {
			fmt.Fprintf(w, "What no %s rule covers becomes: %s.\n", kind, fallback)
		}
	}
	fmt.Fprintf(w, "New: %s, %s and %s. Already there: %d. Not carried over: %d.\n", display.Count(len(plan.Rules), "rule"),
		display.Count(len(plan.Saved), "saved action"), display.Count(len(plan.Files), "file"), plan.Present, len(plan.Left))
	if slices.ContainsFunc(plan.Rules, func(rule importer.Rule) bool { return rule.Decision == policy.Allow }) {
		fmt.Fprintln(w, "The rules will hold for every agent. An allow also lets its command leave an agent's own sandbox, but passes no guard.")
	}
}

func printImportSource(w io.Writer, plan *importer.Plan, source importer.Source) {
	var lines, left []string
	add := func(list *[]string, origin importer.Origin, text string) {
		if origin.From == source.Path {
			*list = append(*list, "  "+display.Line(strings.TrimSuffix(text+": "+origin.Note, ": ")))
		}
	}
	for _, rule := range plan.Rules {
		text := fmt.Sprintf("%-5s %s", rule.Decision, rule.Subject())
		if len(rule.Exclusions) > 0 {
			text += ", except " + strings.Join(rule.Exclusions, ", ")
		}
		add(&lines, rule.Origin, text+reach(rule.Repository, rule.Expires))
		if rule.Warning != "" {
			add(&lines, importer.Origin{From: rule.From}, "      "+rule.Warning)
		}
	}
	for _, saved := range plan.Saved {
		add(&lines, saved.Origin, fmt.Sprintf("saved %s of %s%s", saved.Decision, saved.Scope.Label, reach(saved.Repository, saved.Expires)))
	}
	for _, file := range plan.Files {
		add(&lines, file.Origin, fmt.Sprintf("write %s (%s)", file.Path, file.Entry))
	}
	for _, entry := range plan.Left {
		add(&left, entry.Origin, "  "+entry.Entry)
	}
	if left != nil {
		lines = slices.Concat(lines, []string{"  Not carried over:"}, left)
	}
	if lines != nil {
		fmt.Fprintf(w, "%s (%s)\n%s\n\n", display.Line(source.Path), source.Tool, strings.Join(lines, "\n"))
	}
}

func reach(repository string, expires time.Time) string {
	var text string
	if repository != "" {
		text = ", in " + filepath.Base(repository) + " only"
	}
	if !expires.IsZero() {
		text += ", until " + expires.Local().Format("2006-01-02 15:04")
	}
	return text
}
