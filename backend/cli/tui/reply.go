package tui

import (
	"slices"
	"strings"

	"charm.land/bubbles/v2/textinput"
	tea "charm.land/bubbletea/v2"

	"sayso/backend/inbox"
	"sayso/backend/policy"
)

// The digits that name a choice.
const (
	allowOnce   = "1"
	allowAlways = "2"
	denyOnce    = "3"
	moreChoices = "4"
)

const (
	wordsAreOrphaned = "What you typed was not for this ask, so nothing was answered."
	digitWasNoChoice = "Nothing was answered. Read the card, then press the digit and Enter."
	cardIsOutOfView  = "The call is out of view. Press PgDn, or make the terminal taller."
)

// reply is the line that the person types. Nothing in it acts before Enter, and
// only a digit that stands alone is a choice, so no sentence can approve.
type reply struct {
	field textinput.Model
	// group is the key of the group that was shown when typing began, or empty.
	group string
	// chosen holds the asks that were on screen when a digit was pressed into the
	// empty line. Any further edit clears it.
	chosen []inbox.Card
}

func newReply() reply {
	field := textinput.New()
	field.Prompt, field.Placeholder = "› ", "A digit and Enter, or words that deny"
	style := textinput.StyleState{Placeholder: faint, Prompt: accent}
	field.SetStyles(textinput.Styles{Focused: style, Blurred: style})
	field.Focus()
	return reply{field: field}
}

func (r *reply) text() string { return r.field.Value() }

func (r *reply) clear() {
	r.field.Reset()
	r.chosen = nil
}

// isFor reports whether the line was begun for a group, which may be nil.
func (r *reply) isFor(group *inbox.Group) bool { return group != nil && group.Key == r.group }

func isChoice(text string) bool {
	return slices.Contains([]string{allowOnce, allowAlways, denyOnce, moreChoices}, strings.TrimSpace(text))
}

// write adds a key or pasted text to the reply. It does so with no card too, since the
// end of a sentence must not count as a new line for a card that appears meanwhile.
func (m *model) write(message tea.Msg) {
	begins := m.reply.text() == ""
	m.menu, m.reply.chosen = nil, nil
	m.reply.field, _ = m.reply.field.Update(message)
	if !begins {
		return
	}
	m.reply.group = m.selected.group
	_, typed := message.(tea.KeyPressMsg)
	if group, _ := m.selected.card(&m.snapshot); group != nil && typed && isChoice(m.reply.text()) && !m.guard.holds(m.now()) {
		m.reply.chosen = m.guard.seen(group.Asks, m.now())
	}
}

func (m *model) pressInReply(key tea.KeyPressMsg) tea.Cmd {
	switch key.String() {
	case "esc":
		m.reply.clear()
	case "enter":
		return m.submit()
	default:
		m.write(key)
	}
	return nil
}

func (m *model) submit() tea.Cmd {
	group, _ := m.selected.card(&m.snapshot)
	text, chosen := m.reply.text(), m.reply.chosen
	switch {
	case !m.reply.isFor(group):
		m.guard.raise(m.now())
		m.status = status{wordsAreOrphaned, true}
	case !m.showsCard():
		m.status = status{cardIsOutOfView, true}
		return nil
	case !isChoice(text):
		send := m.send(group.Asks, inbox.Answer{Decision: policy.Deny, Reason: text})
		if send != nil {
			m.reply.clear()
		}
		return send
	case len(chosen) == 0:
		m.status = status{digitWasNoChoice, true}
	default:
		m.reply.clear()
		return m.takeChoice(text, group, chosen)
	}
	m.reply.clear()
	return nil
}

func (m *model) takeChoice(digit string, group *inbox.Group, cards []inbox.Card) tea.Cmd {
	switch {
	case digit == allowOnce:
		return m.send(cards, inbox.Answer{Decision: policy.Allow})
	case digit == denyOnce:
		return m.send(cards, inbox.Answer{Decision: policy.Deny})
	case digit == moreChoices:
		m.openCardMenu()
	case slices.Contains(group.Offer.Lifetimes, policy.Forever):
		return m.send(cards, inbox.Answer{Decision: policy.Allow, Lifetime: policy.Forever, Scope: group.Offer.Start})
	default:
		m.status = status{strings.Join(group.Offer.Withheld, " "), true}
	}
	return nil
}

// enterDoes says what Enter would do with the line as it stands.
func (m *model) enterDoes(group *inbox.Group) string {
	text := m.reply.text()
	switch {
	case !m.reply.isFor(group):
		return "clear: this was typed for no ask that is shown"
	case !isChoice(text):
		return "deny with these words"
	case len(m.reply.chosen) == 0:
		return "clear"
	default:
		return map[string]string{allowOnce: "allow once", allowAlways: "always allow", denyOnce: "deny", moreChoices: "more choices"}[text]
	}
}
