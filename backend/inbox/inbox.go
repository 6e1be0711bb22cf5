package inbox

import (
	"cmp"
	"errors"
	"slices"
	"sync"
	"time"

	"sayso/backend/history/spool"
	"sayso/backend/inbox/ipc"
	"sayso/backend/internal/process"
	"sayso/backend/policy"
	"sayso/backend/store"
	"sayso/backend/text/display"
)

// Inbox is the asks of one home. Its methods can be called concurrently.
type Inbox struct {
	home store.Home
	// answering lets one answer at a time judge and save, without holding mu.
	answering sync.Mutex

	mu      sync.Mutex
	entries map[string]*entry
	groups  map[string]*group
	// clock orders the asks as they are shown. It starts from the time, so that a
	// group's ID from an earlier daemon names none of this one's asks.
	clock    int64
	refused  []spool.Record
	lifts    lifts
	answered []Answered
	notices  map[string]string
	windows  int
	changed  chan struct{}
}

// entry is an ask in the inbox. Its card and the fields after it are guarded by the inbox's mu.
type entry struct {
	ask *ipc.Ask
	// agent is the zero ID where none is known.
	agent process.ID
	ended chan ipc.Resolution

	card Card
	// needs are those of the ask, with their limits as they were last judged.
	needs []policy.Need
	check *spool.Check
	// group is nil, and shown zero, until the person can see the ask.
	group *group
	shown int64
}

// New returns an empty inbox.
func New(home store.Home) *Inbox {
	return &Inbox{home: home, entries: map[string]*entry{}, groups: map[string]*group{}, notices: map[string]string{}, changed: make(chan struct{})}
}

// Add takes in an ask, which nobody sees before Show. The channel gets its one resolution.
func (b *Inbox) Add(ask *ipc.Ask, agent process.ID) (<-chan ipc.Resolution, error) {
	if ask.ID == "" || len(ask.Needs) == 0 || slices.ContainsFunc(ask.Needs, func(need policy.Need) bool { return len(need.Scopes) == 0 }) {
		return nil, errors.New("the ask is incomplete")
	}
	e := &entry{ask: ask, agent: agent, ended: make(chan ipc.Resolution, 1), card: newCard(ask), needs: ask.Needs}
	b.mu.Lock()
	_, taken := b.entries[ask.ID]
	if !taken {
		b.entries[ask.ID] = e
	}
	b.mu.Unlock()
	if taken {
		return nil, errors.New("an ask with this id is waiting already")
	}
	// An answer may have been saved since the hook looked.
	if !ask.Insists {
		b.settle([]*entry{e})
	}
	return e.ended, nil
}

// Show puts an ask before the person. Check is nil where the checker had no say.
// Where supervisedUntil is set, the ask waits for a supervisor until Escalate.
func (b *Inbox) Show(id string, check *spool.Check, supervisedUntil time.Time) {
	found := b.pick(func(e *entry) bool { return e.ask.ID == id })
	if len(found) == 0 {
		return
	}
	e := found[0]
	judges := engines{}
	bounds, details := judges.bounds(e.ask), judges.details(e.ask)
	b.update(func() {
		if b.entries[id] != e || e.group != nil {
			return
		}
		e.check, e.card.SupervisedUntil, e.card.Details = check, supervisedUntil, details
		if check != nil {
			e.note("The checker passed it on: " + check.Reason)
		}
		b.clock = max(b.clock+1, time.Now().UnixMilli())
		e.shown = b.clock
		key := policy.GroupKey(e.ask.Repository, e.ask.Needs)
		if b.groups[key] == nil {
			b.groups[key] = &group{key: key, opened: e.shown}
		}
		e.group = b.groups[key]
		e.group.entries, e.group.bounds, e.group.view = append(e.group.entries, e), bounds, nil
	})
}

// Escalate passes an ask from its supervisor to the person, with a note that may
// be empty. It reports whether the ask was waiting for a supervisor.
func (b *Inbox) Escalate(id, note string) (escalated bool) {
	b.update(func() {
		e := b.entries[id]
		if escalated = e != nil && e.isSupervised(); escalated {
			e.card.SupervisedUntil, e.group.view = time.Time{}, nil
			e.note(note)
		}
	})
	return escalated
}

// Supervised is an ask of a supervisor's worker. Once it has gone to the person, its card has no SupervisedUntil.
type Supervised struct {
	*ipc.Ask
	Card Card
}

// Supervised returns the asks of one supervisor's workers, the oldest first.
func (b *Inbox) Supervised(supervisor string) []Supervised {
	b.mu.Lock()
	defer b.mu.Unlock()
	var asks []Supervised
	for _, e := range b.entries {
		if e.group != nil && e.ask.Env.Launch.Supervisor == supervisor {
			asks = append(asks, Supervised{e.ask, e.card})
		}
	}
	slices.SortFunc(asks, func(x, y Supervised) int { return cmp.Compare(b.entries[x.ID].shown, b.entries[y.ID].shown) })
	return asks
}

// Resolve ends an ask, and reports whether it was still waiting. It saves
// nothing. The hook checks an allow against the current rules.
func (b *Inbox) Resolve(id string, resolution ipc.Resolution) bool {
	b.mu.Lock()
	defer b.mu.Unlock()
	e := b.entries[id]
	if e == nil {
		return false
	}
	delete(b.entries, id)
	resolution.Check = cmp.Or(resolution.Check, e.check)
	e.ended <- resolution
	if resolution.By == policy.ByChecker || resolution.By == policy.BySupervisor {
		b.addAnswered(e, resolution)
	}
	if g := e.group; g != nil {
		g.entries, g.view = slices.DeleteFunc(g.entries, func(other *entry) bool { return other == e }), nil
		if len(g.entries) == 0 {
			delete(b.groups, g.key)
		}
		b.signal()
	}
	return true
}

// Withdraw ends an ask that nobody waits for any more.
func (b *Inbox) Withdraw(id string) bool {
	return b.Resolve(id, ipc.Resolution{Decision: policy.Deny, By: spool.ByWithdrawn})
}

// WithdrawTurn ends the asks of a session. Where the agent names none, its process stands in.
func (b *Inbox) WithdrawTurn(turn ipc.Turn, agent process.ID) {
	for _, e := range b.pick(func(e *entry) bool {
		inSession := e.ask.Call.Agent == turn.Agent && e.ask.Call.Session == turn.Session && (turn.Session != "" || e.agent == agent)
		return inSession && (!turn.SubagentsGoOn || e.ask.Origin.Subagent == "")
	}) {
		b.Withdraw(e.ask.ID)
	}
}

// WithdrawOrphans ends the asks whose agent has gone, and reports whether any asks are left.
func (b *Inbox) WithdrawOrphans() bool {
	return len(b.withLiveAgents(b.pick(func(*entry) bool { return true }))) > 0
}

// withLiveAgents withdraws the entries whose agent has gone, and returns the others.
func (b *Inbox) withLiveAgents(entries []*entry) []*entry {
	alive := map[process.ID]bool{{}: true}
	return slices.DeleteFunc(entries, func(e *entry) bool {
		if _, known := alive[e.agent]; !known {
			alive[e.agent] = e.agent.Alive()
		}
		if !alive[e.agent] {
			b.Withdraw(e.ask.ID)
		}
		return !alive[e.agent]
	})
}

// Notify shows the person a notice, in place of the earlier one on its topic. An empty text ends it.
func (b *Inbox) Notify(topic, text string) {
	b.mu.Lock()
	defer b.mu.Unlock()
	if text = display.Text(text); b.notices[topic] != text {
		b.notices[topic] = text
		b.signal()
	}
}

// OpenWindow notes that the desktop app is watching, until the returned function is called.
func (b *Inbox) OpenWindow() (closeWindow func()) {
	b.update(func() { b.windows++ })
	return func() { b.update(func() { b.windows-- }) }
}

// Changed returns a channel that closes at the next change. Take it before reading.
func (b *Inbox) Changed() <-chan struct{} {
	b.mu.Lock()
	defer b.mu.Unlock()
	return b.changed
}

func (b *Inbox) update(change func()) {
	b.mu.Lock()
	defer b.mu.Unlock()
	change()
	b.signal()
}

// signal needs mu.
func (b *Inbox) signal() {
	close(b.changed)
	b.changed = make(chan struct{})
}

// pick returns the entries that are wanted, in the order in which they were shown. Wanted runs under mu.
func (b *Inbox) pick(wanted func(*entry) bool) []*entry {
	b.mu.Lock()
	defer b.mu.Unlock()
	var picked []*entry
	for _, e := range b.entries {
		if wanted(e) {
			picked = append(picked, e)
		}
	}
	slices.SortFunc(picked, func(x, y *entry) int { return cmp.Compare(x.shown, y.shown) })
	return picked
}

func (e *entry) isSupervised() bool { return !e.card.SupervisedUntil.IsZero() }

func (e *entry) note(text string) {
	if text != "" {
		// Earlier views share the old array.
		e.card.Notes = append(slices.Clip(e.card.Notes), line(text))
	}
}
