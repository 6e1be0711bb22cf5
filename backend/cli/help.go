package cli

import (
	"fmt"
	"slices"
	"strings"

	"github.com/spf13/cobra"
)

// sections order the commands in the help. One that is in none is listed last.
var sections = []struct {
	title    string
	commands []string
}{
	{"Start:", []string{"setup", "doctor", "uninstall"}},
	{"Every day:", []string{"inbox", "check", "permissions", "saved", "history", "undo", "config", "daemon"}},
	{"Teams:", []string{"replay", "import", "trust", "verify", "export", "org"}},
	{"Agent profiles:", []string{"run", "profile", "rules", "gate", "mcp"}},
}

func arrangeHelp(root *cobra.Command) {
	for _, section := range sections {
		root.AddGroup(&cobra.Group{ID: section.title, Title: section.title})
		for _, cmd := range root.Commands() {
			if slices.Contains(section.commands, cmd.Name()) {
				cmd.GroupID = section.title
			}
		}
	}
	root.SetFlagErrorFunc(withUsage)
	for _, cmd := range root.Commands() {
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
		cmd.Args = func(cmd *cobra.Command, args []string) error { return withUsage(cmd, check(cmd, args)) }
	}
	for _, child := range cmd.Commands() {
		explainMistakes(child)
	}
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
	if cmd.Example != "" {
		usage += "\nExamples:\n" + cmd.Example
	}
	return fmt.Errorf("%w\nUsage: %s\nSee %s --help", err, usage, cmd.CommandPath())
}
