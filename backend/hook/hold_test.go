package hook

import (
	"errors"
	"os"
	"strings"
	"testing"
	"testing/synctest"
	"time"

	"sayso/backend/action"
	"sayso/backend/agents/agent"
	"sayso/backend/engine"
	"sayso/backend/history/spool"
	"sayso/backend/inbox"
	"sayso/backend/policy"
	"sayso/test/testkit"
)

func fetchThatAsks(m *testkit.Machine, limit time.Duration) *invocation {
	m.SetRules("standard")
	call := action.Call{Agent: "claude", Tool: "WebFetch", Dir: m.Repo, Requests: []action.Request{{Op: action.OpFetch, Target: "https://example.com/"}}}
	return &invocation{env: engine.NewEnv(m.Home), traits: agent.Traits{HoldLimit: limit}, event: &agent.Event{Type: agent.ToolCall, Call: call}}
}

func TestSilenceDeniesAheadOfTheAgentsLimit(t *testing.T) {
	m := testkit.New(t)
	m.StartDaemon()
	in := fetchThatAsks(m, 300*time.Millisecond)
	if result := in.hold(in.judge()); result.Decision != policy.Deny || result.by != spool.ByTimeout || !strings.Contains(result.Reason, "nobody answered") {
		t.Errorf("%+v", result)
	}
	m.WaitForAsks(0)
}

func TestAnAskOutlivesItsDaemonFor30Seconds(t *testing.T) {
	m := testkit.New(t)
	daemon, in := m.StartDaemon(), fetchThatAsks(m, time.Hour)
	go func() {
		defer daemon.Kill()
		m.WaitForAsks(1)
	}()
	synctest.Test(t, func(t *testing.T) {
		start := time.Now()
		result := in.hold(in.judge())
		if waited := time.Since(start).Truncate(time.Second); result.Decision != policy.Ask || waited != 30*time.Second {
			t.Errorf("after %s: %+v", waited, result)
		}
	})
}

func TestAnAskThatOnlyTheHookKnowsTheCauseOfWaitsForThePerson(t *testing.T) {
	m := testkit.New(t)
	m.StartDaemon()
	in := fetchThatAsks(m, time.Hour)
	m.SetRules("autonomous")
	j := in.judge()
	j.Fail(errors.New("the files could not be kept"))
	held := make(chan outcome)
	go func() { held <- in.hold(j) }()
	id := m.WaitForAsks(1).Groups[0].ID
	// The parent of this process now counts as the agent, so the answer cannot come from below it.
	testkit.Check(t, os.RemoveAll(string(m.Home.SeenAgents())))
	m.Reload()
	m.Answer(inbox.Answer{IDs: []string{id}, Decision: policy.Allow})
	if result := <-held; result.Decision != policy.Allow || result.by != policy.ByPerson {
		t.Errorf("%+v", result)
	}
}
