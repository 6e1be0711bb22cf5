package cli

import (
	"cmp"
	"errors"
	"fmt"
	"io"
	"strings"

	"github.com/spf13/cobra"

	"sayso/backend/team/org/admin"
	"sayso/backend/team/org/remote"
	"sayso/backend/text/display"
)

func (s *session) orgInitCommand() *cobra.Command {
	var name string
	cmd := &cobra.Command{
		Use: "init [FILE]", Short: "Start a policy file, with a signing key in the keychain", Args: cobra.MaximumNArgs(1),
		RunE: func(cmd *cobra.Command, args []string) error {
			draft, err := admin.Init(s.home, cmp.Or(strings.Join(args, ""), remote.DefaultFile), name)
			if err != nil {
				return err
			}
			return s.print(cmd, draft, func(w io.Writer) {
				fmt.Fprintf(w, "Started %s, with the public key\n\n  %s\n\nEdit the file, then run `sayso org sign`.\n", display.Line(draft.File), draft.Policy.Key)
			})
		},
	}
	cmd.Flags().StringVar(&name, "name", "", "the organization's `NAME`, which members and agents are shown")
	return cmd
}

func (s *session) orgPreviewCommand() *cobra.Command {
	return &cobra.Command{
		Use: "preview [FILE]", Short: "Show what a policy file binds members to, and what changed since you published it", Args: cobra.MaximumNArgs(1),
		RunE: func(cmd *cobra.Command, args []string) error {
			draft, err := admin.Open(s.home, strings.Join(args, ""))
			if err != nil {
				return err
			}
			return s.print(cmd, draft.Preview(), func(w io.Writer) { printPreview(w, draft) })
		},
	}
}

func (s *session) orgSignCommand() *cobra.Command {
	var library string
	cmd := &cobra.Command{
		Use: "sign [FILE]", Short: "Check a policy file and sign it in place", Args: cobra.MaximumNArgs(1),
		RunE: func(cmd *cobra.Command, args []string) error {
			draft, err := admin.Open(s.home, strings.Join(args, ""))
			if err == nil && library != "" {
				err = draft.SetLibrary(s.home.Locate(s.dir, library))
			}
			if err != nil {
				return err
			}
			if err := draft.Sign(); err != nil {
				return err
			}
			return s.print(cmd, draft, func(w io.Writer) {
				printPreview(w, draft)
				fmt.Fprintf(w, "\nSigned %s. Upload it, or run `sayso org publish`.\n", display.Line(draft.File))
			})
		},
	}
	cmd.Flags().StringVar(&library, "library", "", "publish the profiles in `DIR`/agents and the rule packs in DIR/rules")
	return cmd
}

func (s *session) orgPublishCommand() *cobra.Command {
	var file string
	var withToken bool
	cmd := &cobra.Command{
		Use: "publish [DESTINATION]", Short: "Put the signed file on an HTTPS host, in a git repository or in a folder", Args: cobra.MaximumNArgs(1),
		RunE: func(cmd *cobra.Command, args []string) error {
			draft, err := admin.Open(s.home, file)
			if err != nil {
				return err
			}
			token := ""
			if withToken {
				if token, err = readSecret(cmd, "Bearer token for publishing: "); err != nil {
					return err
				}
			}
			if err := draft.Publish(cmd.Context(), strings.Join(args, ""), token); errors.Is(err, admin.ErrNeedsToken) {
				return fmt.Errorf("%w, with --with-token", err)
			} else if err != nil {
				return err
			}
			return s.print(cmd, draft, func(w io.Writer) {
				fmt.Fprintf(w, "%s\n\n  %s\n", display.Line(draft.HowToJoin()), display.Line(draft.JoinCommand()))
			})
		},
	}
	cmd.Flags().StringVar(&file, "file", "", "the policy `FILE` (default: the one last signed)")
	cmd.Flags().BoolVar(&withToken, "with-token", false, "read the host's bearer token for publishing from standard input, and keep it")
	return cmd
}

func printPreview(w io.Writer, draft *admin.Draft) {
	marks := map[admin.Change]string{admin.Added: "+", admin.Removed: "-"}
	var rows [][]string
	for _, term := range draft.Preview() {
		rows = append(rows, []string{term.Topic, marks[term.Change], term.Text})
	}
	printTerms(w, rows)
}
