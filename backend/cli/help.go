package cli

import (
	"cmp"
	"errors"
	"fmt"
	"slices"
	"strings"

	"github.com/spf13/cobra"
)

// addSection adds commands under a title of the help.
func addSection(root *cobra.Command, title string, commands ...*cobra.Command) {
	root.AddGroup(&cobra.Group{ID: title, Title: title})
	for _, cmd := range commands {
		cmd.GroupID = title
		root.AddCommand(cmd)
		explainMistakes(cmd)
	}
}

// explainMistakes makes wrong arguments, at any depth, an error that shows the right ones.
func explainMistakes(cmd *cobra.Command) {
	if !cmd.Runnable() {
		cmd.RunE = func(cmd *cobra.Command, _ []string) error { return cmd.Help() }
	}
	if cmd.Args == nil && cmd.HasSubCommands() {
		cmd.Args = cobra.NoArgs
	}
	if check := cmd.Args; check != nil {
		cmd.Args = func(cmd *cobra.Command, args []string) error {
			return withUsage(cmd, cmp.Or(checkCount(cmd, args, check), cmd.ValidateRequiredFlags(), cmd.ValidateFlagGroups()))
		}
	}
	for _, child := range cmd.Commands() {
		explainMistakes(child)
	}
}

// checkCount names the argument that check refuses, where cobra would only count them.
func checkCount(cmd *cobra.Command, args []string, check cobra.PositionalArgs) error {
	if check(cmd, args) == nil {
		return nil
	}
	if cmd.HasSubCommands() {
		return fmt.Errorf("unknown command %q", args[0])
	}
	for taken := range slices.Backward(args) {
		if check(cmd, args[:taken]) == nil {
			return fmt.Errorf("%q is an argument too many", args[taken])
		}
	}
	return errors.New("an argument is missing")
}

func withUsage(cmd *cobra.Command, err error) error {
	if err == nil {
		return nil
	}
	usage := cmd.UseLine()
	if cmd.HasSubCommands() {
		var children []string
		for _, child := range cmd.Commands() {
			if child.IsAvailableCommand() {
				children = append(children, child.Name())
			}
		}
		usage = cmd.CommandPath() + " " + strings.Join(children, " | ")
	}
	if strings.Contains(cmd.Use, "TEXT") || strings.Contains(cmd.Use, "MATCH") {
		usage += "\nPut a text of several words in quotes."
	}
	if cmd.Example != "" {
		usage += "\nExamples:\n" + cmd.Example
	}
	return fmt.Errorf("%w\nUsage: %s\nSee %s --help", err, usage, cmd.CommandPath())
}
