package history

import (
	"bufio"
	"encoding/csv"
	"encoding/json"
	"errors"
	"io"
	"strconv"
	"strings"
	"time"

	"sayso/backend/history/spool"
	"sayso/backend/text/display"
)

// WriteJSONLines writes a query's records, one to a line, the newest first.
func (h *History) WriteJSONLines(w io.Writer, q Query) error {
	buffered := bufio.NewWriter(w)
	encoder := json.NewEncoder(buffered)
	encoder.SetEscapeHTML(false)
	return errors.Join(h.Each(q, func(r *Record) error { return encoder.Encode(r) }), buffered.Flush())
}

// WriteCSV writes a query's records for a spreadsheet, the newest first.
func (h *History) WriteCSV(w io.Writer, q Query) error {
	table := csv.NewWriter(w)
	table.UseCRLF = true
	err := table.Write([]string{
		"id", "time", "agent", "session", "repository", "tool", "text", "decision", "by", "reason", "rules",
		"supervisor", "words", "waited_ms", "checker", "checker_ms", "checker_tokens", "undo",
	})
	err = errors.Join(err, h.Each(q, func(r *Record) error {
		cells := []string{
			r.ID, r.Time.Format(time.RFC3339), r.Agent, r.Session, r.Repository, r.Tool, r.Text, r.Decision.String(), string(r.By), r.Reason, strings.Join(r.Rules, " "),
		}
		cells = append(append(cells, askCells(r.Ask)...), r.Undo)
		for i, cell := range cells {
			cells[i] = textCell(cell)
		}
		return table.Write(cells)
	}))
	table.Flush()
	return errors.Join(err, table.Error())
}

func askCells(ask *spool.Ask) []string {
	if ask == nil {
		return []string{"", "", "", "", "", ""}
	}
	cells := []string{ask.Supervisor, ask.Words, strconv.FormatInt(ask.WaitedMillis, 10)}
	if check := ask.Check; check != nil {
		return append(cells, check.Verdict()+": "+check.Reason, strconv.FormatInt(check.Millis, 10), strconv.FormatInt(check.InputTokens+check.OutputTokens, 10))
	}
	return append(cells, "", "", "")
}

// textCell keeps a spreadsheet from reading text as a formula. One that splits
// cells at semicolons starts a new cell after each, and at each line break.
func textCell(text string) string {
	parts := strings.Split(display.Line(text), ";")
	for i, part := range parts {
		if start := strings.TrimLeft(part, ` "`); strings.IndexAny(start, "=+-@＝＋－＠") == 0 {
			parts[i] = "'" + part
		}
	}
	return strings.Join(parts, ";")
}
