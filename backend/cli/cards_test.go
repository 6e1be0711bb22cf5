package cli_test

import (
	"path/filepath"
	"strings"
	"testing"

	"sayso/backend/policy"
	"sayso/test/testkit"
)

func TestTheListTellsParallelAgentsApart(t *testing.T) {
	m := testkit.New(t)
	m.Env = append(m.Env, "TMUX="+filepath.Join(string(m.Home), "tmux")+",1,0", "TMUX_PANE=%7")
	cart := filepath.Join(filepath.Dir(m.Repo), "cart")
	m.Git("worktree", "add", "-q", cart, "-b", "fix/cart")
	m.Git("-C", cart, "commit", "-q", "--allow-empty", "-m", "Count the items")
	m.Commit("tax.go", "rate\n")
	m.Write("tax.go", "an hour of work\n")
	m.StartDaemon()

	token := "ghp_" + strings.Repeat("a1B2c3", 6)
	first, second := m.Agent("one"), m.Agent("two")
	for _, prompt := range []string{"Mend the cart,\nand use " + token, "yes, go on"} {
		first.Event("UserPromptSubmit", map[string]any{"prompt": prompt}).Wait()
	}
	first.Event("PreToolUse", map[string]any{
		"tool_name": "Bash", "tool_input": map[string]any{"command": "git commit -am more && git push origin HEAD:main"},
		"cwd": cart, "agent_id": "aff8c75830ae", "agent_type": "Explore",
	})
	second.Bash("git push origin HEAD:main")
	second.Bash("git restore tax.go")
	snapshot := m.WaitForAsks(3)

	list, name := m.Sayso("inbox", "list"), filepath.Base(m.Repo)
	for _, want := range []string{
		"(2 asks in " + name + ", 2 worktrees)", "subagent Explore 30ae in " + name + "/cart on fix/cart, tmux pane %7", "Task: Mend the cart, and use",
		"pushes 2 commits to main on origin, 1 of which it makes first", "Count the items",
		"discards changes in tax.go (1 ask in " + name + " on main)", "│ +an hour of work",
	} {
		if !strings.Contains(list, want) || strings.Contains(list, token) || len(snapshot.Groups) != 2 {
			t.Fatalf("want %q and no token in:\n%s", want, list)
		}
	}
	if seen := first.Start("", "sayso", "inbox", "list").Wait().Stdout; strings.Contains(seen, "Task:") || strings.Contains(seen, "an hour") {
		t.Errorf("an agent is shown:\n%s", seen)
	}
}

func TestTheSwitchForForcedGitIsAWayForwardOnlyFromItsOwnDenies(t *testing.T) {
	m := testkit.New(t)
	agent := m.Agent("one")
	agent.Bash("git reset --hard && git push --force").Expect(policy.Deny)
	expectFailure(t, m.Run("sayso", "permissions", "unblock", "last", "judge", "--yes"), "judge for forced git")

	agent.Bash("git reset --hard").Expect(policy.Deny)
	m.Sayso("permissions", "unblock", "last", "judge", "--yes")
	agent.Bash("git reset --hard").Expect(policy.Allow)
	if list := m.Sayso("permissions", "denied"); strings.Count(list, "No longer refused") != 1 {
		t.Errorf("got:\n%s", list)
	}
}
