package inbox

import (
	"encoding/json"
	"fmt"
	"slices"
	"strings"
	"testing"
	"time"

	"sayso/backend/action"
	"sayso/backend/engine"
	"sayso/backend/history/spool"
	"sayso/backend/inbox/ipc"
	"sayso/backend/internal/process"
	"sayso/backend/internal/tmux"
	"sayso/backend/policy"
	"sayso/backend/store"
)

// show puts in an ask whose every text is the same.
func show(t *testing.T, b *Inbox, id, text string) {
	t.Helper()
	need := policy.Need{Kind: policy.KindBash, What: text, Reason: text, General: policy.ScopeCommand, Start: policy.ScopeCommand, Rules: []string{text}}
	need.Scopes = []policy.Scope{{Name: policy.ScopeExact, Key: id}, {Name: policy.ScopeCommand, Key: text, Label: text}}
	requests := []action.Request{{Op: action.OpEdit, Target: text, Old: text, Detail: text}}
	ask := &ipc.Ask{
		ID: id, Env: engine.Env{Home: b.home, Launch: engine.Launch{Profile: text}}, Needs: []policy.Need{need},
		Call:       action.Call{Agent: text, Session: text, Tool: text, Dir: "/" + text, Requests: requests},
		Origin:     ipc.Origin{Worktree: "/" + text, Subagent: text, Pane: tmux.Pane{ID: "%1", Socket: "/" + text}},
		Repository: text, Branch: text, Reason: text, Consequences: []string{text},
	}
	if _, err := b.Add(ask, process.ID{}); err != nil {
		t.Fatal(err)
	}
	b.Show(id, &spool.Check{Reason: text}, time.Time{})
}

func TestNoTextOfASnapshotCanSteerADisplay(t *testing.T) {
	const text = "a\x1b[2J\u202eb"
	b := New(store.Home(t.TempDir()))
	show(t, b, "1", text)
	show(t, b, "2", text)
	b.Resolve("2", ipc.Resolution{Decision: policy.Deny, By: policy.BySupervisor, Supervisor: text, Reason: text})
	b.AddDenies([]spool.Record{{Time: time.Now(), Agent: text, Text: text, Reason: text}})
	b.Notify("topic", text)
	update := b.Feed().Next()
	encoded, _ := json.Marshal(update)
	if strings.Contains(string(encoded), `\u001b`) || strings.ContainsRune(string(encoded), '\u202e') || len(update.Groups)+len(update.Answered)+len(update.Denies) != 3 {
		t.Errorf("%s", encoded)
	}
}

func TestATitleIsMaskedAndACardIsNot(t *testing.T) {
	b := New(store.Home(t.TempDir()))
	show(t, b, "1", "login --password hunter2")
	if group := b.Feed().Next().Groups[0]; strings.Contains(group.Title, "hunter2") || group.Asks[0].Text != "login --password hunter2" {
		t.Errorf("%+v", group)
	}
}

func TestAnUpdateHoldsOnlyTheGroupsThatChanged(t *testing.T) {
	b := New(store.Home(t.TempDir()))
	feed, snapshot := b.Feed(), Snapshot{}
	for i, text := range []string{"a", "b", "c", "b"} {
		show(t, b, fmt.Sprint(i), text)
		update := feed.Next()
		if snapshot = update.Apply(snapshot); len(update.Groups) != 1 {
			t.Errorf("update %d has %d groups", i, len(update.Groups))
		}
	}
	b.Withdraw("0")
	update := feed.Next()
	if snapshot = update.Apply(snapshot); len(update.Groups) != 0 || snapshot.Waiting() != 3 || snapshot.Groups[0].Title != "b" {
		t.Errorf("%+v", snapshot)
	}
}

func TestSegmentsMarkWhatAsks(t *testing.T) {
	got := Segments("make && git push\x1b", []action.Span{{Start: 8, End: 11}, {Start: 10, End: 16}, {Start: 90, End: 99}})
	if want := []Segment{{"make && ", false}, {"git push", true}, {"‹U+001B›", false}}; !slices.Equal(got, want) {
		t.Errorf("got %+v", got)
	}
	if got := Segments("make", nil); !slices.Equal(got, []Segment{{"make", true}}) {
		t.Errorf("with no span: %+v", got)
	}
}
