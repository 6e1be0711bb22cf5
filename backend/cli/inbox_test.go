package cli_test

import (
	"encoding/json"
	"strings"
	"testing"

	"sayso/backend/policy"
	"sayso/test/testkit"
)

// listedIDs runs a command that lists, and returns the id of each item.
func listedIDs(t *testing.T, m *testkit.Machine, args ...string) []string {
	t.Helper()
	var items []struct{ ID string }
	testkit.Check(t, json.Unmarshal([]byte(m.Sayso(append(args, "--json")...)), &items))
	var ids []string
	for _, item := range items {
		ids = append(ids, item.ID)
	}
	return ids
}

func expectFailure(t *testing.T, result testkit.Result, want string) {
	t.Helper()
	if result.ExitCode == 0 || !strings.Contains(result.Stderr, want) {
		t.Fatalf("got %+v, want a failure that says %q", result, want)
	}
}

func TestInboxCommandsAnswerWithinTheLimits(t *testing.T) {
	m := testkit.New(t)
	m.SetRules("standard", policy.Rule{Kind: policy.KindFetch, Match: "example.com", Decision: policy.Ask, Limits: policy.Limits{Scope: policy.ScopeHost, Minutes: 30}})
	m.StartDaemon()
	agent := m.Agent("s1")
	waiting := func() string {
		m.WaitForAsks(1)
		return listedIDs(t, m, "inbox", "list")[0]
	}

	refused := agent.Fetch("https://example.com/a")
	id := waiting()
	m.Sayso("inbox", "deny", id, "--reason", "Use the local copy.")
	if reply := refused.Expect(policy.Deny); !strings.Contains(reply.Reason, "Use the local copy.") {
		t.Errorf("the words did not reach the agent: %q", reply.Reason)
	}
	expectFailure(t, m.Run("sayso", "inbox", "allow", id), "no such ask")

	allowed := agent.Fetch("https://example.com/a")
	id = waiting()
	expectFailure(t, m.Run("sayso", "inbox", "allow", id, "--for", "always"), "at most 30 minutes")
	m.Sayso("inbox", "allow", id, "--for", "10m", "--scope", "Target")
	allowed.Expect(policy.Allow)

	// Widening the saved action also settles an ask that waits.
	other := agent.Fetch("https://example.com/b")
	waiting()
	saved := listedIDs(t, m, "saved", "list")[0]
	expectFailure(t, m.Run("sayso", "saved", "edit", saved, "--for", "2h"), "at most 30 minutes")
	expectFailure(t, m.Run("sayso", "saved", "edit", saved, "--scope", "any"), "no scope wider")
	expectFailure(t, m.Run("sayso", "saved", "edit", saved, "--for", "once"), "sayso saved revoke "+saved)
	expectFailure(t, m.Run("sayso", "saved", "edit", saved, "--for", "session"), "belongs to no session")
	expectFailure(t, m.Run("sayso", "saved", "edit", saved, "--reason", "No."), "only a saved deny")
	m.Sayso("saved", "edit", saved, "--scope", "Host")
	other.Expect(policy.Allow)

	m.Sayso("saved", "revoke", listedIDs(t, m, "saved", "list")[0])
	again := agent.Fetch("https://example.com/a")
	m.Sayso("inbox", "deny", waiting(), "--always")
	again.Expect(policy.Deny)
	agent.Fetch("https://example.com/c").Expect(policy.Deny)
}

func TestAnAgentCanTightenButNotLoosen(t *testing.T) {
	m := testkit.New(t)
	m.SetRules("standard")
	m.StartDaemon()
	agent := m.Agent("s1")
	agent.Fetch("https://example.com")
	m.WaitForAsks(1)
	run := func(command string) testkit.Result {
		return agent.Start("", testkit.Program(t, "sayso"), strings.Fields(command)...).Wait().Result
	}
	for _, command := range []string{
		"permissions allow fetch example.com", "permissions preset autonomous", "permissions edit read-env --except .env",
		"permissions forget read-env", "permissions unmatched fetch allow", "permissions reset --yes", "permissions accept g-1",
		"saved edit s-1 --everywhere", "saved revoke s-1", "config set approvals yolo", "inbox",
	} {
		expectFailure(t, run(command), "descends from an agent")
	}
	for _, command := range []string{"permissions deny fetch example.org", "permissions list", "check ls"} {
		if result := run(command); result.ExitCode != 0 {
			t.Errorf("sayso %s: %+v", command, result)
		}
	}
}
