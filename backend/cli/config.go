package cli

import (
	"fmt"
	"io"

	"github.com/spf13/cobra"

	"sayso/backend/display"
	"sayso/backend/manage"
)

func (s *session) configCommand() *cobra.Command {
	return group("config", "Show and change the mode and other settings", s.getSettingCommand(), s.setSettingCommand())
}

func (s *session) getSettingCommand() *cobra.Command {
	return &cobra.Command{
		Use: "get [KEY]", Short: "Show one setting, or all", Args: cobra.MaximumNArgs(1), ValidArgsFunction: completeArguments(manage.SettingKeys()),
		RunE: func(cmd *cobra.Command, args []string) error {
			if len(args) == 0 {
				return s.listSettings(cmd)
			}
			setting, err := s.manager().Setting(args[0])
			if err != nil {
				return err
			}
			return s.print(cmd, setting, func(w io.Writer) { fmt.Fprintln(w, display.Line(fmt.Sprint(setting.Value))) })
		},
	}
}

func (s *session) listSettings(cmd *cobra.Command) error {
	settings, err := s.manager().Settings()
	if err != nil {
		return err
	}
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
		Use: "set KEY VALUE", Short: "Change a setting", Args: cobra.ExactArgs(2), ValidArgsFunction: completeArguments(manage.SettingKeys()),
		Example: "  sayso config set approvals auto",
		RunE: func(cmd *cobra.Command, args []string) error {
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
