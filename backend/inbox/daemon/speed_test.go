package daemon_test

import (
	"context"
	"fmt"
	"testing"
	"time"

	"sayso/backend/inbox"
	"sayso/backend/policy"
	"sayso/test/testkit"
)

// holdMany returns once count asks wait, in a number of groups.
func holdMany(m *testkit.Machine, count, groups int) []*testkit.Pending {
	agent, calls := m.Agent("many"), make([]*testkit.Pending, count)
	for i := range calls {
		calls[i] = agent.Fetch(fmt.Sprintf("https://host%d.example/%d", i%groups, i))
	}
	m.WaitForAsks(count)
	return calls
}

// BenchmarkAsk times an ask from the hook's start to a watching client, and from the answer to the hook's exit.
func BenchmarkAsk(b *testing.B) {
	for _, load := range []struct{ asks, groups int }{{0, 0}, {500, 500}, {500, 1}} {
		b.Run(fmt.Sprintf("%d waiting in %d groups", load.asks, load.groups), func(b *testing.B) {
			m, _ := asking(b)
			holdMany(m, load.asks, load.groups)
			ctx, cancel := context.WithCancel(b.Context())
			defer cancel()
			agent, snapshots := m.Agent("timed"), m.Client.Watch(ctx, inbox.Watch{})
			waitFor := func(count int) (s inbox.Snapshot) {
				for s = <-snapshots; s.Waiting() != count; s = <-snapshots {
					continue
				}
				return s
			}
			var shown, resumed time.Duration
			for b.Loop() {
				waitFor(load.asks)
				time.Sleep(50 * time.Millisecond) // Asks that come in a burst are shown together.
				start := time.Now()
				call := agent.Fetch("https://host0.example/timed")
				var id string
				for _, group := range waitFor(load.asks + 1).Groups {
					if card := group.Asks[len(group.Asks)-1]; card.Session == agent.Session {
						id = card.ID
					}
				}
				shown, start = shown+time.Since(start), time.Now()
				m.Answer(allow(policy.Once, id))
				call.Expect(policy.Allow)
				resumed += time.Since(start)
			}
			b.ReportMetric(shown.Seconds()*1000/float64(b.N), "ms-to-show")
			b.ReportMetric(resumed.Seconds()*1000/float64(b.N), "ms-to-resume")
			b.ReportMetric(0, "ns/op")
		})
	}
}
