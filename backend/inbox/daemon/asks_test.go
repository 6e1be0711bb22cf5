package daemon_test

import (
	"errors"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"sayso/backend/history"
	"sayso/backend/history/spool"
	"sayso/backend/inbox"
	"sayso/backend/inbox/client"
	"sayso/backend/policy"
	"sayso/test/testkit"
)

// asking returns a machine with a daemon, on which every fetch and write asks.
func asking(t testing.TB) (*testkit.Machine, *testkit.Daemon) {
	m := testkit.New(t)
	m.SetRules("standard")
	return m, m.StartDaemon()
}

func allow(lifetime policy.Lifetime, ids ...string) inbox.Answer {
	return inbox.Answer{IDs: ids, Decision: policy.Allow, Lifetime: lifetime}
}

func deny(words string, ids ...string) inbox.Answer {
	return inbox.Answer{IDs: ids, Decision: policy.Deny, Reason: words}
}

func onlyGroup(m *testkit.Machine) inbox.Group { return m.WaitForAsks(1).Groups[0] }

func fetchRule(host string, decision policy.Decision) policy.Rule {
	return policy.Rule{ID: decision.String() + "-" + host, Kind: policy.KindFetch, MatchType: policy.Prefix, Match: host, Decision: decision}
}

func latest(t *testing.T, m *testkit.Machine) history.Record {
	t.Helper()
	page, err := m.Client.History().Find(history.Query{Limit: 1})
	if err != nil || len(page.Records) == 0 {
		t.Fatalf("the history is empty: %v", err)
	}
	return page.Records[0]
}

func expectError(t *testing.T, m *testkit.Machine, answer inbox.Answer, want string) {
	t.Helper()
	if _, err := m.Client.Answer(t.Context(), answer); err == nil || !strings.Contains(err.Error(), want) {
		t.Errorf("%+v gave %v, and not %q", answer, err, want)
	}
}

func TestAnAnswerReachesItsHookAndTheHistory(t *testing.T) {
	m, _ := asking(t)
	agent := m.Agent("s1")
	call := agent.Fetch("https://example.com/a?token=hunter2")
	group := onlyGroup(m)
	if card := group.Asks[0]; card.Agent != "claude" || card.Branch != "main" || card.Repository != m.Repo || !strings.Contains(card.Text, "hunter2") || group.Title != "fetching from example.com" {
		t.Errorf("%+v", group)
	}
	m.Answer(allow(policy.Once, group.ID))
	call.Expect(policy.Allow)
	if record := latest(t, m); record.By != policy.ByPerson || record.Decision != policy.Allow || strings.Contains(m.Sayso("history", "--json"), "hunter2") {
		t.Errorf("%+v", record)
	}

	call = agent.Fetch("https://example.com/a?token=hunter2")
	id := onlyGroup(m).Asks[0].ID
	if _, err := m.Client.Answer(t.Context(), allow(policy.Forever, group.ID, group.Asks[0].ID)); !errors.Is(err, client.ErrStale) {
		t.Errorf("a repeated answer gave %v", err)
	}
	m.Answer(deny("Use the mirror.", id))
	if reply := call.Expect(policy.Deny); !strings.Contains(reply.Reason, "Use the mirror.") || latest(t, m).Ask.Words != "Use the mirror." {
		t.Errorf("the agent was told %q", reply.Reason)
	}
}

func TestAGroupIsAnsweredAsThePersonSawIt(t *testing.T) {
	m, _ := asking(t)
	agent := m.Agent("s1")
	seen := []*testkit.Pending{agent.Fetch("https://example.com/1"), agent.Fetch("https://example.com/2")}
	group := m.WaitForAsks(2).Groups[0]
	late, other := agent.Fetch("https://example.com/3"), agent.Fetch("https://example.org/")
	if groups := m.WaitForAsks(4).Groups; len(groups) != 2 || groups[0].Key != group.Key {
		t.Fatalf("%+v", groups)
	}
	m.Answer(allow(policy.Once, group.ID))
	seen[0].Expect(policy.Allow)
	seen[1].Expect(policy.Allow)

	group = m.WaitForAsks(2).Groups[0]
	later := agent.Fetch("https://example.com/4")
	m.WaitForAsks(3)
	m.Answer(allow(policy.Forever, group.ID))
	late.Expect(policy.Allow)
	later.Expect(policy.Allow)
	if group = onlyGroup(m); group.Title != "fetching from example.org" {
		t.Errorf("%+v is left", group)
	}
	m.Answer(deny("", group.ID))
	other.Expect(policy.Deny)
}

func TestSavedAnswersHoldWithNoDaemon(t *testing.T) {
	m, daemon := asking(t)
	agent := m.Agent("s1")
	for host, answer := range map[string]inbox.Answer{
		"session": allow(policy.Session), "forever": allow(policy.Forever),
		"time":   {Decision: policy.Allow, Lifetime: policy.Timed, Seconds: 3600},
		"exact":  {Decision: policy.Allow, Lifetime: policy.Forever, Scope: policy.ScopeExact},
		"denied": {Decision: policy.Deny, Lifetime: policy.Forever, Reason: "Never there."},
	} {
		call := agent.Fetch("https://" + host + ".example/first")
		answer.IDs = []string{onlyGroup(m).ID}
		m.Answer(answer)
		call.Expect(answer.Decision)
	}
	daemon.Stop()
	for url, want := range map[string]policy.Decision{
		"session.example/next": policy.Allow, "forever.example/next": policy.Allow, "time.example/next": policy.Allow,
		"exact.example/first": policy.Allow, "exact.example/next": policy.Ask, "denied.example/next": policy.Deny,
	} {
		agent.Fetch("https://" + url).Expect(want)
	}
	other := m.Agent("s2")
	other.Fetch("https://session.example/").Expect(policy.Ask)
	other.Event("SessionEnd", nil).Wait()
	agent.Fetch("https://session.example/").Expect(policy.Allow)
	agent.Event("SessionEnd", nil).Wait()
	agent.Fetch("https://session.example/").Expect(policy.Ask)
	agent.Fetch("https://time.example/").Expect(policy.Allow)
}

func TestAnAnswerBeyondTheLimitsAnswersNothing(t *testing.T) {
	m, _ := asking(t)
	rule := fetchRule("example.com", policy.Ask)
	m.SetRules("standard", rule)
	call := m.Agent("s1").Fetch("https://example.com/")
	group := onlyGroup(m)
	rule.Limits = policy.Limits{Scope: policy.ScopeTarget, Minutes: 10}
	m.SetRules("standard", rule)
	for want, answer := range map[string]inbox.Answer{
		"at most 10 minutes": {Decision: policy.Allow, Lifetime: policy.Timed, Seconds: 1 << 62},
		"no scope wider":     {Decision: policy.Allow, Lifetime: policy.Session, Scope: policy.ScopeHost},
		"needs a duration":   {Decision: policy.Allow, Lifetime: policy.Timed},
		"no lifetime":        {Decision: policy.Deny, Lifetime: "often"},
		"allow or deny":      {},
	} {
		answer.IDs = []string{group.ID}
		expectError(t, m, answer, want)
	}
	m.Reload()
	if offer := onlyGroup(m).Offer; slices.Contains(offer.Lifetimes, policy.Forever) || offer.MaxMinutes != 10 {
		t.Errorf("the offer is %+v", offer)
	}
	m.Answer(allow(policy.Session, group.ID))
	call.Expect(policy.Allow)
}

func TestAnAllowIsCheckedAgainstTheCurrentRules(t *testing.T) {
	m, _ := asking(t)
	call := m.Agent("s1").Fetch("https://example.com/")
	first := onlyGroup(m)
	m.SetRules("standard", fetchRule("example.com", policy.Ask))
	if result := m.Answer(allow(policy.Forever, first.ID)); len(result.Overruled) != 1 || len(result.Saved) != 0 {
		t.Errorf("%+v", result)
	}
	second := onlyGroup(m)
	if len(second.Asks[0].Notes) != 1 || !second.Asks[0].Since.Equal(first.Asks[0].Since) {
		t.Errorf("%+v", second)
	}
	m.SetRules("standard", fetchRule("example.com", policy.Deny))
	m.Answer(allow(policy.Once, second.ID))
	call.Expect(policy.Deny)
}

func TestAPushAsksAnewWhenItsCommitsChange(t *testing.T) {
	m := testkit.New(t)
	m.StartDaemon()
	m.Commit("a.txt", "a")
	call := m.Agent("s1").Bash("git status && git push origin main")
	group := onlyGroup(m)
	card := group.Asks[0]
	if !slices.Equal(card.Segments, []inbox.Segment{{Text: "git status && "}, {Text: "git push origin main", Asks: true}}) ||
		!strings.Contains(card.Consequences[0], "1 commit") || group.Offer.Start != policy.ScopeBranch {
		t.Errorf("%+v", group)
	}
	m.Commit("b.txt", "b")
	m.Answer(allow(policy.Once, group.ID))
	if group = onlyGroup(m); !strings.Contains(group.Asks[0].Consequences[0], "2 commits") {
		t.Errorf("%+v", group)
	}
	m.Answer(allow(policy.Once, group.ID))
	call.Expect(policy.Allow)
}

func TestASwitchOfModeLeavesAsksOpen(t *testing.T) {
	m, _ := asking(t)
	call := m.Agent("s1").Fetch("https://example.com/")
	m.WaitForAsks(1)
	m.Write(m.Home.Path("config.toml"), `approvals = "yolo"`)
	m.Reload()
	m.Answer(deny("", onlyGroup(m).ID))
	call.Expect(policy.Deny)
}

func TestAnAskEndsWithItsHookAgentOrTurn(t *testing.T) {
	m, _ := asking(t)
	bystander := m.Agent("other").Fetch("https://example.org/")
	m.WaitForAsks(1)
	for name, end := range map[string]func(*testkit.Agent, *testkit.Pending){
		"hook":  func(_ *testkit.Agent, call *testkit.Pending) { call.Kill() },
		"agent": func(agent *testkit.Agent, _ *testkit.Pending) { agent.Kill() },
		"turn": func(agent *testkit.Agent, call *testkit.Pending) {
			agent.Event("Stop", nil)
			call.Expect(policy.Deny)
		},
	} {
		agent := m.Agent(name)
		call := agent.Fetch("https://example.com/" + name)
		group := m.WaitForAsks(2).Groups[1]
		end(agent, call)
		m.WaitForAsks(1)
		expectError(t, m, allow(policy.Forever, group.ID), "withdrawn")
		testkit.Eventually(t, "the record of the ask whose "+name+" ended", func() bool {
			page, _ := m.Client.History().Find(history.Query{Search: "example.com/" + name, By: spool.ByWithdrawn})
			return len(page.Records) == 1
		})
	}
	m.Answer(allow(policy.Once, onlyGroup(m).ID))
	bystander.Expect(policy.Allow)
}

func TestACardShowsTheChangeAndHidesNothing(t *testing.T) {
	m, _ := asking(t)
	agent, file := m.Agent("s1"), m.Write("src/a.txt", "one\nold\n")
	agent.Call("Write", map[string]any{"file_path": file, "content": "one\nnew\u202e\x1b[2J\n"})
	if card := onlyGroup(m).Asks[0]; !strings.Contains(card.Diff, " one\n-old\n+new‹U+202E›‹U+001B›[2J\n") || card.Cut {
		t.Errorf("%+v", card)
	}
	if listed := agent.Start("", "sayso", "inbox", "list", "--json").Wait(); strings.Contains(listed.Stdout, "-old") || !strings.Contains(listed.Stdout, "a.txt") {
		t.Errorf("the agent was shown %+v", listed)
	}
	large := agent.Call("Write", map[string]any{"file_path": filepath.Join(m.Repo, "data", "large"), "content": strings.Repeat("line\n", 1<<20)})
	group := m.WaitForAsks(2).Groups[1]
	if card := group.Asks[0]; !card.Cut || len(card.Diff) > 300<<10 || !strings.HasSuffix(card.Diff, "too long to show›") {
		t.Errorf("the diff has %d bytes", len(card.Diff))
	}
	m.Answer(allow(policy.Once, group.ID))
	large.Expect(policy.Allow)
}

func TestRecentDeniesSayWhatToChange(t *testing.T) {
	m := testkit.New(t)
	agent, secret := m.Agent("s1"), m.Write(".env", "KEY=1")
	agent.Bash("grep -r KEY .").Expect(policy.Deny)
	m.StartDaemon()
	m.WaitFor("the deny from before the start", func(s inbox.Snapshot) bool { return len(s.Denies) == 1 })
	agent.Bash("grep -r KEY .").Expect(policy.Deny)
	denies := m.WaitFor("the second deny", func(s inbox.Snapshot) bool { return s.Denies[0].Count == 2 }).Denies
	if len(denies) != 1 || len(denies[0].Blocks) != 1 || denies[0].Blocks[0].Rule != "read-env" || denies[0].Blocks[0].Match != secret {
		t.Errorf("%+v", denies)
	}
}

func TestTheAgentsOwnPromptApprovesOnlyIfTheToolRan(t *testing.T) {
	m := testkit.New(t)
	m.SetRules("standard")
	agent := m.Agent("s1")
	ran, refused := agent.Fetch("https://example.com/"), agent.Fetch("https://example.org/")
	ran.Expect(policy.Ask)
	refused.Expect(policy.Ask)
	agent.Event("PostToolUse", map[string]any{"tool_name": "WebFetch", "tool_input": map[string]any{"url": "https://example.com/"}, "tool_use_id": ran.CallID}).Wait()
	if approvals, _ := m.Client.History().Approvals(10); len(approvals) != 1 || approvals[0].Ask.Needs[0].Suggested.Match != "example.com" {
		t.Errorf("%+v", approvals)
	}
}

func TestATitleSaysWhatHappensAtADestination(t *testing.T) {
	m := testkit.New(t)
	m.StartDaemon()
	agent := m.Agent("s1")
	agent.Bash("curl -X DELETE https://api.example.com/v1/customers/7")
	if title := m.WaitForAsks(1).Groups[0].Title; title != "deletes a customer at api.example.com" {
		t.Errorf("one ask: %q", title)
	}
	agent.Bash("curl -X DELETE https://api.example.com/v1/orders/8")
	if title := m.WaitForAsks(2).Groups[0].Title; title != "deleting at api.example.com" {
		t.Errorf("asks that differ: %q", title)
	}
}
