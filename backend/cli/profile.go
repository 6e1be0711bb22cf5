package cli

import (
	"cmp"
	"fmt"
	"io"
	"strings"

	"github.com/spf13/cobra"

	"sayso/backend/team/catalog"
	"sayso/backend/team/profile"
	"sayso/backend/text/display"
)

func (s *session) profileCommand() *cobra.Command {
	return group("profile", "List, show, create and lint agent profiles", s.profileList(), s.profileShow(), s.forPerson(s.profileNew()), s.profileLint())
}

// withCatalog gives a command the profiles and packs of the current folder.
func (s *session) withCatalog(run func(*cobra.Command, catalog.Catalog, []string) error) func(*cobra.Command, []string) error {
	return func(cmd *cobra.Command, args []string) error {
		c, err := catalog.Open(s.home, s.dir)
		if err != nil {
			return err
		}
		return run(cmd, c, args)
	}
}

func (s *session) profileList() *cobra.Command {
	return &cobra.Command{
		Use: "list", Short: "List the profiles", Args: cobra.NoArgs,
		RunE: s.withCatalog(func(cmd *cobra.Command, c catalog.Catalog, _ []string) error {
			entries, err := profile.List(c)
			if err != nil {
				return err
			}
			return s.print(cmd, entries, func(w io.Writer) {
				var rows [][]string
				for _, entry := range entries {
					about := entry.Description
					if entry.Problem != "" {
						about = "does not load: see sayso profile lint"
					}
					rows = append(rows, []string{entry.Name, string(entry.Origin), strings.Join(entry.PackNames(), ", "), about})
				}
				printTable(w, []string{"NAME", "FROM", "RULES", "DESCRIPTION"}, rows)
			})
		}),
	}
}

func (s *session) profileShow() *cobra.Command {
	return &cobra.Command{
		Use: "show NAME", Short: "Show a profile with all that it inherits", Args: cobra.ExactArgs(1), ValidArgsFunction: completeOne(s.profileChoices),
		RunE: func(cmd *cobra.Command, args []string) error {
			p, err := profile.Load(s.home, s.dir, args[0])
			if err != nil {
				return err
			}
			return s.print(cmd, p, func(w io.Writer) {
				printTable(w, nil, [][]string{
					{"name", p.Name},
					{"description", p.Description},
					{"file", p.Path},
					{"extends", cmp.Or(strings.Join(p.Extends, ", which extends "), "nothing")},
					{"provider", cmp.Or(p.Provider, "any")},
					{"model", cmp.Or(p.Model, "the agent's own")},
					{"rules", cmp.Or(strings.Join(p.PackNames(), ", "), "none")},
				})
				fmt.Fprintf(w, "\n%s\n", display.Text(p.Instructions()))
			})
		},
	}
}

func (s *session) profileNew() *cobra.Command {
	var file profile.File
	var personal bool
	cmd := &cobra.Command{
		Use: "new NAME", Short: "Create a profile in the repository's .sayso/agents", Args: cobra.ExactArgs(1),
		Example: "  sayso profile new api --extends developer --rules security/backend",
		RunE: s.withCatalog(func(cmd *cobra.Command, c catalog.Catalog, args []string) error {
			into := catalog.Repository
			if file.Name = args[0]; personal {
				into = catalog.Personal
			}
			path, err := profile.Create(c, into, file)
			if err != nil {
				return err
			}
			return s.print(cmd, map[string]string{"id": catalog.Name(file.Name), "path": path}, func(w io.Writer) {
				fmt.Fprintf(w, "Wrote %s. Put the prompt below its front matter.\n", display.Line(path))
			})
		}),
	}
	flags := cmd.Flags()
	flags.StringVar(&file.Extends, "extends", "", "the parent `PROFILE`")
	flags.StringSliceVar(&file.Rules, "rules", nil, "the rule `PACKS` to add")
	flags.StringVar(&file.Description, "description", "", "what the profile is for")
	flags.StringVar(&file.Provider, "provider", "", "the `AGENT` that it starts")
	flags.StringVar(&file.Model, "model", "", "the agent's `MODEL`")
	flags.BoolVar(&personal, "personal", false, "write it to ~/.sayso/agents, for all of your repositories")
	return cmd
}

func (s *session) profileLint() *cobra.Command {
	return &cobra.Command{
		Use: "lint", Short: "Find the faults in every profile and rule pack", Args: cobra.NoArgs,
		RunE: s.withCatalog(func(cmd *cobra.Command, c catalog.Catalog, _ []string) error {
			problems := profile.Lint(c)
			return s.report(cmd, problems, len(problems) > 0, func(w io.Writer) {
				for _, problem := range problems {
					fmt.Fprintln(w, display.Line(problem.ID))
				}
				if len(problems) == 0 {
					fmt.Fprintln(w, "Every profile and rule pack loads.")
				}
			})
		}),
	}
}

func (s *session) profileChoices() (choices []string) {
	c, err := catalog.Open(s.home, s.dir)
	if err != nil {
		return nil
	}
	entries, _ := profile.List(c)
	for _, entry := range entries {
		choices = append(choices, completion(entry.Name, entry.Description))
	}
	return choices
}

func (s *session) completeProfileFlag(cmd *cobra.Command) {
	cobra.CheckErr(cmd.RegisterFlagCompletionFunc("profile", completeAny(s.profileChoices)))
}
