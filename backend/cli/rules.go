package cli

import (
	"fmt"
	"io"
	"strings"

	"github.com/spf13/cobra"

	"sayso/backend/team/catalog"
	"sayso/backend/team/gate/finding"
	"sayso/backend/team/pack"
	"sayso/backend/text/display"
)

func (s *session) rulesCommand() *cobra.Command {
	return group("rules", "List rule packs, and turn repeated review findings into rules",
		s.packList(), s.findingRecord(), s.findingSuggest(), s.forPerson(s.findingAccept()))
}

func (s *session) packList() *cobra.Command {
	return &cobra.Command{
		Use: "list", Short: "List the rule packs", Args: cobra.NoArgs,
		RunE: s.withCatalog(func(cmd *cobra.Command, c catalog.Catalog, _ []string) error {
			packs, err := pack.LoadAll(c)
			if err != nil {
				return err
			}
			return s.print(cmd, packs, func(w io.Writer) {
				var rows [][]string
				for _, p := range packs {
					rows = append(rows, []string{p.Name, string(p.Origin), p.Description})
				}
				printTable(w, []string{"NAME", "FROM", "DESCRIPTION"}, rows)
			})
		}),
	}
}

// withFindings gives a command the findings of the current repository.
func (s *session) withFindings(run func(*cobra.Command, *finding.Book, string) error) func(*cobra.Command, []string) error {
	return func(cmd *cobra.Command, args []string) error {
		book, err := finding.Open(s.home, s.dir)
		if err != nil {
			return err
		}
		return run(cmd, book, strings.Join(args, " "))
	}
}

func (s *session) findingRecord() *cobra.Command {
	var f finding.Finding
	cmd := &cobra.Command{
		Use: "record TEXT", Short: "Record a finding of a review", Args: cobra.MinimumNArgs(1),
		Example: `  sayso rules record "Log with the logger, not print" --file app/cart.py --line 12 --pattern '\bprint\('`,
		RunE: s.withFindings(func(cmd *cobra.Command, book *finding.Book, text string) error {
			f.Text = text
			if err := book.Record(f); err != nil {
				return err
			}
			return s.print(cmd, f, func(w io.Writer) { fmt.Fprintln(w, "Recorded. `sayso rules suggest` shows what keeps repeating.") })
		}),
	}
	flags := cmd.Flags()
	flags.StringVar(&f.File, "file", "", "the `FILE` in which it was found")
	flags.IntVar(&f.Line, "line", 0, "the `LINE` in that file")
	flags.StringVar(&f.Topic, "topic", "", "a short `NAME` that findings of this kind share")
	flags.StringVar(&f.Pattern, "pattern", "", "a `REGEXP` with which the gate could catch it")
	flags.StringVar(&f.Dependency, "dependency", "", "the `PACKAGE` that should not be used")
	return cmd
}

func (s *session) findingSuggest() *cobra.Command {
	return &cobra.Command{
		Use: "suggest", Short: "Offer a rule for each finding that keeps repeating", Args: cobra.NoArgs,
		RunE: s.withFindings(func(cmd *cobra.Command, book *finding.Book, _ string) error {
			suggestions, err := book.Suggestions()
			if err != nil {
				return err
			}
			return s.print(cmd, suggestions, func(w io.Writer) {
				for _, suggestion := range suggestions {
					printSuggestion(w, suggestion)
				}
				if len(suggestions) == 0 {
					fmt.Fprintf(w, "No suggestions. One appears once a new finding has come up %d times.\n", finding.Repeats)
				} else {
					fmt.Fprintln(w, "Nothing changes until you run `sayso rules accept ID`.")
				}
			})
		}),
	}
}

func printSuggestion(w io.Writer, suggestion finding.Suggestion) {
	fmt.Fprintf(w, "%s  %s (%s)\n", suggestion.ID, display.Line(suggestion.Text), display.Count(len(suggestion.Findings), "finding"))
	for _, pattern := range suggestion.DenyPatterns {
		fmt.Fprintf(w, "  %s: %s\n", pack.KeyDenyPatterns, display.Line(pattern))
	}
	for _, name := range suggestion.DenyDeps {
		fmt.Fprintf(w, "  %s: %s\n", pack.KeyDenyDeps, display.Line(name))
	}
}

func (s *session) findingAccept() *cobra.Command {
	return &cobra.Command{
		Use: "accept [ID]", Short: "Add a suggested rule, or the only one, to .sayso/rules/learned.md", Args: cobra.MaximumNArgs(1),
		RunE: s.withFindings(func(cmd *cobra.Command, book *finding.Book, id string) error {
			accepted, path, err := book.Accept(id)
			if err != nil {
				return err
			}
			return s.print(cmd, accepted, func(w io.Writer) {
				printSuggestion(w, accepted)
				fmt.Fprintf(w, "Added to %s. Every profile now has it, and the gate checks it once the file is on the base branch.\n", display.Line(path))
			})
		}),
	}
}
