package cli

import (
	"encoding/json"
	"fmt"
	"io"
	"strings"
	"text/tabwriter"

	"github.com/spf13/cobra"

	"sayso/backend/text/display"
)

// print writes value as JSON if --json was given, and otherwise calls text.
func (s *session) print(cmd *cobra.Command, value any, text func(io.Writer)) error {
	if !s.json {
		text(cmd.OutOrStdout())
		return nil
	}
	encoder := json.NewEncoder(cmd.OutOrStdout())
	encoder.SetEscapeHTML(false)
	encoder.SetIndent("", "  ")
	return encoder.Encode(value)
}

// report is print for a command that checks something. Its exit status is 1 where it found a fault.
func (s *session) report(cmd *cobra.Command, value any, faulty bool, text func(io.Writer)) error {
	if err := s.print(cmd, value, text); err != nil || !faulty {
		return err
	}
	return exitError(1)
}

// printTable aligns rows under a header, which may be nil. Cells may hold untrusted text.
func printTable(w io.Writer, header []string, rows [][]string) {
	var aligned strings.Builder
	table := tabwriter.NewWriter(&aligned, 0, 0, 2, ' ', 0)
	if header != nil {
		fmt.Fprintln(table, strings.Join(header, "\t"))
	}
	for _, row := range rows {
		for _, cell := range row {
			fmt.Fprint(table, display.Line(cell), "\t")
		}
		fmt.Fprintln(table)
	}
	table.Flush()
	for line := range strings.Lines(aligned.String()) {
		fmt.Fprintln(w, strings.TrimRight(line, " \n"))
	}
}
