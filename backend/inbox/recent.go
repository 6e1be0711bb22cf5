package inbox

import (
	"slices"
	"time"

	"sayso/backend/history/spool"
	"sayso/backend/inbox/ipc"
	"sayso/backend/policy"
	"sayso/backend/text/display"
)

// What counts as recent.
const (
	DenyAge     = 24 * time.Hour
	DenyRecords = 200
	maxRecent   = 20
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
		case len(denies) < maxRecent:
			places[call] = len(denies)
			denies = append(denies, Deny{
				ID: record.ID, Time: record.Time, Count: 1, Agent: display.Line(record.Agent), Repository: record.Repository,
				Blocks: append([]spool.Block{}, record.Blocks...), Text: display.Text(record.Text), Reason: display.Line(record.Reason),
			})
		}
	}
	return denies
}

// addAnswered needs mu.
func (b *Inbox) addAnswered(e *entry, resolution ipc.Resolution) {
	reason := resolution.Reason
	if resolution.By == policy.ByChecker && resolution.Check != nil {
		reason = resolution.Check.Reason
	}
	answered := Answered{
		ID: e.ask.ID, Time: time.Now(), Agent: e.card.Agent, Text: maskedLine(e.card.Text), Decision: resolution.Decision,
		By: resolution.By, Supervisor: maskedLine(resolution.Supervisor), Reason: maskedLine(reason),
	}
	b.answered = slices.Insert(b.answered[:min(len(b.answered), maxRecent-1)], 0, answered)
	b.signal()
}
