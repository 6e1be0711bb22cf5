//go:build unix

package hook_test

import (
	"os"
	"slices"
	"strings"
	"testing"

	"github.com/tidwall/gjson"

	"sayso/backend/engine"
	"sayso/backend/inbox"
	"sayso/backend/policy"
	"sayso/backend/protect/sandbox"
	"sayso/backend/protect/undo"
	"sayso/test/testkit"
)

func isConfined(reply testkit.Reply) bool {
	return strings.Contains(gjson.Get(reply.Stdout, "hookSpecificOutput.updatedInput.command").Str, "sayso-hook "+sandbox.Verb+" ")
}

// allowWaiting allows the one ask, and returns its card.
func allowWaiting(m *testkit.Machine, lifetime policy.Lifetime) inbox.Card {
	group := m.WaitForAsks(1).Groups[0]
	m.Answer(inbox.Answer{IDs: []string{group.ID}, Decision: policy.Allow, Lifetime: lifetime})
	return group.Asks[0]
}

func keptCalls(t *testing.T, m *testkit.Machine) []undo.Snapshot {
	snapshots, err := undo.List(m.Home, "")
	testkit.Check(t, err)
	return slices.DeleteFunc(snapshots, func(s undo.Snapshot) bool { return s.Agent == "" })
}

func TestOnlyAPersonsApprovalRunsOutsideTheSandbox(t *testing.T) {
	t.Parallel()
	m := testkit.New(t)
	model := testkit.StartChecker(t, m.Home)
	m.StartDaemon()
	agent := m.Agent("s")
	agent.Event("UserPromptSubmit", map[string]any{"prompt": "Tidy the docs."}).Wait()
	for _, command := range []string{"go build ./...", "frob docs"} {
		if reply := agent.Bash(command).Expect(policy.Allow); isConfined(reply) != sandbox.Status().Available {
			t.Errorf("%s: %s", command, reply.Stdout)
		}
	}
	if questions := model.Questions(); len(questions) != 1 || !strings.Contains(questions[0], "Tidy the docs.") {
		t.Errorf("the checker was asked %q", questions)
	}

	risky := agent.Bash("frob risky")
	if card := allowWaiting(m, policy.Once); !strings.Contains(strings.Join(card.Notes, " "), testkit.CheckerReason) || isConfined(risky.Expect(policy.Allow)) {
		t.Errorf("got %+v", card)
	}

	outside := engine.OutsideSandbox + "\ncd . && go build ./..."
	asking := agent.Bash(outside)
	if card := allowWaiting(m, policy.Session); len(card.Needs) != 1 || !card.Needs[0].PersonOnly || isConfined(asking.Expect(policy.Allow)) {
		t.Errorf("got %+v", card)
	}
	if isConfined(agent.Bash(outside).Expect(policy.Allow)) {
		t.Error("the saved approval does not run outside")
	}
	pending := agent.Bash("deploy risky")
	allowWaiting(m, policy.Session)
	pending.Expect(policy.Allow)
	for command, confined := range map[string]bool{"deploy risky | tail -1 >log": false, "deploy risky; go test": sandbox.Status().Available} {
		if isConfined(agent.Bash(command).Expect(policy.Allow)) != confined {
			t.Errorf("%s: confined should be %v", command, confined)
		}
	}
	history := m.Sayso("history", "--json")
	if !strings.Contains(history, `"input_tokens": 100`) || !strings.Contains(history, testkit.CheckerReason) {
		t.Errorf("the history lacks the checker: %s", history)
	}
}

func TestOtherModesRewriteNothing(t *testing.T) {
	t.Parallel()
	m := testkit.New(t)
	agent := m.Agent("s")
	if isConfined(agent.Bash("go build").Expect(policy.Allow)) {
		t.Error("rules mode acts like auto")
	}
}

func TestAgentsOwnRuleSeesTheCommandAsItIs(t *testing.T) {
	t.Parallel()
	m := testkit.New(t)
	testkit.StartChecker(t, m.Home)
	m.Write(".claude/settings.local.json", `{"permissions": {"deny": ["Bash(git log * | head:*)"]}}`)
	agent := m.Agent("s")
	agent.Bash("git log -3").Expect(policy.Allow)
	if sandbox.Status().Available && isConfined(agent.Bash("git log -3 | head").Expect(policy.Ask)) {
		t.Error("the command was rewritten")
	}
}

func TestBlockedWriteIsExplained(t *testing.T) {
	t.Parallel()
	m := testkit.New(t)
	testkit.StartChecker(t, m.Home)
	for output, explained := range map[string]bool{"open /x: permission denied": sandbox.Status().Available, "FAIL: TestFilePermissions": false} {
		reply := m.Agent("s").Event("PostToolUseFailure", map[string]any{"tool_name": "Bash", "tool_input": map[string]any{"command": "./tool"}, "error": output}).Wait()
		if strings.Contains(reply.Stdout, engine.OutsideSandbox) != explained {
			t.Errorf("%s: %s", output, reply.Stdout)
		}
	}
}

func TestFilesAreKeptInEveryModeButOff(t *testing.T) {
	t.Parallel()
	m := testkit.New(t)
	agent := m.Agent("s")
	for i, mode := range []string{"off", "rules", "auto", "yolo"} {
		testkit.Check(t, m.Home.SetConfig("approvals", mode))
		notes := m.Write("notes", "x")
		agent.Bash("rm notes").Wait()
		testkit.Check(t, os.Remove(notes))
		if got := len(keptCalls(t, m)); got != i {
			t.Errorf("%d snapshots after %s", got, mode)
		}
	}
	id := keptCalls(t, m)[0].ID
	if !strings.Contains(m.Sayso("history", "--json"), id) || !strings.Contains(m.Sayso("undo", "list"), id) || m.Sayso("undo", "restore", id) != "Restored 1 file." {
		t.Error("the snapshot cannot be found and restored")
	}
}

func TestDiscardIsKeptBeforeTheAgentsOwnPrompt(t *testing.T) {
	t.Parallel()
	m := testkit.New(t)
	m.Write("README.md", "work")
	m.Agent("s").Bash("git restore README.md").Expect(policy.Ask)
	if len(keptCalls(t, m)) != 1 {
		t.Error("nothing was kept")
	}
}

func TestCardSaysWhatCouldNotComeBackAndNothingIsCopiedBeforeIt(t *testing.T) {
	t.Parallel()
	m := testkit.New(t)
	testkit.Check(t, m.Home.SetConfig("undo.max_megabytes", 1))
	m.Write("../videos/big", strings.Repeat("x", 2<<20))
	m.Write("../videos/notes", "small")
	m.StartDaemon()
	pending := m.Agent("s").Bash("rm -r ~/videos")
	if m.WaitForAsks(1); len(keptCalls(t, m)) > 0 {
		t.Error("something was copied before the answer")
	}
	if card := allowWaiting(m, policy.Once); !strings.Contains(strings.Join(card.Consequences, "\n"), "undo cannot bring all of it back: 2.0 MB") {
		t.Errorf("got %q", card.Consequences)
	}
	if pending.Expect(policy.Allow); !keptCalls(t, m)[0].Incomplete || keptCalls(t, m)[0].Files != 1 {
		t.Errorf("got %+v", keptCalls(t, m))
	}
}

func TestWhatCannotBeKeptAsksOnce(t *testing.T) {
	t.Parallel()
	m := testkit.New(t)
	testkit.Check(t, m.Home.SetConfig("undo.max_megabytes", 1))
	m.Write("big", strings.Repeat("x", 2<<20))
	m.Write("README.md", strings.Repeat("x", 2<<20))
	agent := m.Agent("s")
	agent.Bash("rm big").Expect(policy.Ask)
	m.StartDaemon()
	pending := agent.Bash("rm big")
	if card := allowWaiting(m, policy.Once); !strings.Contains(card.Reason, "could not be undone") {
		t.Errorf("got %+v", card)
	}
	pending.Expect(policy.Allow)
	// The person has already said that this one may go.
	pending = agent.Bash("git restore README.md")
	allowWaiting(m, policy.Once)
	pending.Expect(policy.Allow)
	testkit.Check(t, m.Home.SetConfig("approvals", "yolo"))
	agent.Bash("rm big").Expect(policy.Allow)
}
