package view

import (
	"cmp"
	"errors"
	"slices"
	"strings"
	"time"

	"sayso/backend/history"
	"sayso/backend/manage"
	"sayso/backend/policy"
	"sayso/backend/policy/describe"
	"sayso/backend/protect/undo"
)

const (
	// topRules is how many of the rules that interrupt most are listed.
	topRules = 5
	// recentRecords is how far back repositories are looked for.
	recentRecords = 2000
)

func (a *API) history() *history.History { return a.model.client.History() }

// LastRecord returns a number that grows with the history.
func (a *API) LastRecord() (uint64, error) { return a.history().Last() }

// Row is a call in the history.
type Row struct {
	history.Record
	// Kept says what undo still has of the files that the call destroyed, or is empty.
	Kept string `json:"kept"`
	// Titles name the rules that decided or asked.
	Titles []string `json:"titles"`
}

// Rows is a page of the history.
type Rows struct {
	Rows []Row `json:"rows"`
	// Next is the next page's Before, or zero on the last.
	Next uint64 `json:"next"`
}

// Rows returns a page of the history, the newest first.
func (a *API) Rows(query history.Query) (Rows, error) {
	page, err := a.history().Find(query)
	kept := map[string]string{}
	if slices.ContainsFunc(page.Records, func(record history.Record) bool { return record.Undo != "" }) {
		// A snapshot that cannot be read cannot be restored, and so gets no button.
		snapshots, _ := undo.List(a.home, "")
		for _, snapshot := range snapshots {
			if !snapshot.Pending {
				kept[snapshot.ID] = snapshot.Contents()
			}
		}
	}
	overview := a.manager.Overview(nil)
	rules, title := rulesByID(&overview), overview.Titles()
	rows := Rows{Next: page.Next}
	for _, record := range page.Records {
		record.Reason = cmp.Or(record.Reason, reasonsOf(record.Rules, rules))
		row := Row{Record: record, Kept: kept[record.Undo]}
		for _, id := range record.Rules {
			row.Titles = append(row.Titles, title(id))
			if rule, known := rules[id]; known {
				row.Reason = describe.Reworded(row.Reason, &rule)
			}
		}
		rows.Rows = append(rows.Rows, row)
	}
	return show(rows, err)
}

func rulesByID(overview *manage.Overview) map[string]policy.Rule {
	rules := map[string]policy.Rule{}
	for _, rule := range overview.Rules {
		rules[rule.ID] = rule.Rule
	}
	return rules
}

// reasonsOf explains an allowed call, whose record names only its rules.
func reasonsOf(ids []string, rules map[string]policy.Rule) string {
	var reasons []string
	for _, id := range ids {
		if reason := rules[id].Reason; reason != "" && !slices.Contains(reasons, reason) {
			reasons = append(reasons, reason)
		}
	}
	return strings.Join(reasons, "; ")
}

// Figures sum up a part of the history.
type Figures struct {
	Periods []history.Period `json:"periods"`
	// Rules are those that interrupt most.
	Rules []Interruption `json:"rules"`
}

// Interruption is how often a rule held calls up or refused them.
type Interruption struct {
	history.RuleCounts
	Title string `json:"title"`
}

// Figures counts a query's records in periods of some hours, and by rule.
func (a *API) Figures(query history.Query, hours int) (Figures, error) {
	periods, chartErr := a.history().Chart(query, time.Duration(hours)*time.Hour)
	counts, rulesErr := a.history().Rules(query)
	overview := a.manager.Overview(nil)
	title := overview.Titles()
	figures := Figures{Periods: periods}
	for _, count := range counts[:min(len(counts), topRules)] {
		if count.Interruptions() > 0 {
			figures.Rules = append(figures.Rules, Interruption{count, title(count.ID)})
		}
	}
	return show(figures, errors.Join(chartErr, rulesErr))
}

// Drafts proposes rules for a call in the history.
func (a *API) Drafts(seq uint64) ([]policy.Rule, error) {
	page, err := a.history().Find(history.Query{After: seq - 1, Before: seq + 1})
	if err != nil || len(page.Records) == 0 {
		return nil, errors.Join(errors.New("the call is no longer in the history"), err)
	}
	return shown(a.manager.Drafts(&page.Records[0])), nil
}

// RecentRepositories lists where agents have lately worked, the latest first.
func (a *API) RecentRepositories() ([]string, error) {
	page, err := a.history().Find(history.Query{Limit: recentRecords})
	var paths []string
	for _, record := range page.Records {
		if record.Repository != "" && !slices.Contains(paths, record.Repository) {
			paths = append(paths, record.Repository)
		}
	}
	return paths, err
}
