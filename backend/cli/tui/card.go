package tui

import (
	"cmp"
	"fmt"
	"slices"
	"strings"

	"charm.land/lipgloss/v2"

	"sayso/backend/inbox"
	"sayso/backend/manage"
	"sayso/backend/text/display"
)

// maxOthers is how many of a group's other asks are named below the one that is shown.
const maxOthers = 5

func (m *model) cardLines() []string {
	if group, i := m.selected.card(&m.snapshot); group != nil {
		return m.askLines(group, i)
	}
	if r := m.selected.recentCall(&m.snapshot); r != nil {
		return m.recentLines(r)
	}
	return append([]string{""}, m.wrap(paint(faint, "Asks appear here. If no agent is connected yet, run sayso setup in another terminal."))...)
}

func (m *model) askLines(group *inbox.Group, shown int) []string {
	card := &group.Asks[shown]
	who := bold.Render(card.Who()) + " in " + bold.Render(card.Place)
	when := "waiting " + manage.FormatDuration(m.now().Sub(card.Since))
	if len(group.Asks) > 1 {
		when += fmt.Sprintf(" · %d/%d", shown+1, len(group.Asks))
	}
	lines := []string{m.spread(who, faint.Render(when))}
	if card.Task != "" {
		lines = append(lines, m.spread(faint.Render("Task: ")+card.Task, ""))
	}
	if card.Dir != cmp.Or(card.Worktree, card.Repository) {
		lines = append(lines, m.wrap(paint(faint, card.Dir))...)
	}
	// What would be lost comes first, so that no length of command can push it out of sight.
	for _, paragraph := range [][]string{
		m.stakes(card), m.quote(callText(card)), m.quote(card.Detail), m.quote(diffText(card.Diff)),
		m.quote(diffText(strings.Join(card.CommitLines(), "\n"))), m.others(group, shown), m.discarded(card),
	} {
		if len(paragraph) > 0 {
			lines = slices.Concat(lines, []string{""}, paragraph)
		}
	}
	return lines
}

func (m *model) stakes(card *inbox.Card) []string {
	var lines []string
	for _, consequence := range card.Consequences {
		lines = append(lines, m.wrap(paint(bold, "• "+consequence))...)
	}
	lines = append(lines, m.wrap(card.Reason)...)
	for _, note := range card.Notes {
		lines = append(lines, m.wrap(paint(faint, note))...)
	}
	if card.SupervisedUntil.After(m.now()) {
		lines = append(lines, m.wrap(paint(faint, "A supervisor has "+manage.FormatDuration(card.SupervisedUntil.Sub(m.now()))+" to answer first. You can answer now."))...)
	}
	return lines
}

func (m *model) discarded(card *inbox.Card) []string {
	if card.Discarded == "" {
		return nil
	}
	return append([]string{faint.Render("These changes would be lost:")}, m.quote(diffText(card.Discarded))...)
}

// callText highlights the parts that ask, and dims the rest.
func callText(card *inbox.Card) string {
	var text strings.Builder
	for _, segment := range card.Segments {
		style := faint
		if segment.Asks {
			style = accent
		}
		text.WriteString(paint(style, segment.Text))
	}
	return text.String()
}

func diffText(diff string) string {
	var lines []string
	for line := range strings.Lines(diff) {
		style := faint
		switch line[0] {
		case '+':
			style = added
		case '-':
			style = warning
		}
		lines = append(lines, style.Render(strings.TrimSuffix(line, "\n")))
	}
	return strings.Join(lines, "\n")
}

func quoteBar() string { return faint.Render("│ ") }

// quote sets an agent's text behind a bar, so that it cannot pass for a part of the inbox.
func (m *model) quote(text string) []string {
	if text == "" {
		return nil
	}
	lines := strings.Split(lipgloss.Wrap(paint(plain, text), m.inner()-2, ""), "\n")
	for i := range lines {
		lines[i] = quoteBar() + lines[i]
	}
	return lines
}

// others names the asks that the same answer would settle.
func (m *model) others(group *inbox.Group, shown int) []string {
	others := slices.Concat(group.Asks[shown+1:], group.Asks[:shown])
	if len(others) == 0 {
		return nil
	}
	lines := []string{faint.Render("The answer also goes to " + display.Count(len(others), "other ask") + ":")}
	for _, card := range others[:min(len(others), maxOthers)] {
		lines = append(lines, m.spread("  "+display.Line(card.Text), faint.Render(card.Agent+" in "+card.Place)))
		if commits := card.CommitLines(); len(commits) > 0 {
			lines = append(lines, m.spread("    "+faint.Render(strings.Join(commits, "  ")), ""))
		}
	}
	return lines
}
