package tui

import (
	"slices"

	"sayso/backend/inbox"
)

// selection names one ask in a group, or one recent call, or nothing. It holds
// no positions, so that it stays on its card while the list changes.
type selection struct {
	group, ask string
	recent     string
}

// rows lists the first ask of each group, and then the recent calls.
func rows(snapshot *inbox.Snapshot) []selection {
	var all []selection
	for _, group := range snapshot.Groups {
		all = append(all, selection{group: group.Key, ask: group.Asks[0].ID})
	}
	for _, r := range recents(snapshot) {
		all = append(all, selection{recent: r.id})
	}
	return all
}

// row is the selection's place among rows, or -1.
func (s selection) row(snapshot *inbox.Snapshot) int {
	return slices.IndexFunc(rows(snapshot), func(row selection) bool { return row.group == s.group && row.recent == s.recent })
}

// card returns the selected group and the place of the selected ask in it, or nil.
func (s selection) card(snapshot *inbox.Snapshot) (*inbox.Group, int) {
	row := s.row(snapshot)
	if row < 0 || row >= len(snapshot.Groups) {
		return nil, 0
	}
	group := &snapshot.Groups[row]
	return group, max(slices.IndexFunc(group.Asks, func(card inbox.Card) bool { return card.ID == s.ask }), 0)
}

// recentCall returns the selected recent call, or nil.
func (s selection) recentCall(snapshot *inbox.Snapshot) *recent {
	if row := s.row(snapshot) - len(snapshot.Groups); row >= 0 {
		return &recents(snapshot)[row]
	}
	return nil
}

// follow keeps the selection through a change, or moves it to the group that
// takes its place. It never lands on a recent call by itself.
func (s selection) follow(before, after *inbox.Snapshot) selection {
	if group, i := s.card(after); group != nil {
		return selection{group: s.group, ask: group.Asks[i].ID}
	}
	firstAsk := len(before.Groups) == 0 && len(after.Groups) > 0
	switch {
	case s.recentCall(after) != nil && !firstAsk:
		return s
	case len(after.Groups) == 0:
		return selection{}
	case s.group == "":
		return rows(after)[0]
	default:
		return rows(after)[min(max(s.row(before), 0), len(after.Groups)-1)]
	}
}

// step moves through the rows.
func (s selection) step(snapshot *inbox.Snapshot, by int) selection {
	all, from := rows(snapshot), s.row(snapshot)
	if to := from + by; to >= 0 && to < len(all) {
		return all[to]
	}
	return s
}

// turn moves through the asks of the group.
func (s selection) turn(snapshot *inbox.Snapshot, by int) selection {
	if group, i := s.card(snapshot); group != nil {
		s.ask = group.Asks[wrapAround(i+by, len(group.Asks))].ID
	}
	return s
}

func wrapAround(i, length int) int { return (i%length + length) % length }
