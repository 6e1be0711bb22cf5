// Package glance shortens a group of asks to what a notification or a menu can
// hold. Both offer to allow only what they show whole.
package glance

import (
	"slices"
	"strings"
	"unicode/utf8"

	"sayso/backend/agents/setup"
	"sayso/backend/inbox"
	"sayso/backend/manage"
	"sayso/backend/policy"
	"sayso/backend/text/display"
	"sayso/backend/text/mask"
)

// What common notification servers show without cutting.
const (
	maxLines = 4
	maxWidth = 100
	maxRunes = 220
	// maxAside is the width of a line that only tells calls apart.
	maxAside = 60
)

// Glance is a group in a few lines of plain text, with tokens masked.
type Glance struct {
	// Key and ID are the group's.
	Key, ID string
	// Who names the agent and where it works, and What the general form of the calls.
	Who, What string
	Lines     []string
	// Choices has no allow where Lines leave out any part of the calls.
	Choices []Choice
	// Passing is set where nothing waits for the person.
	Passing bool
}

// Choice is a button or a menu item.
type Choice struct {
	Label string
	// A choice with neither an answer nor a receipt to take back opens the window.
	Answer   *inbox.Answer
	TakeBack *manage.Receipt
}

// Open is the choice that leads to the window.
var Open = Choice{Label: "Open"}

// Of shortens a group.
func Of(group *inbox.Group) Glance {
	answer := func(label string, decision policy.Decision, lifetime policy.Lifetime) Choice {
		return Choice{Label: label, Answer: &inbox.Answer{IDs: []string{group.ID}, Decision: decision, Lifetime: lifetime}}
	}
	lines, whole := fit(linesOf(group))
	choices := []Choice{Open}
	if whole {
		lines = withBackground(lines, &group.Asks[0])
		choices = []Choice{answer("Allow once", policy.Allow, policy.Once)}
		if slices.Contains(group.Offer.Lifetimes, policy.Session) {
			choices = append(choices, answer("Allow for the session", policy.Allow, policy.Session))
		}
	}
	return Glance{
		Key: group.Key, ID: group.ID, Who: who(group), What: group.Title, Lines: lines,
		Choices: append(choices, answer("Deny", policy.Deny, policy.Once)),
	}
}

// OfReceipt says what an answer saved, and offers to take it back.
func OfReceipt(receipt *manage.Receipt) Glance {
	return Glance{
		ID: receipt.ID, Who: "Your answer is saved", Lines: []string{Clip(receipt.Text, maxRunes)},
		Choices: []Choice{{Label: "Take it back", TakeBack: receipt}}, Passing: true,
	}
}

func who(group *inbox.Group) string {
	first := group.Asks[0].Agent
	text := setup.Title(first)
	if slices.ContainsFunc(group.Asks, func(card inbox.Card) bool { return card.Agent != first }) {
		text += " and others"
	}
	if len(group.Asks) == 1 && group.Asks[0].Subagent != "" {
		text += "’s subagent"
	}
	if group.Repository != "" {
		text += " in " + group.Place
	}
	if len(group.Asks) > 1 {
		text += " (" + display.Count(len(group.Asks), "call") + ")"
	}
	return text
}

// linesOf returns the text of the calls and then their consequences, each once. It stops when there is too much to fit.
func linesOf(group *inbox.Group) (lines []string) {
	var calls, consequences, commits []string
	for _, card := range group.Asks {
		call := strings.Join(slices.DeleteFunc([]string{card.Text, card.Detail, card.Diff}, func(text string) bool { return text == "" }), "\n")
		calls = appendNew(calls, strings.TrimRight(call, "\n"))
		for _, consequence := range card.Consequences {
			consequences = appendNew(consequences, "→ "+consequence)
		}
		// One answer would send them all, so pushes of different commits must not read as one.
		if len(card.Pushed) > 0 && slices.ContainsFunc(group.Asks, func(other inbox.Card) bool { return !slices.Equal(other.Pushed, card.Pushed) }) {
			commits = appendNew(commits, Clip(card.Pushed[0].String(), maxAside))
		}
		if len(calls)+len(commits) > maxLines {
			break
		}
	}
	return slices.Concat(calls, consequences, commits)
}

// withBackground adds the newest commit and the session's task, as far as they fit.
func withBackground(lines []string, card *inbox.Card) []string {
	var extras []string
	for _, commits := range [][]inbox.Commit{card.Pushed, card.Dropped} {
		if len(commits) > 0 {
			extras = append(extras, Clip(commits[0].String(), maxAside))
		}
	}
	if card.Task != "" {
		extras = append(extras, Clip("Task: "+card.Task, maxAside))
	}
	for _, extra := range extras {
		if more, whole := fit(appendNew(slices.Clip(lines), extra)); whole {
			lines = more
		}
	}
	return lines
}

func appendNew(texts []string, text string) []string {
	if slices.Contains(texts, text) {
		return texts
	}
	return append(texts, text)
}

// fit masks and cuts the texts, and reports whether that left them as they were.
// A mask counts as a cut, since what looks like a token could hide a command.
func fit(texts []string) (lines []string, whole bool) {
	text := strings.Join(texts, "\n")
	left := maxRunes
	for line := range strings.SplitSeq(mask.Command(text), "\n") {
		if len(lines) == maxLines || left <= 0 {
			lines[len(lines)-1] = strings.TrimSuffix(lines[len(lines)-1], "…") + "…"
			return lines, false
		}
		lines = append(lines, Clip(line, min(maxWidth, left)))
		left -= utf8.RuneCountInString(line)
	}
	return lines, strings.Join(lines, "\n") == text
}

// Clip cuts text to a number of characters, and marks the cut.
func Clip(text string, width int) string {
	if runes := []rune(text); len(runes) > width {
		return string(runes[:width-1]) + "…"
	}
	return text
}
