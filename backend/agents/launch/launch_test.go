//go:build unix

package launch_test

import (
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/tidwall/gjson"

	"sayso/backend/policy"
	"sayso/test/testkit"
)

const (
	staging = "https://staging.example/"
	other   = "https://other.example/"
)

func machine(t *testing.T) *testkit.Machine {
	t.Parallel()
	m := testkit.New(t)
	m.Commit(".sayso/agents/careful.md", "---\nextends: qa\npermission_denies: [fetch prefix staging.example]\n---\n")
	return m
}

func TestDeniesBindOneLaunchAndEndWithIt(t *testing.T) {
	m := machine(t)
	launched, plain := m.Launch(nil, "a", "careful"), m.Agent("b")
	m.Write(".sayso/agents/careful.md", "The profile changes after the launch.\n")
	if reason := launched.Fetch(staging).Expect(policy.Deny).Reason; !strings.Contains(reason, "the profile careful denies") {
		t.Errorf("got %q", reason)
	}
	launched.Fetch(other).Expect(policy.Allow)
	plain.Fetch(staging).Expect(policy.Allow)

	launched.Kill()
	plain.Fetch(staging).Expect(policy.Allow)
	if _, err := os.Stat(m.Home.Path("launches")); !os.IsNotExist(err) {
		t.Errorf("the hook still has to look through launches: %v", err)
	}
}

func TestModeHoldsForOneLaunch(t *testing.T) {
	m := machine(t)
	m.SetRules("standard")
	launched := m.Launch(nil, "a", "careful", "SAYSO_APPROVALS=yolo")
	launched.Fetch(other).Expect(policy.Allow)
	launched.Fetch(staging).Expect(policy.Deny)
	m.Launch(launched, "b", "").Fetch(other).Expect(policy.Allow)
	m.Launch(launched, "c", "", "SAYSO_APPROVALS=rules").Fetch(other).Expect(policy.Ask)

	m.Env = append(m.Env, "SAYSO_APPROVALS=yolo")
	m.Agent("d").Fetch(other).Expect(policy.Ask)
}

func TestAnAgentCanOnlyTighten(t *testing.T) {
	m := machine(t)
	m.SetRules("standard")
	m.Write(".sayso/agents/reader.md", "---\nextends: careful\nallowed_tools: Read, WebFetch\n---\n")
	m.Write(".sayso/agents/wide.md", "---\nallowed_tools: WebFetch, WebSearch\n---\n")
	child := m.Launch(m.Launch(nil, "a", "reader"), "b", "wide", "SAYSO_APPROVALS=yolo", "SAYSO_LAUNCH=")
	child.Fetch(staging).Expect(policy.Deny)
	child.Fetch(other).Expect(policy.Ask)
	child.Call("WebSearch", map[string]any{"query": "x"}).Expect(policy.Deny)
	child.Call("Read", map[string]any{"file_path": filepath.Join(m.Repo, "README.md")}).Expect(policy.Deny)

	plain := m.Agent("c")
	plain.Bash("sayso run claude").Wait()
	m.Launch(plain, "d", "", "SAYSO_APPROVALS=off").Fetch(other).Expect(policy.Ask)
	if result := plain.Start("", "sayso", "run", "./claude").Wait(); !strings.Contains(result.Stderr, "may not choose the program") {
		t.Errorf("got %+v", result)
	}
}

func TestDamagedRecordAsks(t *testing.T) {
	m := machine(t)
	launched := m.Launch(nil, "a", "careful")
	records, _ := filepath.Glob(m.Home.Path("launches", "*", "record.json"))
	m.Write(records[0], "{")
	if reason := launched.Fetch(staging).Expect(policy.Ask).Reason; !strings.Contains(reason, "record.json") {
		t.Errorf("got %q", reason)
	}
}

// finish returns the words with which an agent is sent back, or "".
func finish(agent *testkit.Agent) string {
	return gjson.Get(agent.Event("Stop", nil).Wait().Stdout, "reason").String()
}

func TestAgentIsSentBackABoundedNumberOfTimes(t *testing.T) {
	m := machine(t)
	m.Git("switch", "-qc", "work")
	agent := m.Launch(nil, "a", "qa")
	if words := finish(agent); words != "" {
		t.Fatalf("sent back for nothing: %s", words)
	}
	m.Commit("app.py", "x = 1\n")
	for round := range 6 {
		if words := finish(agent); strings.Contains(words, "app.py:1") != (round < 3) {
			t.Errorf("round %d: %q", round, words)
		}
	}
	m.Commit("test_app.py", "assert True\n")
	if words := finish(agent) + finish(m.Agent("b")); words != "" {
		t.Errorf("sent back after the fix: %s", words)
	}
	m.Git("reset", "-q", "--hard", "HEAD~")
	if words := finish(agent); !strings.Contains(words, "1 of 3") {
		t.Errorf("a new violation gets %q", words)
	}
}

func TestAgentOnTheBaseAnswersForItsOwnCommits(t *testing.T) {
	m := machine(t)
	m.Commit("earlier.py", "x = 1\n")
	m.Write(".sayso/agents/trial.md", "---\nextends: careful\n---\n")
	agent := m.Launch(nil, "a", "trial")
	m.Commit(".sayso/rules/tests/only.md", "No rules.\n")
	m.Commit("app.py", "x = 1\n")
	if words := finish(agent); !strings.Contains(words, "app.py:1") || strings.Contains(words, "earlier.py") {
		t.Errorf("got %q", words)
	}
}
