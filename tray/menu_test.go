package tray

import (
	"slices"
	"strconv"
	"testing"

	"sayso/backend/policy"
)

func stateWith(groups int) *State {
	s := &State{Mode: policy.ModeRules, Modes: policy.Modes, Waiting: groups, MoreGroups: max(groups-MaxGroups, 0)}
	for i := range groups - s.MoreGroups {
		s.Entries = append(s.Entries, Entry{ID: strconv.Itoa(i), Title: "make"})
	}
	return s
}

func TestEveryStateHasItsIcon(t *testing.T) {
	unprotected := stateWith(0)
	unprotected.Unprotected = "the mode is yolo"
	want := map[*State]string{stateWith(0): "idle", unprotected: "unprotected", stateWith(500): "many"}
	for count := 1; count <= maxCount; count++ {
		want[stateWith(count)] = strconv.Itoa(count)
	}
	for state, name := range want {
		icon, _ := state.summary()
		if _, err := icons.ReadFile("icons/" + icon + ".png"); icon != name || err != nil {
			t.Errorf("got the icon %q (%v), want %q", icon, err, name)
		}
	}
}

func TestALongInboxIsCut(t *testing.T) {
	items := stateWith(500).menu(Actions{})
	if !slices.ContainsFunc(items, func(i item) bool { return i.label == "492 more in the inbox" }) || len(items) > 2*MaxGroups {
		t.Errorf("the menu has %d items", len(items))
	}
}

func TestAnAskThatReadsTheSameGetsANewMenu(t *testing.T) {
	before, after := stateWith(1), stateWith(1)
	if !sameItems(before.menu(Actions{}), after.menu(Actions{})) {
		t.Error("the same state would close an open menu")
	}
	after.Entries[0].ID = "another"
	if sameItems(before.menu(Actions{}), after.menu(Actions{})) {
		t.Error("the old menu would answer an ask that has gone")
	}
}
