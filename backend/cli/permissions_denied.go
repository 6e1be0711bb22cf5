package cli

import (
	"errors"
	"fmt"
	"io"
	"path"
	"slices"
	"strings"
	"time"

	"github.com/spf13/cobra"

	"sayso/backend/manage"
	"sayso/backend/text/display"
)

func (s *session) deniedCommand() *cobra.Command {
	return &cobra.Command{
		Use: "denied", Short: "List the calls that were lately refused", Args: cobra.NoArgs,
		RunE: func(cmd *cobra.Command, _ []string) error {
			denies, err := s.manager().Denied()
			if err != nil {
				return err
			}
			return s.print(cmd, denies, func(w io.Writer) {
				if len(denies) == 0 {
					fmt.Fprintln(w, "Nothing was refused in the last 24 hours.")
					return
				}
				var rows [][]string
				for _, deny := range denies {
					age := manage.FormatDuration(time.Since(deny.Time))
					rows = append(rows, []string{deny.ID, age, path.Base(deny.Repository), display.Line(deny.Text), deny.Changed})
				}
				printTable(w, []string{"ID", "AGE", "REPOSITORY", "CALL", "SINCE THEN"}, rows)
				fmt.Fprintln(w, "\nFor a way forward: sayso permissions unblock ID once|ask|exception|judge")
			})
		},
	}
}

func (s *session) unblockCommand() *cobra.Command {
	var yes bool
	cmd := &cobra.Command{
		Use: "unblock ID once|ask|exception|judge", Short: "Let a refused call run once, ask instead, add an exception, or judge forced git", Args: cobra.ExactArgs(2),
		Example:           "  sayso permissions unblock last once",
		ValidArgsFunction: completeArguments([]string{"last"}, names(manage.Ways)),
		RunE: func(cmd *cobra.Command, args []string) error {
			deny, err := s.manager().Deny(args[0])
			if err != nil {
				return err
			}
			offers := s.manager().Unblocks(deny.Repository, deny.Blocks)
			i := slices.IndexFunc(offers, func(offer manage.Unblock) bool { return strings.EqualFold(string(offer.Way), args[1]) })
			if i < 0 {
				return fmt.Errorf("%q is no way forward: use once, ask or exception, or judge for forced git", args[1])
			}
			offer := offers[i]
			if offer.Withheld != "" {
				return errors.New(offer.Withheld)
			}
			question := display.Line(deny.Text) + "\n" + display.Line(strings.Join(offer.Changes, " ")) + "\n" + offer.Way.Title() + "?"
			if err := confirm(cmd, yes, question); err != nil {
				return err
			}
			if offer.Changes, err = s.manager().Unblock(offer.Way, deny.Repository, deny.Blocks); err != nil {
				return err
			}
			return s.print(cmd, offer, func(w io.Writer) {
				fmt.Fprintln(w, display.Line(strings.Join(offer.Changes, " ")), "Tell the agent to try again.")
			})
		},
	}
	addYesFlag(cmd, &yes)
	return s.forPerson(cmd)
}
