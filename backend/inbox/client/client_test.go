package client_test

import (
	"context"
	"strings"
	"testing"
	"time"

	"sayso/backend/inbox"
	"sayso/backend/inbox/client"
	"sayso/backend/policy"
	"sayso/test/testkit"
)

type watcher struct {
	*client.Client
	t         *testing.T
	snapshots <-chan inbox.Snapshot
	stop      func()
}

func watch(t *testing.T, m *testkit.Machine, options inbox.Watch) *watcher {
	ctx, cancel := context.WithCancel(t.Context())
	w := &watcher{Client: client.New(m.Home), t: t}
	w.snapshots = w.Watch(ctx, options)
	w.stop = func() {
		cancel()
		for range w.snapshots {
			continue
		}
	}
	t.Cleanup(w.stop)
	return w
}

func (w *watcher) until(holds func(inbox.Snapshot) bool) inbox.Snapshot {
	w.t.Helper()
	for limit := time.After(testkit.Patience); ; {
		select {
		case snapshot := <-w.snapshots:
			if holds(snapshot) {
				return snapshot
			}
		case <-limit:
			w.t.Fatal("no such snapshot came")
		}
	}
}

func TestAClientTakesOverWithEveryAsk(t *testing.T) {
	m := testkit.New(t)
	m.SetRules("standard")
	first := watch(t, m, inbox.Watch{})
	first.until(func(s inbox.Snapshot) bool { return s.Hosting && !s.Window })
	second := watch(t, m, inbox.Watch{Window: true})
	first.until(func(s inbox.Snapshot) bool { return s.Window })
	agent := m.Agent("s1")
	calls := map[string]*testkit.Pending{}
	var before inbox.Snapshot
	for _, url := range []string{"https://example.com/", "https://example.org/"} {
		calls[url] = agent.Fetch(url)
		before = second.until(func(s inbox.Snapshot) bool { return s.Waiting() == len(calls) && !s.Hosting })
	}
	first.stop()
	second.until(func(s inbox.Snapshot) bool { return s.Hosting && s.Waiting() == len(calls) })
	for _, group := range before.Groups {
		_, err := second.Answer(t.Context(), inbox.Answer{IDs: []string{group.Asks[0].ID}, Decision: policy.Allow})
		testkit.Check(t, err)
		calls[group.Asks[0].Text].Expect(policy.Allow)
	}
	second.until(func(s inbox.Snapshot) bool { return len(s.Groups) == 0 && s.Groups != nil })
}

func TestASecondDaemonStandsBy(t *testing.T) {
	m := testkit.New(t)
	m.SetRules("standard")
	first, second := m.StartDaemon(), m.SpawnDaemon()
	says := func(text string) {
		testkit.Eventually(t, text, func() bool { return strings.Contains(second.Output(), text) })
	}
	says("takes over")
	first.Kill()
	says("The daemon is running")
	m.Agent("s1").Fetch("https://example.com/")
	says("claude asks: fetching from example.com")
}

func TestADaemonThatCannotStartIsANotice(t *testing.T) {
	m := testkit.New(t)
	m.Write(m.Home.Path("run"), "a file in the folder's place")
	snapshot := watch(t, m, inbox.Watch{}).until(func(s inbox.Snapshot) bool { return s.Failed })
	if snapshot.Connected || !strings.Contains(snapshot.Notices[0], m.Home.Path("run")) {
		t.Errorf("%+v", snapshot)
	}
}
