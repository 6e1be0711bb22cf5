package app

import (
	"slices"

	"sayso/app/glance"
	"sayso/app/view"
	"sayso/backend/inbox"
	"sayso/tray"
)

const (
	maxTitle = 70
	maxLine  = 120
)

func (a *app) drawTray(waiting *view.Inbox, status *view.Status) {
	groups := waiting.ForPerson()
	state := tray.State{
		Waiting: (&inbox.Snapshot{Groups: groups}).Waiting(), MoreGroups: max(len(groups)-tray.MaxGroups, 0),
		Mode: status.Mode, Modes: status.Modes, Unprotected: status.Unprotected,
	}
	for i := range groups[:len(groups)-state.MoreGroups] {
		g := glance.Of(&groups[i])
		if !slices.Contains(g.Choices, glance.Open) {
			g.Choices = append(g.Choices, glance.Open)
		}
		state.Entries = append(state.Entries, a.trayEntry(g.Who+": "+g.What, g))
	}
	for _, outage := range status.Outages {
		state.Entries = append(state.Entries, tray.Entry{
			ID: outage.Agent, Title: "The hook for " + outage.Name + " is off", Lines: []string{glance.Clip(outage.Why, maxLine)},
			Buttons: []tray.Button{{Label: "Mend…", Click: func() { a.reveal(view.Reveal{Mend: outage.Agent}) }}},
		})
	}
	if receipt := status.Receipt; receipt != nil {
		state.Entries = append(state.Entries, a.trayEntry(receipt.Text, glance.OfReceipt(&receipt.Receipt)))
	}
	a.tray.Draw(state)
}

func (a *app) trayEntry(title string, g glance.Glance) tray.Entry {
	entry := tray.Entry{ID: g.ID, Title: glance.Clip(title, maxTitle), Lines: g.Lines}
	for _, choice := range g.Choices {
		entry.Buttons = append(entry.Buttons, tray.Button{Label: choice.Label, Click: func() { a.choose(g.Key, choice) }})
	}
	return entry
}
