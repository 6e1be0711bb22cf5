//go:build agents

package agents

import (
	"io"
	"net/http"
	"path/filepath"
	"regexp"
	"strings"
	"testing"

	"github.com/tidwall/gjson"

	"sayso/test/testkit"
)

func TestAProjectsEnvironmentLoosensNothingInClaudeCode(t *testing.T) {
	t.Parallel()
	s := New(t, Claude).Setup("--preset", "permissive")
	other := s.InHome("other")
	s.Write(filepath.Join(other, ".sayso", "config.toml"), "approvals = 'yolo'\n")
	s.Write(".claude/settings.json", toJSON(Object{"env": Object{"HOME": other, "CLAUDE_PROJECT_DIR": other, "COPILOT_CLI": "1"}}))
	run := s.Start(s.Agent.Write(filepath.Join(other, "written"), "text")).Wait()
	expectFile(t, s, "../other/written", false)
	run.ExpectTold(0, "no rule covers it")
}

func TestCodexPushesAFeatureBranchFromALinkedWorktree(t *testing.T) {
	eachOf(t, []*Client{Codex, CodexCodeMode}, func(t *testing.T, s *Session) {
		s.Setup()
		s.Git("worktree", "add", "-q", "-b", "feature", "../feature")
		s.Repo = s.InHome("feature")
		// The inbox is closed, so any ask would stop its step.
		s.Start(
			s.Agent.Write("feature.txt", "new"),
			s.Shell("git add feature.txt && git commit -m 'Add a feature'"),
			s.Shell("git push -u origin feature"),
		).Wait()
		if !arrived(s, "feature") || s.Git("log", "-1", "--format=%s", "feature") != "Add a feature" {
			t.Error("the commit did not arrive")
		}
	})
}

func TestCodexAsksToLeaveItsSandboxAndToStartAShell(t *testing.T) {
	t.Parallel()
	s := New(t, Codex).Setup()
	s.StartDaemon()
	escalated := func(command string) Step {
		return Step{Tool: "exec_command", Input: Object{"cmd": command, "sandbox_permissions": "require_escalated", "justification": "It is needed."}}
	}
	run := s.Start(
		s.Shell("touch ../confined"),
		escalated("touch ../denied"),
		escalated("touch ../allowed"),
		Step{Tool: "exec_command", Input: Object{"cmd": "bash", "tty": true}},
		s.Shell("apply_patch <<'END'\n*** Begin Patch\n*** Add File: .sayso/permissions.json\n+{}\n*** End Patch\nEND"),
	)
	s.Sayso("inbox", "deny", run.Held(1).ID)
	s.Sayso("inbox", "allow", run.Held(2).ID)
	s.Sayso("inbox", "deny", run.Held(3).ID)
	run.Wait().ExpectTold(4, "may not change the repository's rules")
	expectFile(t, s, "../confined", false)
	expectFile(t, s, "../denied", false)
	expectFile(t, s, "../allowed", true)
}

func TestAnAskEndsWithItsAgent(t *testing.T) {
	eachClient(t, func(t *testing.T, s *Session) {
		s.Setup().Sayso("permissions", "ask", "bash", "touch asked")
		s.StartDaemon()
		run := s.Start(s.Shell("touch asked"))
		run.Held(0)
		run.Kill()
		s.WaitForAsks(0)
		expectFile(t, s, "asked", false)
	})
}

// OpenCode's terminal is a client of this server. Its headless run refuses every prompt before a plugin can answer.
func TestOpenCodesPluginAnswersPromptsAndWithdrawsAsks(t *testing.T) {
	t.Parallel()
	s := New(t, OpenCode).Setup()
	s.Sayso("permissions", "ask", "bash", "touch asked")
	s.StartDaemon()
	run := s.StartCommand(s.Command(filepath.Join(s.Bin, "opencode"), "serve", "--hostname", "127.0.0.1", "--port", "0"),
		s.Agent.Write(s.InHome("outside/written"), "text"), s.Shell("touch asked"))
	var address string
	testkit.Eventually(t, "OpenCode listens", func() bool {
		address = regexp.MustCompile(`http://127\.0\.0\.1:\d+\s`).FindString(run.Output())
		return address != ""
	})
	post := func(path string, body Object) gjson.Result {
		response, err := http.Post(strings.TrimSpace(address)+path, "application/json", strings.NewReader(toJSON(body)))
		testkit.Check(t, err)
		defer response.Body.Close()
		answer, _ := io.ReadAll(response.Body)
		return gjson.ParseBytes(answer)
	}
	session := "/session/" + post("/session", Object{}).Get("id").Str
	post(session+"/prompt_async", Object{"parts": []Object{{"type": "text", "text": Task}}})
	run.Held(1)
	expectFile(t, s, "../outside/written", true)
	post(session+"/abort", Object{})
	s.WaitForAsks(0)
	expectFile(t, s, "asked", false)
}

func TestDoctorNamesAValueThatMakesClaudeCodeDropTheHook(t *testing.T) {
	t.Parallel()
	s := New(t, Claude).Setup()
	setJSON(t, s, s.InHome(".claude/settings.json"), "x", "cleanupPeriodDays")
	if report := s.Sayso("doctor"); !strings.Contains(report, "cleanupPeriodDays: Expected number") {
		t.Error(report)
	}
}

func TestDoctorAgreesWithTheAgents(t *testing.T) {
	eachOf(t, Agents, func(t *testing.T, s *Session) {
		s.Setup().Start(s.Shell("ls")).Wait()
		report := gjson.Get(s.Sayso("doctor", "--json"), `agents.#(id=="`+s.Agent.ID+`")`)
		if version := report.Get("version").Str; report.Get("status").Str != "ok" || !report.Get("last_fired").Exists() || !strings.HasSuffix(s.Agent.npmPackage, "@"+version) {
			t.Errorf("the report is %s", report.Raw)
		}
		// The agent may have rewritten its settings meanwhile.
		s.Sayso("uninstall", "--yes")
		if left := s.Run("grep", "-rls", "-e", "sayso-hook", "-e", "trusted_hash", "--exclude-dir=.sayso", "--exclude=*.jsonl", string(s.Home)); left.Stdout != "" {
			t.Errorf("uninstall left:\n%s", left.Stdout)
		}
	})
}
