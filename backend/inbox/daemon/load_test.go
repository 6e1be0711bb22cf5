package daemon_test

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"hash/crc32"
	"maps"
	"math/rand/v2"
	"slices"
	"strings"
	"sync"
	"sync/atomic"
	"testing"
	"time"

	"sayso/backend/history"
	"sayso/backend/history/spool"
	"sayso/backend/inbox"
	"sayso/backend/policy"
	"sayso/test/testkit"
)

// verdictFor is the answer that the ask about a URL must get, and no other.
func verdictFor(url string) policy.Decision {
	if strings.Contains(url, "//allowed.") || !strings.Contains(url, "//denied.") && crc32.ChecksumIEEE([]byte(url))%2 == 0 {
		return policy.Allow
	}
	return policy.Deny
}

func answerFor(card inbox.Card, lifetime policy.Lifetime) inbox.Answer {
	return inbox.Answer{IDs: []string{card.ID}, Decision: verdictFor(card.Text), Lifetime: lifetime, Reason: "<" + card.Text + ">"}
}

func checkReply(t *testing.T, url string, call *testkit.Pending) {
	<-call.Done()
	reply := call.Wait()
	if want := verdictFor(url); reply.Decision != want || want == policy.Deny && !strings.Contains(reply.Reason, url) {
		t.Errorf("%s got %+v", url, reply)
	}
}

func checkHistory(t *testing.T, m *testkit.Machine, calls int) {
	t.Helper()
	seen := map[string]bool{}
	testkit.Check(t, m.Client.History().Each(history.Query{}, func(r *history.Record) error {
		if seen[r.Text] || r.Decision != verdictFor(r.Text) {
			t.Errorf("the history has %+v", r)
		}
		seen[r.Text] = true
		return nil
	}))
	if notices := m.Client.History().Notices(); len(seen) != calls || len(notices) > 0 {
		t.Errorf("the history has %d of %d calls: %q", len(seen), calls, notices)
	}
}

func TestUnderLoadEveryAnswerReachesItsHookOnce(t *testing.T) {
	m, _ := asking(t)
	m.SetRules("standard", fetchRule("allowed.example", policy.Allow), fetchRule("denied.example", policy.Deny))
	agents := make([]*testkit.Agent, loadAgents)
	for i := range agents {
		agents[i] = m.Agent(fmt.Sprint("s", i))
	}
	start, held := time.Now(), map[string]*testkit.Pending{}
	for i := range loadHeld {
		url := fmt.Sprintf("https://held%d.example/%d", i%20, i)
		held[url] = agents[i%loadAgents].Fetch(url)
	}
	waiting := m.WaitForAsks(loadHeld)

	// While those wait, one call in twenty asks and is answered.
	ctx, stopAnswering := context.WithCancel(t.Context())
	var answering, working sync.WaitGroup
	answering.Go(func() {
		answered := map[string]bool{}
		for snapshot := range m.Client.Watch(ctx, inbox.Watch{}) {
			for _, group := range snapshot.Groups {
				for _, card := range group.Asks {
					if held[card.Text] == nil && !answered[card.ID] {
						answered[card.ID] = true
						if _, err := m.Client.Answer(t.Context(), answerFor(card, policy.Once)); err != nil {
							t.Error(err)
						}
					}
				}
			}
		}
	})
	var made atomic.Int64
	for _, agent := range agents {
		working.Go(func() {
			for n := made.Add(1); n <= loadCalls-loadHeld; n = made.Add(1) {
				host := map[int64]string{0: "asks", 1: "denied"}[n%20]
				url := fmt.Sprintf("https://%s.example/%d", cmp.Or(host, "allowed"), n)
				checkReply(t, url, agent.Fetch(url))
			}
		})
	}
	working.Wait()
	stopAnswering()
	answering.Wait()

	// Two people answer each of the held asks at the same moment.
	m.WaitForAsks(loadHeld)
	var taken atomic.Int64
	for range 2 {
		working.Go(func() {
			for _, group := range waiting.Groups {
				for _, card := range group.Asks {
					result, _ := m.Client.Answer(t.Context(), answerFor(card, policy.Once))
					taken.Add(int64(len(result.Answered)))
				}
			}
		})
	}
	if working.Wait(); taken.Load() != loadHeld {
		t.Fatalf("%d answers were taken for %d asks", taken.Load(), loadHeld)
	}
	for url, call := range held {
		checkReply(t, url, call)
	}
	checkHistory(t, m, loadCalls)
	t.Logf("%d agents made %d calls with %d asks held, in %s", loadAgents, loadCalls, loadHeld, time.Since(start).Round(time.Second))
}

func TestKillsLoseNothingAndAllowNothing(t *testing.T) {
	const perRound = 6
	m, daemon := asking(t)
	agent, answering, writing, starting := m.Agent("s1"), newKiller(1), newKiller(2), newKiller(3)
	patient := agent.Fetch("https://denied.example/")
	calls, savedIDs, addedHosts := 1, []string{}, []string{}
	for round := range kills {
		pending := map[string]*testkit.Pending{}
		for i := range perRound {
			url := fmt.Sprintf("https://r%d-%d.example/", round, i)
			pending[url] = agent.Fetch(url)
		}
		calls += perRound
		answerAll := func(snapshot inbox.Snapshot) {
			for _, group := range snapshot.Groups {
				if card := group.Asks[0]; pending[card.Text] != nil {
					// What a killed daemon did with an answer is not known. What it reports as saved must stay.
					result, _ := m.Client.Answer(t.Context(), answerFor(card, policy.Forever))
					for _, saved := range result.Saved {
						savedIDs = append(savedIDs, saved.ID)
					}
				}
			}
		}
		snapshot := m.WaitForAsks(perRound + 1)
		host := fmt.Sprintf("rule%d.example", round)
		writer := m.Command("sayso", "permissions", "deny", "fetch", host)
		testkit.Check(t, writer.Start())
		answering.kill(daemon.Kill)
		writing.kill(func() { writer.Process.Kill() })
		savedBefore := len(savedIDs)
		answerAll(snapshot)
		answering.done.Wait()
		writing.done.Wait()
		answering.adjust(len(savedIDs)-savedBefore == perRound)
		wrote := writer.Wait() == nil
		if writing.adjust(wrote); wrote {
			addedHosts = append(addedHosts, host)
		}
		// The next daemon is killed as it starts: while it takes the asks back, and folds the history.
		starting.kill(m.SpawnDaemon().Kill)
		starting.done.Wait()
		starting.adjust(spool.IsEmpty(m.Home))
		daemon = m.StartDaemon()
		m.WaitFor("the hooks to end", func(snapshot inbox.Snapshot) bool {
			answerAll(snapshot)
			return !slices.ContainsFunc(slices.Collect(maps.Values(pending)), isRunning)
		})
		for url, call := range pending {
			checkReply(t, url, call)
		}
	}

	m.Answer(answerFor(onlyGroup(m).Asks[0], policy.Once))
	checkReply(t, "https://denied.example/", patient)
	checkHistory(t, m, calls)
	saved, savedErr := m.Home.Saved()
	permissions, permissionsErr := m.Home.Permissions()
	testkit.Check(t, errors.Join(savedErr, permissionsErr))
	for _, id := range savedIDs {
		if !slices.ContainsFunc(saved, func(s policy.Saved) bool { return s.ID == id }) {
			t.Errorf("the saved action %s is lost", id)
		}
	}
	for _, host := range addedHosts {
		if !slices.ContainsFunc(permissions.Rules, func(r policy.Rule) bool { return r.Match == host }) {
			t.Errorf("the rule for %s is lost", host)
		}
	}
	if len(saved) != calls-1 {
		t.Errorf("%d answers left %d saved actions", calls-1, len(saved))
	}
	t.Logf("%d asks; of %d kills each, %d cut answering short, %d the daemon's start, and %d a writer of rules", calls, kills, answering.early, starting.early, writing.early)
}

// killer kills at random moments, within a span that follows the speed of the machine.
type killer struct {
	random *rand.Rand
	span   time.Duration
	early  int
	done   sync.WaitGroup
}

func newKiller(seed uint64) *killer {
	return &killer{random: rand.New(rand.NewPCG(seed, seed)), span: 30 * time.Millisecond}
}

func (k *killer) kill(kill func()) {
	delay := time.Duration(k.random.Int64N(int64(k.span)))
	k.done.Go(func() {
		time.Sleep(delay)
		kill()
	})
}

func (k *killer) adjust(finished bool) {
	if finished {
		k.span -= k.span / 4
	} else {
		k.span, k.early = min(k.span+k.span/8, time.Second/4), k.early+1
	}
}

func isRunning(call *testkit.Pending) bool {
	select {
	case <-call.Done():
		return false
	default:
		return true
	}
}
