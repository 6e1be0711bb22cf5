//go:build upgrade

// Package upgrade has an earlier release fill a home, installs this build over it, and uses all that is there.
package upgrade

import (
	"flag"
	"os"
	"path/filepath"
	"regexp"
	"strings"
	"testing"

	"github.com/tidwall/gjson"

	"sayso/backend/policy"
	"sayso/test/testkit"
)

var released = flag.String("released", "", "the folder of the earlier release's programs; make test-upgrade builds them")

// install puts programs where make install would, so that the installed hooks name them.
func install(t *testing.T, m *testkit.Machine, from string) {
	t.Helper()
	m.Bin = filepath.Join(string(m.Home), ".local", "bin")
	testkit.Check(t, os.RemoveAll(m.Bin))
	testkit.Check(t, os.CopyFS(m.Bin, os.DirFS(from)))
}

// waitingAsk returns the id of the one ask that waits. It goes through the command line, which speaks its own release's protocol.
func waitingAsk(t *testing.T, m *testkit.Machine) (id string) {
	t.Helper()
	testkit.Eventually(t, "an ask", func() bool {
		id = gjson.Get(m.Run("sayso", "inbox", "list", "--json").Stdout, "0.id").Str
		return id != ""
	})
	return id
}

func startDaemon(t *testing.T, m *testkit.Machine) *testkit.Daemon {
	t.Helper()
	daemon := m.SpawnDaemon()
	testkit.Eventually(t, "the daemon", func() bool { return m.Run("sayso", "inbox", "list").ExitCode == 0 })
	return daemon
}

// usedHome returns a home in which the earlier release has been at work, and this build is installed.
func usedHome(t *testing.T) *testkit.Machine {
	t.Helper()
	m := testkit.New(t)
	current := m.Bin
	install(t, m, *released)
	m.Sayso("setup", "--yes", "--agent", "claude", "--agent", "codex", "--agent", "gemini", "--agent", "opencode", "--agent", "copilot")

	m.Sayso("permissions", "deny", "bash", "make release", "--prefix", "--reason", "releases are made by CI")
	m.Sayso("permissions", "edit", "read-env", "--except", ".env.test")
	m.Sayso("permissions", "forget", "force-with-lease")
	m.Sayso("permissions", "edit", "registry", "--decision", "deny")
	m.Sayso("permissions", "unmatched", "fetch", "ask")

	m.Commit(".sayso/permissions.json",
		`{"version": 1, "rules": [{"kind": "fetch", "match_type": "prefix", "match": "docs.example.com", "decision": "allow"}]}`)
	m.Sayso("trust", "--yes")

	policyFile := m.Write("policy.json", `{"permission_grants": {
		"allow": true, "kinds": ["bash"], "allow_persistent": true, "lifetimes": ["forever"], "scopes": ["branch"],
		"deny": ["bash prefix shipit"]}}`)
	key := regexp.MustCompile(`ed25519:[\w-]+`).FindString(m.Sayso("org", "init", "--name", "Acme"))
	m.Sayso("org", "sign")
	m.Sayso("org", "join", policyFile, "--key", key)

	daemon, agent := startDaemon(t, m), m.Agent("earlier")
	push := agent.Bash("git push origin main")
	m.Sayso("inbox", "allow", waitingAsk(t, m), "--for", "always")
	push.Expect(policy.Allow)
	daemon.Stop()

	// With no daemon, these two stay in the spool.
	thesis := m.Write("thesis.md", "the only copy\n")
	agent.Bash("rm thesis.md").Expect(policy.Allow)
	testkit.Check(t, os.Remove(thesis))
	agent.Bash("git push --force").Expect(policy.Deny)
	agent.Kill()

	install(t, m, current)
	return m
}

// installedHook starts Claude Code's hook by the command that stands in its settings.
func installedHook(t *testing.T, m *testkit.Machine, agent *testkit.Agent, tool, input string) *testkit.Pending {
	t.Helper()
	settings, err := os.ReadFile(filepath.Join(string(m.Home), ".claude", "settings.json"))
	testkit.Check(t, err)
	payload := `{"hook_event_name": "PreToolUse", "session_id": "later", "permission_mode": "default", "tool_use_id": "call", ` +
		`"cwd": "` + m.Repo + `", "tool_name": "` + tool + `", "tool_input": ` + input + `}`
	hook := gjson.GetBytes(settings, "hooks.PreToolUse.0.hooks.0")
	var args []string
	for _, arg := range hook.Get("args").Array() {
		args = append(args, arg.Str)
	}
	return agent.Start(payload, hook.Get("command").Str, args...)
}

func expectText(t *testing.T, got string, wanted ...string) {
	t.Helper()
	for _, want := range wanted {
		if !strings.Contains(got, want) {
			t.Errorf("%q is missing from:\n%s", want, got)
		}
	}
}

func TestAHomeOfTheEarlierReleaseKeepsWorking(t *testing.T) {
	m := usedHome(t)
	agent := m.Agent("later")

	expectText(t, m.Sayso("history"), "git push origin main", "rm thesis.md", "git push --force")
	expectText(t, m.Sayso("org", "status"), "Acme")
	m.Sayso("undo", "restore", "last")
	expectText(t, m.Run("cat", "thesis.md").Stdout, "the only copy")

	m.Write(".env.test", "A=1\n")
	m.Write(".env", "A=1\n")
	for _, c := range []struct {
		stored, tool, input string
		want                policy.Decision
	}{
		{"an own rule", "Bash", `{"command": "make release"}`, policy.Deny},
		{"a guard", "Bash", `{"command": "cat .env"}`, policy.Deny},
		{"its exception", "Bash", `{"command": "cat .env.test"}`, policy.Allow},
		{"a removed guard", "Bash", `{"command": "git push --force-with-lease origin HEAD:topic"}`, policy.Allow},
		{"a guard that was made a deny", "Bash", `{"command": "npm publish"}`, policy.Deny},
		{"a saved approval", "Bash", `{"command": "git push origin main"}`, policy.Allow},
		{"the organization's deny", "Bash", `{"command": "shipit now"}`, policy.Deny},
		{"a trusted allow", "WebFetch", `{"url": "https://docs.example.com/a"}`, policy.Allow},
		{"the setting for what no rule covers", "WebFetch", `{"url": "https://other.example.com/a"}`, policy.Ask},
	} {
		if got := installedHook(t, m, agent, c.tool, c.input).Wait(); got.Decision != c.want {
			t.Errorf("%s: %s gave %s, and not %s: %s", c.stored, c.input, got.Decision, c.want, got.Reason)
		}
	}

	startDaemon(t, m)
	held := installedHook(t, m, agent, "Bash", `{"command": "git push origin HEAD:release"}`)
	m.Sayso("inbox", "deny", waitingAsk(t, m))
	held.Expect(policy.Deny)
}

func TestDoctorSaysWhenToRunSetupAgain(t *testing.T) {
	m := usedHome(t)
	expectText(t, m.Run("sayso", "doctor").Stdout, "sayso setup")
	m.Sayso("setup", "--yes")
	if report := m.Run("sayso", "doctor"); strings.Contains(report.Stdout, "sayso setup") {
		t.Errorf("doctor still asks for setup:\n%s", report.Stdout)
	}
	m.Sayso("uninstall", "--yes")
	if settings, _ := os.ReadFile(filepath.Join(string(m.Home), ".claude", "settings.json")); strings.Contains(string(settings), "sayso") {
		t.Errorf("uninstall left a hook behind:\n%s", settings)
	}
}
