package tui

import (
	"slices"
	"strings"

	tea "charm.land/bubbletea/v2"

	"sayso/backend/inbox"
	"sayso/backend/policy"
)

const tooSoon = "This card has just appeared. Read it, then press the key again."

func (m *model) press(key tea.KeyPressMsg) tea.Cmd {
	m.status = status{}
	switch name := key.String(); {
	case name == "ctrl+c":
		return tea.Quit
	case name == "pgdown":
		m.scrollBy(1)
	case name == "pgup":
		m.scrollBy(-1)
	case m.menu != nil:
		return m.pressInMenu(name)
	case m.words.Value() != "":
		return m.pressInWords(key)
	default:
		return m.pressOnCard(key)
	}
	return nil
}

func (m *model) pressOnCard(key tea.KeyPressMsg) tea.Cmd {
	group, _ := m.selected.card(&m.snapshot)
	switch name := key.String(); name {
	case "up":
		m.choose(m.selected.step(&m.snapshot, -1))
	case "down":
		m.choose(m.selected.step(&m.snapshot, 1))
	case "left":
		m.choose(m.selected.turn(&m.snapshot, -1))
	case "right":
		m.choose(m.selected.turn(&m.snapshot, 1))
	case "shift+tab":
		m.menu = m.modeMenu()
	case "4", "tab":
		m.openCardMenu()
	case "enter":
		if group == nil {
			m.openCardMenu()
		}
	case "1", "2", "3":
		if group != nil {
			return m.pressDigit(name, group)
		}
	default:
		return m.write(key)
	}
	return nil
}

func (m *model) choose(selected selection) { m.selected, m.scroll = selected, 0 }

func (m *model) pressDigit(digit string, group *inbox.Group) tea.Cmd {
	switch digit {
	case "1":
		return m.send(group.Asks, inbox.Answer{Decision: policy.Allow})
	case "3":
		return m.send(group.Asks, inbox.Answer{Decision: policy.Deny})
	}
	if !slices.Contains(group.Offer.Lifetimes, policy.Forever) {
		m.status = status{strings.Join(group.Offer.Withheld, " "), true}
		return nil
	}
	return m.send(group.Asks, inbox.Answer{Decision: policy.Allow, Lifetime: policy.Forever, Scope: group.Offer.Start})
}

// write adds a key or pasted text to the words of a deny. Pasted digits never answer.
func (m *model) write(message tea.Msg) tea.Cmd {
	if m.words.Value() == "" {
		m.wordsFor = m.selected.group
	}
	if m.wordsFor != "" && m.menu == nil {
		m.words, _ = m.words.Update(message)
	}
	return nil
}

func (m *model) pressInWords(key tea.KeyPressMsg) tea.Cmd {
	group, _ := m.selected.card(&m.snapshot)
	switch name := key.String(); {
	case name == "esc":
		m.words.Reset()
	case name != "enter":
		return m.write(key)
	case group == nil || group.Key != m.wordsFor:
		m.words.Reset()
		m.guard.raise(m.now())
		m.status = status{"The ask that your words were for has ended, so nothing was denied.", true}
	default:
		send := m.send(group.Asks, inbox.Answer{Decision: policy.Deny, Reason: m.words.Value()})
		if send != nil {
			m.words.Reset()
		}
		return send
	}
	return nil
}

// send answers those of the asks that the person has had time to see. It returns nil if the guard holds.
func (m *model) send(cards []inbox.Card, answer inbox.Answer) tea.Cmd {
	answer.IDs = m.guard.seen(cards, m.now())
	if m.guard.holds(m.now()) || !slices.Contains(answer.IDs, m.selected.ask) {
		m.status = status{tooSoon, true}
		return nil
	}
	m.guard.raise(m.now())
	return attempt(func() (string, error) {
		result, err := m.answer(answer)
		summary := result.Summary(answer.Decision)
		if len(result.Saved) > 0 {
			summary += " Saved " + result.Saved[0].Lifetime.Phrase() + "; see sayso saved list."
		}
		return summary, err
	})
}
