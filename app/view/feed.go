package view

import (
	"reflect"
	"sync/atomic"

	"sayso/backend/inbox"
)

// Event is news for the window.
type Event interface{ EventName() string }

// Changes is the inbox with only the groups that the window does not have yet.
type Changes struct{ inbox.Update }

// Reveal sends the window to the inbox.
type Reveal struct {
	// Key is the group whose card opens, or empty.
	Key string `json:"key"`
	// Mend is the agent whose hook the person wants mended, or empty.
	Mend string `json:"mend"`
	// Message says how a click in the tray or on a notification went, where that needs saying.
	Message string `json:"message"`
	Failed  bool   `json:"failed"`
}

// Progress says how far a long call has come.
type Progress struct {
	Done  int64 `json:"done"`
	Total int64 `json:"total"`
}

func (Changes) EventName() string  { return "inbox" }
func (Status) EventName() string   { return "status" }
func (Reveal) EventName() string   { return "reveal" }
func (Progress) EventName() string { return "progress" }

// feed sends the window what is new, so that one more ask costs the same however many wait.
type feed struct {
	emit func(Event)
	// fresh is set while the page has nothing.
	fresh atomic.Bool

	// The rest is what was sent last, and belongs to the goroutine that calls send.
	inbox  *Inbox
	status *Status
	groups map[string]*inbox.Group
}

func (f *feed) send(waiting *Inbox, status *Status) {
	if f.fresh.Swap(false) {
		f.inbox, f.status, f.groups = nil, nil, nil
	}
	if status != f.status {
		f.emit(status)
	}
	if waiting != f.inbox {
		f.emit(f.changes(waiting))
	}
	f.inbox, f.status = waiting, status
}

func (f *feed) changes(waiting *Inbox) Changes {
	changes := Changes{inbox.Update{Snapshot: waiting.Snapshot}}
	changes.Groups = nil
	groups := make(map[string]*inbox.Group, len(waiting.Groups))
	for i := range waiting.Groups {
		group := &waiting.Groups[i]
		groups[group.Key] = group
		changes.Keys = append(changes.Keys, group.Key)
		if !reflect.DeepEqual(group, f.groups[group.Key]) {
			changes.Groups = append(changes.Groups, *group)
		}
	}
	f.groups = groups
	return changes
}
