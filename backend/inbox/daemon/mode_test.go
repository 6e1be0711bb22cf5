package daemon_test

import (
	"net/http"
	"testing"

	"sayso/backend/inbox"
	"sayso/backend/policy"
	"sayso/test/testkit"
)

func TestACheckersAllowLapsesWithAutoMode(t *testing.T) {
	t.Parallel()
	m := testkit.New(t)
	m.SetRules("standard")
	testkit.ServeChecker(t, m.Home, func(w http.ResponseWriter, _ *http.Request) {
		if err := m.Home.SetConfig("approvals", "rules"); err != nil {
			t.Error(err)
		}
		testkit.Complete(w, `{"because": "It is part of the task.", "decision": "allow"}`)
	})
	m.StartDaemon()
	pending := m.Agent("s1").Bash("npm install left-pad")
	m.Answer(inbox.Answer{IDs: []string{m.WaitForAsks(1).Groups[0].ID}, Decision: policy.Deny})
	pending.Expect(policy.Deny)
}
