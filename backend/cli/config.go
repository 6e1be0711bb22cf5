package cli

import (
	"errors"
	"fmt"
	"io"
	"slices"
	"strings"

	"github.com/spf13/cobra"

	"sayso/backend/inbox/checker"
	"sayso/backend/manage"
	"sayso/backend/text/display"
)

func (s *session) configCommand() *cobra.Command {
	return group("config", "Show and change the mode and other settings", s.getSettingCommand(), s.setSettingCommand(), s.testCheckerCommand())
}

func (s *session) getSettingCommand() *cobra.Command {
	return &cobra.Command{
		Use: "get [KEY]", Short: "Show one setting, or all", Args: cobra.MaximumNArgs(1), ValidArgsFunction: completeArguments(manage.SettingKeys()),
		RunE: func(cmd *cobra.Command, args []string) error {
			if len(args) == 0 {
				return s.listSettings(cmd)
			}
			setting, err := s.setting(args[0])
			if err != nil {
				return err
			}
			return s.print(cmd, setting, func(w io.Writer) { fmt.Fprintln(w, display.Line(fmt.Sprint(setting.Value))) })
		},
	}
}

func (s *session) setting(key string) (manage.Setting, error) {
	if strings.EqualFold(key, manage.CheckerKey) {
		return keySetting(s.manager().HasCheckerKey()), nil
	}
	return s.manager().Setting(key)
}

func (s *session) listSettings(cmd *cobra.Command) error {
	settings, err := s.manager().Settings()
	if err != nil {
		return err
	}
	settings = append(settings, keySetting(s.manager().HasCheckerKey()))
	return s.print(cmd, settings, func(w io.Writer) {
		var rows [][]string
		for _, setting := range settings {
			rows = append(rows, []string{setting.Key, fmt.Sprint(setting.Value), setting.About})
		}
		printTable(w, []string{"KEY", "VALUE", "MEANING"}, rows)
	})
}

func (s *session) setSettingCommand() *cobra.Command {
	return s.forPerson(&cobra.Command{
		Use: "set KEY [VALUE]", Short: "Change a setting", Args: cobra.RangeArgs(1, 2),
		Long:              "Change a setting. checker.key takes no VALUE: it is read from the terminal or standard input,\nand goes to the keychain. An empty one removes the key.",
		Example:           "  sayso config set approvals auto\n  sayso config set checker.key",
		ValidArgsFunction: completeArguments(manage.SettingKeys()),
		RunE: func(cmd *cobra.Command, args []string) error {
			if strings.EqualFold(args[0], manage.CheckerKey) {
				return s.setCheckerKey(cmd, args)
			}
			if len(args) == 1 {
				if _, err := s.manager().Setting(args[0]); err != nil {
					return err
				}
				return fmt.Errorf("give a value: sayso config set %s VALUE", args[0])
			}
			change, err := s.manager().Set(args[0], args[1])
			if err != nil {
				return err
			}
			return s.print(cmd, change, func(w io.Writer) {
				fmt.Fprintln(w, display.Line(fmt.Sprintf("%s = %v", change.Key, change.Value)))
				if change.Notice != "" {
					fmt.Fprintln(w, display.Line(change.Notice))
				}
			})
		},
	})
}

func (s *session) setCheckerKey(cmd *cobra.Command, args []string) error {
	if len(args) > 1 {
		return errors.New("a key on the command line ends up in your shell's history, so it was not stored: run sayso config set checker.key, and type or pipe it in")
	}
	key, err := readSecret(cmd, "Key (empty to remove it): ")
	if err != nil {
		return err
	}
	if err := s.manager().SetCheckerKey(key); err != nil {
		return err
	}
	setting := keySetting(key != "")
	return s.print(cmd, setting, func(w io.Writer) { fmt.Fprintf(w, "%s is %s\n", setting.Key, setting.Value) })
}

func keySetting(stored bool) manage.Setting {
	setting := manage.Setting{Key: manage.CheckerKey, About: "the checker's key, which is kept in the keychain", Value: "not set"}
	if stored {
		setting.Value = "set"
	}
	return setting
}

func (s *session) testCheckerCommand() *cobra.Command {
	return &cobra.Command{
		Use: "test", Short: "Try the checker on made-up calls; exit 1 if it fails or misjudges one", Args: cobra.NoArgs,
		RunE: func(cmd *cobra.Command, _ []string) error {
			config, err := s.home.Config()
			if err != nil {
				return err
			}
			trials, err := checker.Try(cmd.Context(), s.home, config.Checker)
			if err != nil {
				return err
			}
			failed := slices.ContainsFunc(trials, func(trial checker.Trial) bool { return !trial.Right })
			return s.report(cmd, trials, failed, func(w io.Writer) {
				for _, trial := range trials {
					fmt.Fprintln(w, display.Line(trial.Outcome()))
				}
			})
		},
	}
}
