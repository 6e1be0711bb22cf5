package inbox

import (
	"cmp"
	"slices"
	"time"

	"sayso/backend/history/spool"
	"sayso/backend/inbox/ipc"
	"sayso/backend/policy"
	"sayso/backend/store"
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
	// Any call may have used up a pass.
	if len(records) > 0 || b.hasPass() {
		b.readLifts()
	}
}

// lifts is what may have lifted the denies that are listed, as it was last read.
type lifts struct {
	rules []policy.Rule
	saved []policy.Saved
}

func liftsOf(home store.Home) lifts {
	// The hook names a file that cannot be read.
	permissions, _ := home.Permissions()
	saved, _ := home.Saved()
	return lifts{permissions.AllRules(), saved}
}

func (b *Inbox) readLifts() {
	read := liftsOf(b.home)
	b.update(func() { b.lifts = read })
}

func (b *Inbox) hasPass() bool {
	b.mu.Lock()
	defer b.mu.Unlock()
	return slices.ContainsFunc(b.lifts.saved, func(s policy.Saved) bool { return s.IsPass() && !s.Expired(time.Now()) })
}

// Denies presents refused calls, which come the newest first, as the inbox of a home would.
func Denies(home store.Home, refused []spool.Record) []Deny {
	return listDenies(refused, liftsOf(home))
}

// listDenies lists a repeated call once.
func listDenies(refused []spool.Record, lifted lifts) []Deny {
	denies := []Deny{}
	places := map[[2]string]int{}
	for i := range refused {
		record := &refused[i]
		call := [2]string{record.Repository, record.Text}
		if len(record.Blocks) > 0 {
			// The same words in another folder or on another branch are another call, with other ways forward.
			call[1] = cmp.Or(record.Blocks[0].Call, record.Text)
		}
		switch at, listed := places[call]; {
		case time.Since(record.Time) > DenyAge:
		case listed:
			denies[at].Count++
		case len(denies) < maxRecent:
			places[call] = len(denies)
			denies = append(denies, Deny{
				ID: record.ID, Time: record.Time, Count: 1, Agent: display.Line(record.Agent), Repository: record.Repository,
				Blocks: append([]policy.Block{}, record.Blocks...), Text: display.Text(record.Text), Reason: display.Line(record.Reason),
				ForcedGit: policy.OnlyForcedGit(record.Blocks), Changed: policy.Lifted(record.Blocks, lifted.rules, lifted.saved, time.Now()),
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
