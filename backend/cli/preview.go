package cli

import (
	"fmt"
	"io"
	"strings"

	"github.com/spf13/cobra"

	"sayso/backend/manage"
	"sayso/backend/policy"
	"sayso/backend/text/display"
	"sayso/backend/text/words"
)

// impactOf tries a proposal on the history. It returns nil to an agent, which may not read other repositories' calls.
func (s *session) impactOf(cmd *cobra.Command, past *manage.Past, proposal manage.Proposal) *manage.Impact {
	if s.refuseAgents() != nil {
		return nil
	}
	impact, err := past.Impact(cmd.Context(), proposal)
	if err != nil {
		fmt.Fprintln(cmd.ErrOrStderr(), "It could not be tried on your history:", display.Text(err.Error()))
		return nil
	}
	return &impact
}

func printImpact(w io.Writer, impact *manage.Impact) {
	if impact == nil {
		return
	}
	fmt.Fprintln(w, impact.Summary)
	var rows [][]string
	for _, shift := range impact.Shifts {
		rows = append(rows, []string{"", shift.Before.String() + " → " + shift.After.String(), display.Count(shift.Calls, "call"), shift.Examples[0]})
		for _, example := range shift.Examples[1:] {
			rows = append(rows, []string{"", "", "", example})
		}
	}
	printTable(w, nil, rows)
}

func printRulePreview(w io.Writer, rule *policy.Rule, preview *manage.Preview) {
	fmt.Fprintln(w, display.Line(preview.Sentence))
	var rows [][]string
	for _, sample := range preview.Samples {
		row := []string{"", "misses", sample.Text}
		if sample.Matches {
			row[1] = "matches"
		}
		if sample.Matches && sample.Decision != rule.Decision {
			row = append(row, "(but gets: "+sample.Decision.String()+")")
		}
		rows = append(rows, row)
	}
	printTable(w, nil, rows)
	for _, other := range preview.OverriddenBy {
		printRule(w, "It is overridden by the "+string(other.Source)+" rule", &other)
	}
	if len(preview.OverriddenBy) > 0 {
		fmt.Fprintln(w, "Where both match, the stricter rule wins. Edit that one, or give it an exception with --except.")
	} else if preview.Warning != "" {
		fmt.Fprintln(w, display.Line(preview.Warning))
	}
	for _, note := range preview.Notes {
		fmt.Fprintln(w, display.Line(note))
	}
	for _, offer := range preview.Offers {
		fmt.Fprintln(w, display.Line(offerText(&offer)))
	}
}

// offerText spells an offer as the command that takes it.
func offerText(offer *manage.Offer) string {
	rule := &offer.Rule
	command := []string{"sayso", "permissions", rule.Decision.String(), string(rule.Kind), rule.Match}
	isTeams := rule.Source == policy.FromRepository
	edits := rule.ID != "" && !isTeams
	if edits {
		command = []string{"sayso", "permissions", "edit", rule.ID}
	}
	add := func(holds bool, args ...string) {
		if holds {
			command = append(command, args...)
		}
	}
	add(edits && rule.Match != "", "--match", rule.Match)
	add(rule.MatchType != "", "--"+string(rule.MatchType))
	add(offer.Except != "", "--except", offer.Except)
	add(isTeams, "--team")
	add(rule.Repository != "" && !isTeams && (!edits || offer.Except != ""), "--repository", rule.Repository)
	return offer.Label + ": " + words.Join(command)
}

// withFix adds to an error the command that mends it, if there is one.
func withFix(err error) error {
	if fix := manage.FixOf(err); fix != nil {
		return fmt.Errorf("%w\n%s", err, offerText(fix))
	}
	return err
}

// entryRows lists a repository's rules and checks, each with its warning below it.
func entryRows(entries []manage.Entry) [][]string {
	var rows [][]string
	for _, entry := range entries {
		row := []string{"", entry.Decision.String(), strings.TrimSuffix(entry.Title.Title()+termsText(&entry.Rule.Rule)+": "+entry.Reason, ": ")}
		if entry.Check != "" {
			row = []string{"", "check", entry.Check}
		}
		if entry.New {
			row[0] = "new"
		}
		if rows = append(rows, row); entry.Warning != "" {
			rows = append(rows, []string{"", "", entry.Warning})
		}
	}
	return rows
}
