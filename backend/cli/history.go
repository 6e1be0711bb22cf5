package cli

import (
	"cmp"
	"errors"
	"fmt"
	"io"
	"strconv"
	"strings"
	"time"

	"github.com/spf13/cobra"

	"sayso/backend/agents/supported"
	"sayso/backend/history"
	"sayso/backend/history/spool"
	"sayso/backend/manage"
	"sayso/backend/policy"
	"sayso/backend/text/display"
)

// historyFlags are the flags of sayso history, as they were typed.
type historyFlags struct {
	query                            history.Query
	decision, by, kind, since, until string
	format                           string
	here, rules                      bool
}

func (s *session) historyCommand() *cobra.Command {
	var f historyFlags
	cmd := &cobra.Command{
		Use:   "history [WORD]...",
		Short: "List, search and export past decisions",
		Long: `List past decisions, the newest first, with who made each and why.

Every WORD must be in what is shown of the call. An agent sees only its own repository.
Tokens are masked. An export holds every match unless --limit is given.`,
		Example: `  sayso history --decision deny --since 2h
  sayso history git push --here
  sayso history --rules --since 7d
  sayso history --format csv > history.csv`,
		RunE: func(cmd *cobra.Command, words []string) error {
			query, err := f.parse(words)
			if err != nil {
				return err
			}
			if s.json && f.format != "" {
				return errors.New("give either --json or --format")
			}
			if query.Repository, err = s.visibleRepository(cmd); err != nil {
				return err
			}
			if f.here && query.Repository == "" {
				if query.Repository, err = s.currentRepository(); err != nil {
					return err
				}
			}
			past := history.New(s.home)
			err = s.printHistory(cmd, past, query, &f)
			for _, notice := range past.Notices() {
				fmt.Fprintln(cmd.ErrOrStderr(), display.Text(notice))
			}
			return err
		},
	}
	flags := cmd.Flags()
	flags.StringVar(&f.decision, "decision", "", "the `DECISION`: allow, deny, or ask for every call that asked")
	flags.StringVar(&f.by, "by", "", "`WHO` decided: "+joinNames(deciders))
	flags.StringVar(&f.kind, "kind", "", "the `KIND` of call: "+joinNames(policy.Kinds))
	flags.StringVar(&f.query.Agent, "agent", "", "the agent's `NAME`, such as claude")
	flags.StringVar(&f.query.Rule, "rule", "", "the `ID` of a rule that decided or asked")
	flags.BoolVar(&f.here, "here", false, "only this repository")
	flags.StringVar(&f.since, "since", "", "a `TIME` ago such as 2h or 7d, or a date such as 2027-01-31")
	flags.StringVar(&f.until, "until", "", "the `TIME` at which to stop, as for --since; a date counts to its end")
	flags.IntVarP(&f.query.Limit, "limit", "n", 0, fmt.Sprintf("list the newest `N` (default %d)", history.DefaultLimit))
	flags.BoolVar(&f.rules, "rules", false, "count by rule, with the rules that interrupt most first")
	flags.StringVar(&f.format, "format", "", "export in a `FORMAT`: "+joinNames(exportFormats))
	completeFlag(cmd, "decision", decisionNames)
	completeFlag(cmd, "by", names(deciders))
	completeFlag(cmd, "kind", names(policy.Kinds))
	completeFlag(cmd, "agent", supported.IDs(supported.All))
	completeFlag(cmd, "format", exportFormats)
	cmd.MarkFlagsMutuallyExclusive("rules", "format")
	return cmd
}

// currentRepository is an error in a deleted folder, for which home otherwise stands in.
func (s *session) currentRepository() (string, error) {
	dir, err := currentFolder()
	if err != nil {
		return "", err
	}
	return s.manager().Repository(dir)
}

var exportFormats = []string{"jsonl", "csv"}

var deciders = []policy.Decider{
	policy.ByRules, policy.BySaved, policy.ByPerson, policy.ByChecker, policy.BySupervisor, spool.ByTimeout, spool.ByWithdrawn, spool.ByNoDaemon,
}

func (f *historyFlags) parse(words []string) (history.Query, error) {
	q := f.query
	q.Search = strings.Join(words, " ")
	var errs [7]error
	if f.decision != "" {
		errs[0] = q.Decision.UnmarshalText([]byte(f.decision))
	}
	q.By, errs[1] = oneOf("--by", f.by, deciders)
	q.Kind, errs[2] = oneOf("--kind", f.kind, policy.Kinds)
	q.Since, errs[3] = parseMoment(f.since)
	q.Until, errs[4] = parseEnd(f.until)
	f.format, errs[5] = oneOf("--format", f.format, exportFormats)
	if q.Agent != "" {
		if d, err := supported.Find(q.Agent); err == nil {
			q.Agent = d.ID
		} else {
			errs[6] = err
		}
	}
	if q.Limit < 0 {
		return q, errors.New("--limit cannot be negative")
	}
	return q, errors.Join(errs[:]...)
}

func parseMoment(text string) (time.Time, error) {
	if text == "" {
		return time.Time{}, nil
	}
	for _, layout := range []string{time.DateOnly, time.DateTime, time.RFC3339} {
		if moment, err := time.ParseInLocation(layout, text, time.Local); err == nil {
			return moment, nil
		}
	}
	ago, err := manage.ParseDuration(text)
	if err != nil {
		return time.Time{}, fmt.Errorf("%q is no time: give a time ago such as 2h or 7d, or a date such as 2027-01-31", text)
	}
	return time.Now().Add(-ago), nil
}

// parseEnd is parseMoment, but a date takes in the whole of its day.
func parseEnd(text string) (time.Time, error) {
	if day, err := time.ParseInLocation(time.DateOnly, text, time.Local); err == nil {
		return day.AddDate(0, 0, 1), nil
	}
	return parseMoment(text)
}

func (s *session) printHistory(cmd *cobra.Command, past *history.History, query history.Query, f *historyFlags) error {
	switch {
	case f.format == "csv":
		return past.WriteCSV(cmd.OutOrStdout(), query)
	case f.format == "jsonl":
		return past.WriteJSONLines(cmd.OutOrStdout(), query)
	case f.rules:
		rules, err := past.Rules(query)
		if err != nil {
			return err
		}
		overview := s.manager().Overview(nil)
		return s.print(cmd, rules, func(w io.Writer) { printRuleCounts(w, rules, overview.Titles()) })
	}
	page, err := past.Find(query)
	if err != nil {
		return err
	}
	err = s.print(cmd, page.Records, func(w io.Writer) { printRecords(w, page.Records) })
	if page.Next != 0 && query.Limit == 0 {
		fmt.Fprintln(cmd.ErrOrStderr(), "There are older decisions. Raise --limit, or narrow the search.")
	}
	return err
}

func printRuleCounts(w io.Writer, rules []history.RuleCounts, title func(id string) string) {
	var rows [][]string
	for _, rule := range rules {
		rows = append(rows, []string{rule.ID, strconv.Itoa(rule.Asked), strconv.Itoa(rule.Denied), strconv.Itoa(rule.Allowed), title(rule.ID)})
	}
	printTable(w, []string{"ID", "ASKED", "DENIED", "ALLOWED", "RULE"}, rows)
}

func printRecords(w io.Writer, records []history.Record) {
	if len(records) == 0 {
		fmt.Fprintln(w, "The history has no such decisions.")
		return
	}
	const callWidth = 70
	var rows [][]string
	for i := range records {
		r := &records[i]
		call := cmp.Or(r.Text, r.Tool)
		if r.Kind != policy.KindBash && r.Text != r.Tool {
			call = r.Tool + " " + r.Text
		}
		rows = append(rows, []string{r.Time.Local().Format(time.DateTime), r.Agent, r.Decision.String(), string(r.By), display.Cut(call, callWidth), history.Why(r)})
	}
	printTable(w, []string{"TIME", "AGENT", "DECISION", "BY", "CALL", "WHY"}, rows)
}
