package tui

import (
	"slices"
	"strings"
	"time"

	tea "charm.land/bubbletea/v2"

	"sayso/backend/inbox"
	"sayso/backend/manage"
	"sayso/backend/policy"
	"sayso/backend/text/display"
)

// menu is a list of choices that are one step further than a single key.
type menu struct {
	items  []item
	cursor int
	// notes say why choices are absent.
	notes []string
	// ofCard is set for a menu that closes when its card goes.
	ofCard bool

	// scopes are those that a kept answer can have.
	scopes     []policy.Scope
	scope      int
	everywhere bool
}

type item struct {
	label, detail string
	// take returns nil where the choice was not taken.
	take func() tea.Cmd
}

func (m *model) pressInMenu(key string) tea.Cmd {
	menu := m.menu
	switch key {
	case "esc":
		m.menu = nil
	case "up":
		menu.cursor = wrapAround(menu.cursor-1, len(menu.items))
	case "down", "tab", "shift+tab":
		menu.cursor = wrapAround(menu.cursor+1, len(menu.items))
	case "left":
		menu.scope = max(menu.scope-1, 0)
	case "right":
		menu.scope = max(min(menu.scope+1, len(menu.scopes)-1), 0)
	case "space":
		menu.everywhere = !menu.everywhere && len(menu.scopes) > 0
	case "enter":
		taken := menu.items[menu.cursor].take()
		if taken != nil {
			m.menu = nil
		}
		return taken
	}
	return nil
}

func (m *model) openCardMenu() {
	if !m.showsCard() {
		m.status = status{cardIsOutOfView, true}
		return
	}
	var opened *menu
	if group, i := m.selected.card(&m.snapshot); group != nil {
		opened = m.answerMenu(group, i)
	} else if r := m.selected.recentCall(&m.snapshot); r != nil && r.deny != nil {
		opened = m.unblockMenu(r.deny)
	} else {
		return
	}
	if len(opened.items) == 0 {
		m.status = status{strings.Join(opened.notes, " "), true}
		return
	}
	opened.ofCard, m.menu = true, opened
}

// answerMenu answers the group as it was when the menu opened.
func (m *model) answerMenu(group *inbox.Group, shown int) *menu {
	offer := group.Offer
	answers := &menu{notes: offer.Withheld, scopes: offer.Scopes, scope: startOf(&offer)}
	add := func(label string, cards []inbox.Card, answer inbox.Answer) {
		answers.items = append(answers.items, item{label: label, take: func() tea.Cmd {
			if answer.Lifetime != "" && len(answers.scopes) > 0 {
				answer.Scope, answer.Everywhere = answers.scopes[answers.scope].Name, answers.everywhere
			}
			return m.send(cards, answer)
		}})
	}
	for _, lifetime := range offer.Lifetimes {
		label := "Allow " + lifetime.Phrase()
		ofOtherSession := func(card inbox.Card) bool { return card.Session != group.Asks[shown].Session }
		if lifetime == policy.Session && slices.ContainsFunc(group.Asks, ofOtherSession) {
			label = "Allow for this ask's session, and the others once"
		}
		if lifetime == policy.Session || lifetime == policy.Forever {
			add(label, group.Asks, inbox.Answer{Decision: policy.Allow, Lifetime: lifetime})
		}
		for _, length := range lengths(lifetime, offer.MaxMinutes) {
			add("Allow for "+manage.FormatDuration(length), group.Asks, inbox.Answer{Decision: policy.Allow, Lifetime: lifetime, Seconds: int64(length.Seconds())})
		}
	}
	if offer.CanSaveDeny {
		label := "Always deny"
		if len(offer.Scopes) == 0 {
			label += " " + offer.Deny.Label
		}
		add(label, group.Asks, inbox.Answer{Decision: policy.Deny, Lifetime: policy.Forever})
	}
	if len(group.Asks) > 1 {
		add("Allow only this ask, once", group.Asks[shown:shown+1], inbox.Answer{Decision: policy.Allow})
		add("Deny only this ask", group.Asks[shown:shown+1], inbox.Answer{Decision: policy.Deny})
	}
	return answers
}

func startOf(offer *policy.Offer) int {
	return max(slices.IndexFunc(offer.Scopes, func(scope policy.Scope) bool { return scope.Name == offer.Start }), 0)
}

// lengths are the times that are offered for a lifetime, within a limit that may be zero.
func lengths(lifetime policy.Lifetime, maxMinutes int) []time.Duration {
	if lifetime != policy.Timed {
		return nil
	}
	usual := []time.Duration{15 * time.Minute, time.Hour, 8 * time.Hour}
	if maxMinutes == 0 {
		return usual
	}
	limit := time.Duration(maxMinutes) * time.Minute
	return append(slices.DeleteFunc(usual, func(length time.Duration) bool { return length >= limit }), limit)
}

func (m *model) unblockMenu(deny *inbox.Deny) *menu {
	ways := &menu{}
	for _, offer := range m.manager.Unblocks(deny.Repository, deny.Blocks) {
		if offer.Withheld != "" {
			ways.notes = append(ways.notes, display.Line(offer.Way.Title()+": "+offer.Withheld+"."))
			continue
		}
		ways.items = append(ways.items, item{offer.Way.Title(), display.Line(strings.Join(offer.Changes, " ")), func() tea.Cmd {
			return func() tea.Msg {
				receipt, err := m.manager.UnblockWithReceipt(offer.Way, deny.Repository, deny.Blocks)
				if err != nil {
					return failure(err)
				}
				return answered{receipt: receipt}
			}
		}})
	}
	return ways
}

// modeMenu waits for Enter, so that stepping past yolo never switches to it.
func (m *model) modeMenu() *menu {
	modes := m.manager.Modes()
	choices := &menu{cursor: wrapAround(slices.Index(modes, m.mode)+1, len(modes))}
	for _, mode := range modes {
		choices.items = append(choices.items, item{"Switch to " + string(mode), manage.AboutMode(mode), func() tea.Cmd {
			return attempt(func() (string, error) {
				change, err := m.manager.SetMode(mode)
				return strings.TrimSpace("The mode is " + string(mode) + ". " + change.Notice), err
			})
		}})
	}
	return choices
}
