package inbox

import (
	"cmp"
	"maps"
	"slices"
)

// Watch is the request for a stream of Updates.
type Watch struct {
	// Window is set by the desktop app.
	Window bool `json:"window,omitempty"`
}

// Update is a Snapshot whose Groups are only those that changed since the last one.
type Update struct {
	Snapshot
	// Keys lists all the groups.
	Keys []string `json:"keys"`
}

// Feed makes the Updates for one watcher.
type Feed struct {
	inbox *Inbox
	sent  map[string]*Group
}

// Feed starts with an Update that holds everything.
func (b *Inbox) Feed() *Feed { return &Feed{inbox: b} }

// Next returns what changed since the last call.
func (f *Feed) Next() Update {
	b := f.inbox
	b.mu.Lock()
	defer b.mu.Unlock()
	update := Update{Snapshot: Snapshot{Connected: true, Window: b.windows > 0, Denies: listDenies(b.refused, b.lifts), Answered: append([]Answered{}, b.answered...), Notices: []string{}}}
	for _, topic := range slices.Sorted(maps.Keys(b.notices)) {
		if b.notices[topic] != "" {
			update.Notices = append(update.Notices, b.notices[topic])
		}
	}
	sent := make(map[string]*Group, len(b.groups))
	for _, g := range slices.SortedFunc(maps.Values(b.groups), func(x, y *group) int { return cmp.Compare(x.opened, y.opened) }) {
		update.Keys = append(update.Keys, g.key)
		if sent[g.key] = g.present(); sent[g.key] != f.sent[g.key] {
			update.Groups = append(update.Groups, *sent[g.key])
		}
	}
	f.sent = sent
	return update
}

// ForAgent leaves what an agent may see: the asks and denies of its own
// repositories, without the diffs and details, which show what files hold and what others were asked.
func (u *Update) ForAgent(repositories []string) {
	u.Answered = []Answered{}
	u.Denies = slices.DeleteFunc(u.Denies, func(deny Deny) bool { return !slices.Contains(repositories, deny.Repository) })
	u.Groups = slices.DeleteFunc(u.Groups, func(g Group) bool { return !slices.Contains(repositories, g.Repository) })
	for g := range u.Groups {
		asks := slices.Clone(u.Groups[g].Asks)
		for a := range asks {
			asks[a].Diff, asks[a].Details = "", Details{}
		}
		u.Groups[g].Asks = asks
	}
}

// Apply returns the snapshot that follows an earlier one.
func (u *Update) Apply(earlier Snapshot) Snapshot {
	known := make(map[string]Group, len(u.Keys))
	for _, g := range slices.Concat(earlier.Groups, u.Groups) {
		known[g.Key] = g
	}
	next := u.Snapshot
	next.Groups = make([]Group, 0, len(u.Keys))
	for _, key := range u.Keys {
		if g, visible := known[key]; visible {
			next.Groups = append(next.Groups, g)
		}
	}
	return next
}
