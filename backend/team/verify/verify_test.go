package verify_test

import (
	"context"
	"encoding/json"
	"fmt"
	"net"
	"net/http"
	"net/http/httptest"
	"os"
	"path/filepath"
	"strings"
	"testing"
	"time"

	"sayso/backend/store"
	"sayso/backend/team"
	"sayso/backend/team/verify"
	"sayso/backend/text/words"
	"sayso/test/testkit"
)

// TestMain is also the server that the tests start.
func TestMain(m *testing.M) {
	if len(os.Args) == 3 && os.Args[1] == "serve" {
		listener, err := net.Listen("tcp", os.Args[2])
		if err != nil {
			panic(err)
		}
		fmt.Printf("Listening on http://%s/\n", listener.Addr())
		os.WriteFile("address", []byte(listener.Addr().String()), 0o600)
		panic(http.Serve(listener, http.NotFoundHandler()))
	}
	os.Exit(m.Run())
}

func allow(match string, trial store.Verification) map[string]any {
	return map[string]any{"kind": "bash", "match_type": "prefix", "match": match, "decision": "allow", "verify": trial}
}

func plan(t *testing.T, m *testkit.Machine, rules ...map[string]any) *verify.Plan {
	t.Helper()
	text, _ := json.Marshal(map[string]any{"rules": rules})
	m.Write(team.PermissionsPath, string(text))
	p, err := verify.NewPlan(m.Home, m.Repo, testkit.Patience)
	testkit.Check(t, err)
	return p
}

func expect(t *testing.T, p *verify.Plan, want ...string) []verify.Outcome {
	t.Helper()
	outcomes, err := p.Run(t.Context(), func(verify.Step) {})
	testkit.Check(t, err)
	for i, outcome := range outcomes {
		if got := string(outcome.Status) + ": " + outcome.Detail; !strings.HasPrefix(got, want[i]) {
			t.Errorf("%s: got %q, want %q", outcome.Label(), got, want[i])
		}
	}
	if len(outcomes) != len(want) {
		t.Fatalf("got %+v", outcomes)
	}
	return outcomes
}

func TestEachResultIsRecorded(t *testing.T) {
	t.Parallel()
	m := testkit.New(t)
	outcomes := expect(t, plan(t, m,
		allow("ls", store.Verification{}),
		allow("ls", store.Verification{Command: "ls missing-file"}),
		allow("no-such-program", store.Verification{}),
		allow("sleep 600", store.Verification{TimeoutSeconds: 1}),
		allow("cat", store.Verification{}),
		allow("ls", store.Verification{Skip: "needs a licence"}),
		allow("npm", store.Verification{Command: "true"}),
		map[string]any{"kind": "bash", "match_type": "glob", "match": "make test-*", "decision": "allow"},
		map[string]any{"kind": "bash", "match": "make deploy", "decision": "ask"},
	), "worked", "failed: exit status", "failed: a program", "failed: it reached its time limit", "worked",
		"not-run: needs a licence", "not-run: the rule does not allow", "not-run: the rule spells no whole command")
	if !strings.Contains(outcomes[1].Output, "missing-file") || outcomes[3].Seconds < 1 {
		t.Errorf("got %+v", outcomes)
	}
	tree, err := team.OpenWorktree(m.Home, m.Repo)
	testkit.Check(t, err)
	record, err := verify.Read(tree)
	if _, dateErr := time.Parse(time.DateOnly, record.Results[0].Date); err != nil || dateErr != nil || record.Results[3] != outcomes[3].Result {
		t.Errorf("got %+v, %v", record, err)
	}
}

func TestWhatWritesToGitOrMeetsARuleIsNotRun(t *testing.T) {
	t.Parallel()
	m := testkit.New(t)
	m.Commit("release.sh", "git tag v1\n")
	expect(t, plan(t, m,
		allow("git status", store.Verification{}),
		allow("git commit --allow-empty -m x", store.Verification{}),
		allow("git push", store.Verification{}),
		allow("sh release.sh", store.Verification{}),
		allow("touch .git/marker", store.Verification{}),
		allow("cat .env", store.Verification{}),
		allow("ls", store.Verification{URL: "http://example.com"}),
	), "worked", "not-run: it writes to git", "not-run: it writes to git", "not-run: it writes to git", "not-run: it writes to git",
		"not-run: a rule stops it (read-env)", "not-run: http://example.com is no address of this machine")
}

func TestAServerWorksOnceItAnswersAndIsThenEnded(t *testing.T) {
	t.Parallel()
	m := testkit.New(t)
	self, err := os.Executable()
	testkit.Check(t, err)
	testkit.Check(t, os.Symlink(self, filepath.Join(m.Repo, "app")))
	expect(t, plan(t, m, allow("./app serve 127.0.0.1:0", store.Verification{})), "worked: the server answered")

	address, err := os.ReadFile(filepath.Join(m.Repo, "address"))
	testkit.Check(t, err)
	taken := httptest.NewServer(http.NotFoundHandler())
	defer taken.Close()
	// The same port is free again only if the first server was ended.
	expect(t, plan(t, m,
		allow(words.Join([]string{"./app", "serve", string(address)}), store.Verification{URL: "http://" + string(address)}),
		allow("ls", store.Verification{URL: taken.URL}),
	), "worked: the server answered", "not-run: something else already answers")
}

func TestAnInterruptedRunKeepsTheRecord(t *testing.T) {
	t.Parallel()
	m := testkit.New(t)
	const version1 = `{"version": 1, "results": [{"id": "bash prefix ls", "command": "ls", "status": "worked", "date": "2027-01-02", "seconds": 0.1}]}`
	path := m.Write(verify.RecordPath, version1)
	ctx, cancel := context.WithCancel(t.Context())
	_, err := plan(t, m, allow("sleep 600", store.Verification{})).Run(ctx, func(verify.Step) { cancel() })
	if text, _ := os.ReadFile(path); err == nil || string(text) != version1 {
		t.Errorf("got %v and %s", err, text)
	}
}
