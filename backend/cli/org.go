package cli

import (
	"errors"
	"fmt"
	"io"
	"time"

	"github.com/spf13/cobra"

	"sayso/backend/team/org"
	"sayso/backend/team/org/member"
	"sayso/backend/team/org/remote"
)

func (s *session) orgCommand() *cobra.Command {
	return group("org", "Join an organization, or administer its signed policy",
		s.forPerson(s.orgJoinCommand()), s.orgStatusCommand(), s.orgRefreshCommand(), s.forPerson(s.orgLeaveCommand()), s.forPerson(s.orgTokenCommand()),
		s.forPerson(s.orgInitCommand()), s.orgPreviewCommand(), s.forPerson(s.orgSignCommand()), s.forPerson(s.orgPublishCommand()),
	)
}

func (s *session) orgJoinCommand() *cobra.Command {
	var invitation member.Invitation
	var withToken bool
	cmd := &cobra.Command{
		Use: "join SOURCE --key KEY", Short: "Accept the policy at an https:// address, in a git repository or in a file", Args: cobra.ExactArgs(1),
		Example: "  sayso org join https://example.com/policy.json --key ed25519:…\n" +
			"  sayso org join git@example.com:acme/policy.git#main:sayso/policy.json --key ed25519:…",
		RunE: func(cmd *cobra.Command, args []string) (err error) {
			invitation.Source = args[0]
			if withToken {
				if invitation.Token, err = readSecret(cmd, "Bearer token: "); err != nil {
					return err
				}
			}
			return s.orgChanged(cmd, s.manager().JoinOrganization(cmd.Context(), invitation))
		},
	}
	cmd.Flags().StringVar(&invitation.Key, "key", "", "the organization's public `KEY`")
	cmd.Flags().StringVar(&invitation.Member, "member", "", "the `NAME` that the organization knows you by (default LOGIN@HOST)")
	cmd.Flags().BoolVar(&withToken, "with-token", false, "read the source's bearer token from standard input")
	_ = cmd.MarkFlagRequired("key")
	return cmd
}

func (s *session) orgStatusCommand() *cobra.Command {
	return &cobra.Command{
		Use: "status", Short: "Show what binds you here; exit 1 if a policy or a collector has a problem", Args: cobra.NoArgs,
		RunE: func(cmd *cobra.Command, _ []string) error { return s.printOrgStatus(cmd) },
	}
}

func (s *session) orgRefreshCommand() *cobra.Command {
	return &cobra.Command{
		Use: "refresh", Short: "Fetch the policy now, as the daemon does by itself", Args: cobra.NoArgs,
		RunE: func(cmd *cobra.Command, _ []string) error {
			return s.orgChanged(cmd, s.manager().RefreshOrganization(cmd.Context()))
		},
	}
}

func (s *session) orgLeaveCommand() *cobra.Command {
	return &cobra.Command{
		Use: "leave", Short: "Leave the organization that you joined", Args: cobra.NoArgs,
		RunE: func(cmd *cobra.Command, _ []string) error {
			return s.orgChanged(cmd, s.manager().LeaveOrganization())
		},
	}
}

func (s *session) orgTokenCommand() *cobra.Command {
	var forget bool
	cmd := &cobra.Command{
		Use: "token ADDRESS", Short: "Keep the bearer token of a policy's or a collector's host, read from standard input", Args: cobra.ExactArgs(1),
		RunE: func(cmd *cobra.Command, args []string) error {
			address, state := args[0], "kept"
			var token string
			var err error
			if forget {
				state, err = "forgotten", errors.Join(remote.ForgetToken(s.home, address), remote.ForgetPublishingToken(s.home, address))
			} else if token, err = readSecret(cmd, "Bearer token: "); err == nil {
				err = remote.SetToken(s.home, address, token)
			}
			if err != nil {
				return err
			}
			return s.print(cmd, map[string]string{"token": state}, func(w io.Writer) { fmt.Fprintf(w, "The host's token is %s.\n", state) })
		},
	}
	cmd.Flags().BoolVar(&forget, "forget", false, "remove the host's tokens, also the one for publishing")
	return cmd
}

// orgChanged shows what binds the person after a change, unless it failed.
func (s *session) orgChanged(cmd *cobra.Command, err error) error {
	if err != nil {
		return err
	}
	return s.printOrgStatus(cmd)
}

func (s *session) printOrgStatus(cmd *cobra.Command) error {
	status := member.StatusIn(s.home, s.dir)
	return s.report(cmd, status, len(status.Problems()) > 0, func(w io.Writer) {
		if len(status.Sources) == 0 {
			fmt.Fprintln(w, "No organization binds you here.")
		}
		for _, source := range status.Sources {
			printOrgSource(w, source)
		}
		var rows [][]string
		for _, term := range status.Terms {
			rows = append(rows, []string{term.Topic, term.Text})
		}
		for _, collector := range status.Collectors {
			rows = append(rows, []string{"Collectors", collector.State()})
		}
		printTerms(w, rows)
	})
}

func printOrgSource(w io.Writer, source member.SourceStatus) {
	fmt.Fprintf(w, "%s (%s)\n", source.Organization, source.Origin)
	rows := [][]string{{"  Source", source.ID}}
	if source.Origin == org.FromJoined || source.Standing != org.Active {
		rows = append(rows, []string{"  Member", source.Member + ", " + source.Standing.Phrase()})
	}
	if !source.Issued.IsZero() {
		rows = append(rows, []string{"  Signed", source.Issued.Local().Format(time.DateTime)})
	}
	if !source.Checked.IsZero() {
		rows = append(rows, []string{"  Checked", source.Checked.Local().Format(time.DateTime)})
	}
	if source.Problem != "" {
		rows = append(rows, []string{"  Problem", source.Problem})
	}
	printTable(w, nil, rows)
	fmt.Fprintln(w)
}

// printTerms names each topic, in the first column, once.
func printTerms(w io.Writer, rows [][]string) {
	for i := len(rows) - 1; i > 0; i-- {
		if rows[i][0] == rows[i-1][0] {
			rows[i][0] = ""
		}
	}
	printTable(w, nil, rows)
}
