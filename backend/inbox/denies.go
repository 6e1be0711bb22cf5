package inbox

import (
	"slices"
	"time"

	"sayso/backend/display"
	"sayso/backend/history/spool"
)

// What counts as a recent deny.
const (
	DenyAge     = 24 * time.Hour
	DenyRecords = 200
	maxDenies   = 20
)

// AddDenies lists calls that were refused without asking, the newest first.
func (b *Inbox) AddDenies(records []spool.Record) {
	if len(records) > 0 {
		b.update(func() {
			b.refused = slices.Concat(records, b.refused)
			b.refused = b.refused[:min(len(b.refused), DenyRecords)]
		})
	}
}

// denies lists a repeated call once. It needs mu.
func (b *Inbox) denies() []Deny {
	denies := []Deny{}
	places := map[[2]string]int{}
	for i := range b.refused {
		record := &b.refused[i]
		call := [2]string{record.Repository, record.Text}
		switch at, listed := places[call]; {
		case time.Since(record.Time) > DenyAge:
		case listed:
			denies[at].Count++
		case len(denies) < maxDenies:
			places[call] = len(denies)
			denies = append(denies, Deny{
				ID: record.ID, Time: record.Time, Count: 1, Agent: display.Line(record.Agent), Repository: record.Repository,
				Blocks: append([]spool.Block{}, record.Blocks...), Text: display.Text(record.Text), Reason: display.Line(record.Reason),
			})
		}
	}
	return denies
}
