package manage

import (
	"fmt"
	"time"

	"sayso/backend/history"
	"sayso/backend/inbox"
)

// Denied lists the calls that were lately refused, as the inbox does. It needs no daemon.
func (m Manager) Denied() ([]inbox.Deny, error) {
	page, err := history.New(m.Home).Find(history.Query{Blocked: true, Since: time.Now().Add(-inbox.DenyAge), Limit: inbox.DenyRecords})
	if err != nil {
		return nil, err
	}
	return inbox.Denies(m.Home, page.Records), nil
}

// Deny returns the one of Denied that has an id. "last" is the latest.
func (m Manager) Deny(id string) (inbox.Deny, error) {
	denies, err := m.Denied()
	if err != nil {
		return inbox.Deny{}, err
	}
	for _, deny := range denies {
		if deny.ID == id || id == "last" {
			return deny, nil
		}
	}
	return inbox.Deny{}, fmt.Errorf("no call that was lately refused has the id %q: see sayso permissions denied", id)
}
