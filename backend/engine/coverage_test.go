package engine_test

import (
	"slices"
	"strings"
	"testing"

	"sayso/backend/action"
	"sayso/backend/analysis/cmdline"
	"sayso/backend/analysis/program"
	"sayso/backend/analysis/program/catalog"
	"sayso/backend/engine"
	"sayso/backend/policy"
)

// coverage is the set of the tables' entries and rows that some case has put to the test.
type coverage map[any]bool

// add notes what a case reaches. It counts only where a wrong table would have changed the verdict:
// harm must be stopped, and a trait must let a command run where unmatched ones do not.
func (covered coverage) add(j *engine.Judgement) {
	isEarned := j.Decision == policy.Allow && j.Policy.Preset != policy.DefaultPreset
	for _, finding := range j.Findings {
		run := finding.Action
		if run == nil || run.Via != "" || run.Provenance.Has(action.Guessed|action.Uncertain) {
			continue
		}
		line, isCommand := run.Meaning.(*cmdline.Line)
		if !isCommand || len(line.Chain) == 0 {
			continue
		}
		note := func(item any, traits action.Traits, harms action.Harms) {
			showsTraits := traits&^action.NeedsNetwork == 0 || isEarned
			showsHarms := harms == 0 || run.Harms.Has(harms) && j.Decision != policy.Allow
			covered[item] = covered[item] || showsTraits && showsHarms
		}
		for _, level := range line.Chain {
			if entry := level.(*program.Entry); entry.Traits&^action.NeedsNetwork == 0 && entry.Harms == 0 {
				note(entry, 0, 0)
			}
		}
		entry := line.Chain[len(line.Chain)-1].(*program.Entry)
		if row := entry.RowFor(line); row != nil {
			note(row, row.Traits, row.Harms)
		} else {
			note(entry, entry.Traits, entry.Harms)
		}
	}
}

// check fails for each entry and row without a case.
func (covered coverage) check(t *testing.T) {
	var walk func(table []program.Entry, outer string)
	seen := map[*program.Entry]bool{} // several programs may share their subcommands
	walk = func(table []program.Entry, outer string) {
		for i := range table {
			entry := &table[i]
			if seen[entry] {
				continue
			}
			seen[entry] = true
			title := strings.TrimSpace(outer + " " + entry.Name())
			// A row without a pattern leaves no command to the entry itself.
			isHidden := slices.ContainsFunc(entry.Rows, func(row program.Row) bool { return row.When == "" })
			if !covered[entry] && !isHidden {
				t.Errorf("%s needs a case%s", title, wanted(entry.Traits, entry.Harms))
			}
			for j := range entry.Rows {
				if row := &entry.Rows[j]; !covered[row] {
					t.Errorf("%s [%s] needs a case%s", title, row.When, wanted(row.Traits, row.Harms))
				}
			}
			walk(entry.Subs, title)
		}
	}
	for _, table := range catalog.New().Tables {
		walk(table, "")
	}
}

func wanted(traits action.Traits, harms action.Harms) string {
	switch {
	case harms != 0:
		return " that is stopped"
	case traits&^action.NeedsNetwork != 0:
		return " that runs under a stricter preset"
	default:
		return ""
	}
}
