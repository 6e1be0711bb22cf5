package cli_test

import (
	"os"
	"path/filepath"
	"regexp"
	"testing"

	"github.com/spf13/cobra"

	"sayso/backend/cli"
	"sayso/backend/text/words"
	"sayso/test/testkit"
)

// example is a line that shows a command, with or without a prompt.
var example = regexp.MustCompile(`(?m)^ *(?:\$ |sudo )?(sayso .*)$`)

func TestEveryExampleInTheManualAndTheHelpIsAccepted(t *testing.T) {
	pages, err := filepath.Glob("../../docs/*.md")
	testkit.Check(t, err)
	text := helpExamples(cli.NewRoot())
	for _, page := range append(pages, "../../README.md") {
		content, err := os.ReadFile(page)
		testkit.Check(t, err)
		text += string(content)
	}
	found := example.FindAllStringSubmatch(text, -1)
	if len(pages) == 0 || len(found) == 0 {
		t.Fatal("no examples were found")
	}
	for _, match := range found {
		if commands := words.Commands(match[1]); len(commands) == 0 {
			t.Errorf("%s: it is no shell command", match[1])
		} else if err := accepts(commands[0][1:]); err != nil {
			t.Errorf("%s: %v", match[1], err)
		}
	}
}

func helpExamples(cmd *cobra.Command) string {
	text := cmd.Example + "\n"
	for _, child := range cmd.Commands() {
		text += helpExamples(child)
	}
	return text
}

// accepts parses a command line, and runs nothing.
func accepts(args []string) error {
	cmd, args, err := cli.NewRoot().Find(args)
	if err != nil {
		return err
	}
	if err := cmd.ParseFlags(args); err != nil {
		return err
	}
	return cmd.ValidateArgs(cmd.Flags().Args())
}
