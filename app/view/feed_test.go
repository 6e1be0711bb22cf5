package view

import (
	"reflect"
	"testing"

	"sayso/backend/inbox"
)

func TestTheWindowGetsOnlyWhatChanged(t *testing.T) {
	var last Changes
	f := &feed{emit: func(event Event) { last, _ = event.(Changes) }}
	a, b, joined := inbox.Group{Key: "a", ID: "1"}, inbox.Group{Key: "b", ID: "2"}, inbox.Group{Key: "a", ID: "3"}
	var window inbox.Snapshot
	for i, step := range []struct {
		reloaded      bool
		waiting, sent []inbox.Group
	}{
		{false, []inbox.Group{a}, []inbox.Group{a}},
		{false, []inbox.Group{a, b}, []inbox.Group{b}},
		{false, []inbox.Group{joined, b}, []inbox.Group{joined}},
		{false, []inbox.Group{b}, nil},
		{true, []inbox.Group{b}, []inbox.Group{b}},
	} {
		f.fresh.Store(step.reloaded)
		f.send(&Inbox{inbox.Snapshot{Groups: step.waiting}}, nil)
		if window = last.Apply(window); !reflect.DeepEqual(last.Groups, step.sent) || !reflect.DeepEqual(window.Groups, step.waiting) {
			t.Errorf("step %d sent %v, and the window has %v", i, last.Groups, window.Groups)
		}
	}
}
