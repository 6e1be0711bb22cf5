package hook_test

import (
	"encoding/json"
	"errors"
	"io"
	"os"
	"path/filepath"
	"strings"
	"testing"
	"testing/iotest"

	"github.com/tidwall/gjson"

	"sayso/backend/hook"
	"sayso/backend/inbox"
	"sayso/backend/policy"
	"sayso/test/testkit"
)

// verdictPaths say where each agent's reply has its decision, and what one that stops an unjudged call is.
var verdictPaths = map[string][2]string{
	"claude":      {"hookSpecificOutput.permissionDecision", "ask"},
	"codex":       {"hookSpecificOutput.permissionDecision", "deny"},
	"gemini":      {"decision", "deny"},
	"opencode":    {"decision", "deny"},
	"copilot":     {"permissionDecision", "ask"},
	"antigravity": {"decision", "deny"},
	"cursor":      {"permission", "deny"},
	"vscode":      {"hookSpecificOutput.permissionDecision", "ask"},
}

func runMain(stdin io.Reader, args ...string) testkit.Result {
	var stdout, stderr strings.Builder
	code := hook.Main(args, stdin, &stdout, &stderr)
	return testkit.Result{Stdout: stdout.String(), Stderr: stderr.String(), ExitCode: code}
}

func encode(value map[string]any) string {
	text, _ := json.Marshal(value)
	return string(text)
}

type panicking struct{}

func (panicking) Read([]byte) (int, error) { panic("out of order") }

func TestBadInputStopsTheCallAndNamesTheCause(t *testing.T) {
	home := t.TempDir()
	for agent, verdict := range verdictPaths {
		for cause, stdin := range map[string]io.Reader{
			"is empty":          strings.NewReader(" \n"),
			"cut off":           strings.NewReader(`{"tool_name": "Ba`),
			"not a JSON object": strings.NewReader("[]"),
			"names no":          strings.NewReader("{}"),
			"could not be read": iotest.ErrReader(io.ErrClosedPipe),
			"out of order":      panicking{},
		} {
			got := runMain(stdin, agent, "--home", home)
			if !gjson.Valid(got.Stdout) || gjson.Get(got.Stdout, verdict[0]).Str != verdict[1] || !strings.Contains(got.Stdout, cause) || got.ExitCode != 0 {
				t.Errorf("%s, %s: %+v", agent, cause, got)
			}
		}
	}
}

func TestMisuseBlocks(t *testing.T) {
	for _, args := range [][]string{{}, {"novel"}, {"--help"}} {
		if got := runMain(strings.NewReader("{}"), args...); got.ExitCode != 2 || !strings.Contains(got.Stderr, "sayso setup") {
			t.Errorf("%q: %+v", args, got)
		}
	}
}

func TestAFailureHoldsUpNoOtherEvent(t *testing.T) {
	got := runMain(strings.NewReader(`{"hook_event_name":"Stop"}`), "claude", "--home", "relative")
	if got.Stdout != "" || got.ExitCode != 0 || !strings.Contains(got.Stderr, "home folder") {
		t.Errorf("%+v", got)
	}
}

func TestALargeWriteIsJudged(t *testing.T) {
	m := testkit.New(t)
	payload := encode(map[string]any{"hook_event_name": "PreToolUse", "cwd": m.Repo, "tool_name": "Write", "tool_input": map[string]any{
		"content": strings.Repeat("0123456789abcde\n", 50<<16), "file_path": m.Home.Path("permissions.json"),
	}})
	if got := m.Agent("s").Start(payload, "sayso-hook", "claude").Wait(); got.Decision != policy.Deny {
		t.Errorf("%+v", got)
	}
}

func TestAHostWithItsOwnHookIsNotAskedTwice(t *testing.T) {
	m := testkit.New(t)
	payload := encode(map[string]any{
		"hook_event_name": "preToolUse", "cursor_version": "1", "workspace_roots": []string{m.Repo},
		"tool_name": "Read", "tool_input": map[string]any{"file_path": ".env"},
	})
	for _, args := range [][]string{{"claude"}, {}} {
		if got := m.Agent("s").Start(payload, "sayso-hook", args...).Wait(); gjson.Get(got.Stdout, "permission").Str != "deny" {
			t.Errorf("with no hook of its own: %+v", got)
		}
	}
	m.Sayso("setup", "--yes", "--agent", "cursor")
	if got := m.Agent("s").Start(payload, "sayso-hook", "claude").Wait(); got.Result != (testkit.Result{Stdout: "{}\n"}) {
		t.Errorf("with its own hook: %+v", got)
	}
}

func TestCodexLeavesItsSandboxOnThePersonsOneAnswer(t *testing.T) {
	m := testkit.New(t)
	m.SetRules("standard")
	daemon, codex := m.StartDaemon(), m.Agent("s")
	start := func(event string) *testkit.Pending {
		return codex.Start(encode(map[string]any{
			"hook_event_name": event, "session_id": "s", "cwd": m.Repo, "tool_name": "apply_patch",
			"tool_input": map[string]any{"command": "*** Begin Patch\n*** Add File: ../notes\n+x\n*** End Patch"},
		}), "sayso-hook", "codex")
	}
	first := start("PreToolUse")
	m.Answer(inbox.Answer{IDs: []string{m.WaitForAsks(1).Groups[0].ID}, Decision: policy.Allow})
	if got := first.Wait(); got.Stdout != "" {
		t.Fatalf("the allowed call got %+v", got)
	}
	if got := start("PermissionRequest").Wait(); !strings.Contains(got.Stdout, `"behavior":"allow"`) {
		t.Fatalf("its follow-up got %+v", got)
	}

	daemon.Stop()
	if got := start("PreToolUse").Wait(); got.Decision != policy.Deny || !strings.Contains(got.Reason, "sayso inbox") {
		t.Errorf("with the inbox closed the call got %+v", got)
	}
	if got := start("PermissionRequest").Wait(); got.Stdout != "" {
		t.Errorf("an earlier answer was used again: %+v", got)
	}
}

func TestCopilotsFollowUpRepeatsOnlyAnAllow(t *testing.T) {
	m := testkit.New(t)
	copilot := m.Agent("s")
	for file, want := range map[string]string{filepath.Join(m.Repo, "new"): "allow", filepath.Join(m.Repo, ".git", "hooks", "pre-commit"): ""} {
		call := map[string]any{"sessionId": "s", "cwd": m.Repo, "toolName": "create", "toolArgs": encode(map[string]any{"path": file})}
		followUp := map[string]any{"sessionId": "s", "cwd": m.Repo, "toolName": "edit", "toolInput": map[string]any{"file_path": file}, "hookName": "permissionRequest"}
		copilot.Start(encode(call), "sayso-hook", "copilot", "pre").Wait()
		if got := copilot.Start(encode(followUp), "sayso-hook", "copilot", "pre").Wait(); gjson.Get(got.Stdout, "behavior").Str != want {
			t.Errorf("%s: %+v", file, got)
		}
	}
	copilot.Start(`{"sessionId":"s"}`, "sayso-hook", "copilot", "stop").Wait()
	if left, _ := os.ReadDir(m.Home.Path("passes")); len(left) > 0 {
		t.Errorf("passes outlive the turn: %v", left)
	}
}

func TestAnAgentWithoutPromptsKeepsTheRulesInTheModeOff(t *testing.T) {
	m := testkit.New(t)
	m.Sayso("config", "set", "approvals", "off")
	payload := encode(map[string]any{"hook_event_name": "BeforeTool", "cwd": m.Repo, "tool_name": "read_file", "tool_input": map[string]any{"file_path": ".env"}})
	gemini := m.Agent("s")
	if got := gemini.Start(payload, "sayso-hook", "gemini").Wait(); got.Stdout != "" {
		t.Errorf("with its own prompts: %+v", got)
	}
	if got := gemini.Start(payload, "sayso-hook", "gemini", "--keeps-rules").Wait(); gjson.Get(got.Stdout, "decision").Str != "deny" {
		t.Errorf("without them: %+v", got)
	}
}

func TestGeminisNextPromptWithdrawsAnInterruptedAsk(t *testing.T) {
	m := testkit.New(t)
	m.SetRules("standard")
	m.StartDaemon()
	gemini := m.Agent("s")
	event := map[string]any{"hook_event_name": "BeforeTool", "session_id": "s", "cwd": m.Repo, "tool_name": "write_file", "tool_input": map[string]any{"file_path": "a"}}
	held := gemini.Start(encode(event), "sayso-hook", "gemini")
	m.WaitForAsks(1)
	event["hook_event_name"] = "BeforeAgent"
	gemini.Start(encode(event), "sayso-hook", "gemini").Wait()
	if got := held.Wait(); gjson.Get(got.Stdout, "decision").Str != "deny" {
		t.Errorf("%+v", got)
	}
}

func TestABadPolicyFileStopsTheCallAndStaysAsItIs(t *testing.T) {
	m := testkit.New(t)
	claude, file := m.Agent("s"), m.Home.Path("permissions.json")
	for content, cause := range map[string]string{"{\n\"preset\": ,\n}": "permissions.json:2: ", `{"version": 99}`: "permissions.json:1: format version 99 is newer"} {
		m.Write(file, content)
		if got := claude.Bash("ls").Expect(policy.Ask); !strings.Contains(got.Reason, cause) {
			t.Errorf("%q: %s", content, got.Reason)
		}
		claude.Bash("git push --force").Expect(policy.Deny)
		if after, _ := os.ReadFile(file); string(after) != content {
			t.Errorf("%q became %q", content, after)
		}
	}
	testkit.Check(t, errors.Join(os.Remove(file), os.Mkdir(file, 0o700)))
	if got := claude.Bash("ls").Expect(policy.Ask); !strings.Contains(got.Reason, "permissions.json is not a regular file") {
		t.Error(got.Reason)
	}
}
