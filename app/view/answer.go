package view

import (
	"context"
	"errors"

	"sayso/backend/inbox"
	"sayso/backend/manage"
)

// Receipt is what the person saved last.
type Receipt struct {
	manage.Receipt
	// Outside is set where the answer came from the tray or a notification, so that the window may be closed.
	Outside bool `json:"-"`
}

// Answer gives the person's decision, and fails where it did not take effect.
func (m *Model) Answer(answer inbox.Answer, outside bool) error {
	result, err := m.client.Answer(context.Background(), answer)
	if err != nil {
		return err
	}
	m.showReceipt(manage.ReceiptFor(result.Saved), outside)
	if len(result.Overruled) > 0 {
		return errors.New("the rules changed while the call waited, so it did not run")
	}
	return nil
}

// showReceipt replaces the latest receipt. Nil hides it.
func (m *Model) showReceipt(saved *manage.Receipt, outside bool) {
	var receipt *Receipt
	if saved != nil {
		receipt = &Receipt{*saved, outside}
	}
	if m.receipt.Swap(receipt) != receipt {
		m.refresh()
	}
}

// TakeBack removes what an answer saved.
func (m *Model) TakeBack(receipt *manage.Receipt) error {
	defer m.refresh()
	return m.manager.TakeBack(receipt)
}

// standingReceipt returns the latest receipt, unless what it names has been revoked.
func (m *Model) standingReceipt() *Receipt {
	if receipt := m.receipt.Load(); receipt != nil && m.manager.Stands(&receipt.Receipt) {
		return receipt
	}
	return nil
}

// Answer gives the person's decision about asks.
func (a *API) Answer(answer inbox.Answer) error { return a.model.Answer(answer, false) }

// TakeBack undoes what the latest receipt names, if that is the one with the id. It returns a line that says so.
func (a *API) TakeBack(id string) (string, error) {
	receipt := a.model.standingReceipt()
	if receipt == nil || receipt.ID != id {
		return "", errors.New("this can no longer be taken back from here: change it under Permissions")
	}
	return manage.TakenBack, a.model.TakeBack(&receipt.Receipt)
}

// DismissReceipt hides the latest receipt. What it names stays saved.
func (a *API) DismissReceipt() { a.model.showReceipt(nil, false) }
