package tui

import (
	"slices"

	tea "charm.land/bubbletea/v2"

	"sayso/backend/inbox"
	"sayso/backend/manage"
	"sayso/backend/policy"
	"sayso/backend/text/display"
)

const tooSoon = "This card has just appeared. Read it, then answer again."

// answered is how an answer went.
type answered struct {
	summary   string
	overruled bool
	receipt   *manage.Receipt
}

// takenBack reports that what a receipt names is no longer saved.
type takenBack struct{}

// send answers those of the asks that the person has had time to see. It returns nil if the guard holds.
func (m *model) send(cards []inbox.Card, answer inbox.Answer) tea.Cmd {
	for _, card := range m.guard.seen(cards, m.now()) {
		answer.IDs = append(answer.IDs, card.ID)
	}
	if m.guard.holds(m.now()) || !slices.Contains(answer.IDs, m.selected.ask) {
		m.status = status{tooSoon, true}
		return nil
	}
	if answer.Lifetime == policy.Session {
		answer.Shown = m.selected.ask
	}
	m.guard.raise(m.now())
	return func() tea.Msg {
		result, err := m.answer(answer)
		if err != nil {
			return failure(err)
		}
		return answered{display.Line(result.Summary(answer.Decision)), len(result.Overruled) > 0, manage.ReceiptFor(result.Saved)}
	}
}

func (m *model) record(result answered) {
	m.receipt = result.receipt
	if result.overruled {
		m.status = status{result.summary, true}
	} else {
		m.outcome = result.summary
	}
}

func (m *model) takeBack() tea.Cmd {
	receipt := m.receipt
	if receipt == nil {
		return nil
	}
	return func() tea.Msg {
		if err := m.manager.TakeBack(receipt); err != nil {
			return failure(err)
		}
		return takenBack{}
	}
}
