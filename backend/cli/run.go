package cli

import (
	"errors"
	"fmt"
	"strings"

	"github.com/spf13/cobra"

	"sayso/backend/agents/launch"
	"sayso/backend/text/display"
)

func (s *session) runCommand() *cobra.Command {
	cmd := &cobra.Command{
		Use:   "run [--profile NAME] [AGENT] [ARGS]",
		Short: "Start an agent with a profile",
		Long: "Start an agent with a profile's prompt and rule packs, and bind the profile's denies to that launch.\n" +
			"AGENT is the profile's provider unless you name one. SAYSO_APPROVALS sets the mode of this launch alone.",
		Example: "  sayso run --profile qa claude -p \"cover the parser\"\n  SAYSO_APPROVALS=auto sayso run codex",
		// Every flag after --profile is the agent's, even where AGENT is left out.
		DisableFlagParsing: true, DisableFlagsInUseLine: true,
		RunE: func(cmd *cobra.Command, args []string) error {
			if len(args) > 0 && (args[0] == "--help" || args[0] == "-h") {
				return cmd.Help()
			}
			name, args, err := cutProfile(args)
			if err != nil {
				return err
			}
			status, err := launch.Run(launch.Request{
				Home: s.home, Dir: s.dir, Profile: name, Args: args,
				Warn: func(text string) { fmt.Fprintln(cmd.ErrOrStderr(), "sayso:", display.Line(text)) },
			})
			if status != 0 {
				return exitError(status)
			}
			return err
		},
	}
	cmd.Flags().String("profile", "", "the profile's `NAME`, given before AGENT")
	return cmd
}

func cutProfile(args []string) (name string, rest []string, err error) {
	if len(args) == 0 {
		return "", nil, nil
	}
	flag, name, joined := strings.Cut(args[0], "=")
	if flag != "--profile" {
		return "", args, nil
	}
	if rest = args[1:]; !joined && len(rest) > 0 {
		name, rest = rest[0], rest[1:]
	}
	if name == "" {
		return "", nil, errors.New("--profile needs a name: `sayso profile list` shows them")
	}
	return name, rest, nil
}
