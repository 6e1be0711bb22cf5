package cli

import (
	"fmt"
	"io"

	"github.com/spf13/cobra"

	"sayso/backend/manage"
	"sayso/backend/policy"
	"sayso/backend/policy/describe"
	"sayso/backend/text/display"
)

func (s *session) presetCommand() *cobra.Command {
	var preview bool
	cmd := &cobra.Command{
		Use: "preset [NAME]", Short: "Compare the presets, or change to one and keep your own rules", Args: cobra.MaximumNArgs(1),
		ValidArgsFunction: completeArguments(presetNames()),
		RunE: func(cmd *cobra.Command, args []string) error {
			if len(args) > 0 {
				return s.changePreset(cmd, args[0], preview)
			}
			presets, err := s.manager().Presets()
			if err != nil {
				return err
			}
			return s.print(cmd, presets, func(w io.Writer) { printPresets(w, presets) })
		},
	}
	cmd.Flags().BoolVar(&preview, "preview", false, "show what would change, and change nothing")
	return cmd
}

func presetNames() []string {
	var all []string
	for _, preset := range policy.Presets {
		all = append(all, preset.Name)
	}
	return all
}

func (s *session) changePreset(cmd *cobra.Command, name string, preview bool) error {
	preset, err := s.manager().Preset(name)
	if err != nil {
		return err
	}
	proposal, err := s.manager().ProposePreset(name)
	if err != nil {
		return err
	}
	report := struct {
		*manage.Preset
		Impact *manage.Impact `json:"impact,omitempty"`
	}{Preset: &preset}
	if preview {
		report.Impact = s.impactOf(cmd, s.manager().Past(), proposal)
	}
	verb := "would be"
	if !preview {
		if err := s.refuseAgents(); err != nil {
			return err
		}
		if err := s.manager().SetPreset(preset.Name); err != nil {
			return err
		}
		verb, preset.Current = "is", true
	}
	return s.print(cmd, report, func(w io.Writer) {
		fmt.Fprintf(w, "The preset %s %s. %s\n", verb, preset.Name, preset.About)
		var rows [][]string
		for _, example := range preset.Examples {
			if example.Before != example.After {
				rows = append(rows, []string{"", example.Label, example.Before.String() + " → " + example.After.String()})
			}
		}
		printTable(w, nil, rows)
		for _, rule := range preset.Gained {
			fmt.Fprintf(w, "With the rule %s: %s\n", rule.ID, display.Line(describe.Subject(&rule).String()))
		}
		for _, rule := range preset.Lost {
			fmt.Fprintf(w, "Without the rule %s: %s\n", rule.ID, display.Line(describe.Subject(&rule).String()))
		}
		printImpact(w, report.Impact)
	})
}

func printPresets(w io.Writer, presets []manage.Preset) {
	header, rows := []string{""}, make([][]string, len(presets[0].Examples))
	for i, example := range presets[0].Examples {
		rows[i] = []string{example.Label}
	}
	for _, preset := range presets {
		title := preset.Name
		if preset.Current {
			title += " (yours)"
		} else if preset.Forbidden != "" {
			title += " (forbidden)"
		}
		header = append(header, title)
		for i, example := range preset.Examples {
			rows[i] = append(rows[i], example.After.String())
		}
	}
	printTable(w, header, rows)
}
