package tui

import (
	"slices"
	"time"

	"sayso/backend/inbox"
)

// settleTime is longer than a person takes to notice that a card has changed.
const settleTime = 500 * time.Millisecond

// guard keeps a keypress that was meant for one card from answering another.
type guard struct {
	until time.Time
	// arrived is when each waiting ask was first shown.
	arrived map[string]time.Time
	// entered is when Enter was pressed, if that was the last key.
	entered time.Time
}

// bounces reports whether a key is an Enter that is held down or was pressed twice,
// which would take the first item of the menu that the first one opened.
func (g *guard) bounces(key string, now time.Time) bool {
	before := g.entered
	g.entered = time.Time{}
	if key != "enter" {
		return false
	}
	g.entered = now
	return now.Sub(before) < settleTime
}

func (g *guard) see(groups []inbox.Group, now time.Time) {
	arrived := map[string]time.Time{}
	for _, group := range groups {
		for _, card := range group.Asks {
			arrived[card.ID] = now
			if earlier, known := g.arrived[card.ID]; known {
				arrived[card.ID] = earlier
			}
		}
	}
	g.arrived = arrived
}

// raise holds answers back, since the card changed without the person's doing.
func (g *guard) raise(now time.Time) { g.until = now.Add(settleTime) }

// holds reports whether an answer comes too soon. One that does starts the wait
// anew, so that a key held down never gets through.
func (g *guard) holds(now time.Time) bool {
	if now.Before(g.until) {
		g.raise(now)
		return true
	}
	return false
}

// seen lists those of the asks that have been on screen long enough to be answered.
func (g *guard) seen(cards []inbox.Card, now time.Time) []inbox.Card {
	return slices.DeleteFunc(slices.Clone(cards), func(card inbox.Card) bool {
		return now.Sub(g.arrived[card.ID]) < settleTime
	})
}
