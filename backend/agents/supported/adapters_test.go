package supported_test

import (
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/tidwall/gjson"

	"sayso/backend/action"
	"sayso/backend/agents/adapters"
	"sayso/backend/agents/agent"
	"sayso/backend/agents/kit/wire"
	"sayso/backend/agents/supported"
	"sayso/backend/policy"
)

func origin(args ...string) agent.Origin {
	return agent.Origin{
		Args: args, Home: "/home/dev", Adapters: adapters.All,
		Getenv: func(name string) string { return map[string]string{"CLAUDE_PROJECT_DIR": "/home/dev/app"}[name] },
		Getwd:  func() (string, error) { return "/home/dev/app", nil },
	}
}

func summary(call *action.Call) string {
	var parts []string
	for _, r := range call.Requests {
		part := fmt.Sprintf("%s %q", r.Op, r.Target)
		if r.Old+r.New != "" {
			part += fmt.Sprintf(" %q>%q", r.Old, r.New)
		}
		if r.Pattern != "" || r.Include != nil {
			part += fmt.Sprintf(" /%s/ %v", r.Pattern, r.Include)
		}
		parts = append(parts, part)
	}
	if call.LeavesSandbox {
		parts = append(parts, "unsandboxed")
	}
	if call.Dir != call.StartDir {
		parts = append(parts, "in "+call.Dir)
	}
	return strings.Join(parts, ", ")
}

// The payloads of Antigravity, Cursor and VS Code follow their manuals. The others were captured from the real agents.
func TestPayloads(t *testing.T) {
	args := map[string]string{"agentStop": agent.ArgStop, "Stop": agent.ArgStop, "sessionEnd": agent.ArgEnd, "sessionStart": agent.ArgStart, "userPromptSubmitted": agent.ArgPrompt}
	types := []string{"ignored", "call", "ran", "prompt", "turn end", "interrupt", "start", "end"}
	files, _ := filepath.Glob("*/testdata/*.json")
	var got strings.Builder
	for _, file := range files {
		id, name := filepath.Dir(filepath.Dir(file)), strings.TrimSuffix(filepath.Base(file), ".json")
		if id == "opencode" && !strings.HasPrefix(name, "tool.") {
			continue // the plugin reads the others
		}
		payload, _ := os.ReadFile(file)
		kind, _, _ := strings.Cut(name, "-")
		event, err := adapters.Find(id).Parse(payload, origin(args[kind]))
		if err != nil {
			t.Errorf("%s: %v", file, err)
			continue
		}
		if event.Call.Agent != id || event.Call.Session == "" || event.Call.StartDir != "/home/dev/app" {
			t.Errorf("%s: %+v", file, event.Call)
		}
		fmt.Fprintln(&got, strings.TrimSpace(fmt.Sprintf("%s/%s: %s %s", id, name, types[event.Type], summary(&event.Call))))
	}
	const golden = "testdata/events.txt"
	if *update {
		_ = os.WriteFile(golden, []byte(got.String()), 0o600)
	}
	want, _ := os.ReadFile(golden)
	for line := range strings.Lines(got.String()) {
		if !strings.Contains(string(want), line) {
			t.Errorf("not in %s: %s", golden, line)
		}
	}
	if got.Len() != len(want) {
		t.Errorf("%s has other lines", golden)
	}
}

func TestDescribe(t *testing.T) {
	const add = "*** Begin Patch\n*** Add File: a\n+x\n*** End Patch\n"
	command := func(text string) string { return wire.Object("command", wire.Quote(text)) }
	for _, test := range []struct{ agent, tool, input, want string }{
		{"claude", "Glob", `{"pattern":"/home/dev/.ssh/*"}`, `list "/home/dev/.ssh"`},
		{"claude", "Glob", `{"pattern":"../x/**/*.go","path":"src"}`, `list "src/../x"`},
		{"claude", "Grep", `{"pattern":"a","glob":"*.{js,ts}"}`, `search "." /a/ [*.{js,ts}]`},
		{"claude", "Grep", `{"pattern":"a","glob":"!*.js"}`, `search "." /a/ []`},
		{"claude", "Grep", `{"pattern":"a\\nb","multiline":true}`, `search "."`},
		{"claude", "Monitor", `{"ws":{"url":"wss://example.com"}}`, `fetch "wss://example.com"`},
		{"claude", "Novel", `{}`, `other "Novel"`},
		{"claude", "Bash", `{"command":"ls","command":"rm x"}`, `shell "rm x"`},
		{"claude", "Bash", `{"command":["ls"]}`, `shell "ls"`},
		{"claude", "Bash", `{"command":7}`, `error: the input of the tool Bash has no text in "command"`},
		{"claude", "Write", `null`, `error: the input of the tool Write has no text in "file_path"`},
		{"gemini", "web_fetch", `{"prompt":"Compare https://a.example and https://b.example/x"}`, `fetch "https://a.example", fetch "https://b.example/x"`},
		{"gemini", "read_many_files", `{"include":[".env","src/**/*.go"]}`, `search ".env", search "src" // [**/*.go]`},
		{"copilot", "grep", `{"pattern":"a","paths":["x","y"]}`, `search "x" /a/ [], search "y" /a/ []`},
		{"copilot", "write_bash", `{"input":"rm x\n"}`, `shell "rm x\n"`},
		{"copilot", "sayso-list_asks", `{}`, `mcp "mcp__sayso__list_asks"`},
		{"codex", "apply_patch", command("*** Update File: a\r\n*** Move to: b\r\n-x\r\n+y\r\n  *** Delete File: c"), `delete "a", write "b" "x\r\n">"y\r\n", delete "c"`},
		{"codex", "apply_patch", command("--- a\n+++ b"), `error: the patch names no file in a line such as "*** Update File: PATH"`},
		{"codex", "Bash", command("cd sub && apply_patch <<'E'\n" + add + "E"), `write "sub/a" "">"x\n"`},
		{"codex", "Bash", command("apply_patch '" + add + "'"), `write "a" "">"x\n"`},
		{"codex", "Bash", command("apply_patch <<E\n" + add + "E\nrm b"), `shell, write "a" "">"x\n"`},
		{"codex", "Bash", command("apply_patch >log <<E\n" + add + "E"), `shell, write "a" "">"x\n"`},
		{"codex", "Bash", command("apply_patch <<E\n" + add + "$(rm b)\nE"), `shell, opaque "apply_patch"`},
		{"codex", "Bash", command("ls; cd ~ && apply_patch <<E\n" + add + "E"), `shell, opaque "apply_patch"`},
		{"codex", "Bash", command("env apply_patch <<E\n" + add + "E"), `shell, opaque "apply_patch"`},
		{"codex", "Bash", command("cat p | apply_patch"), `shell, opaque "apply_patch"`},
		{"codex", "Bash", command("grep -r apply_patch ."), `shell`},
	} {
		call := action.Call{Tool: test.tool}
		err := adapters.Find(test.agent).Describe(&call, test.input)
		got := summary(&call)
		if test.agent == "codex" {
			got = strings.Replace(got, fmt.Sprintf("shell %q", gjson.Get(test.input, "command").Str), "shell", 1)
		}
		if err != nil {
			got = "error: " + err.Error()
		}
		if got != test.want {
			t.Errorf("%s %s %s:\n got %s\nwant %s", test.agent, test.tool, test.input, got, test.want)
		}
	}
}

func load(t *testing.T, id, file string) *agent.Event {
	t.Helper()
	payload, _ := os.ReadFile(strings.Replace(file, "/", "/testdata/", 1) + ".json")
	event, err := adapters.Find(id).Parse(payload, origin())
	if err != nil {
		t.Fatal(err)
	}
	return event
}

func TestReplies(t *testing.T) {
	allow, ask, deny := agent.Answer{Decision: policy.Allow}, agent.Answer{Decision: policy.Ask, Reason: "R"}, agent.Answer{Decision: policy.Deny, Reason: "R"}
	rewrite := agent.Answer{Decision: policy.Allow, Command: "other"}
	pre := func(members string) string {
		return `{"hookSpecificOutput":{"hookEventName":"PreToolUse",` + members + `}}`
	}
	for _, test := range []struct {
		agent, file string
		answer      agent.Answer
		want        string
	}{
		{"claude", "claude/PreToolUse-Agent", agent.Answer{}, ""},
		{"claude", "claude/PreToolUse-Bash", rewrite, pre(`"permissionDecision":"allow","updatedInput":{"command":"other","description":"Create a marker"}`)},
		{"claude", "claude/Stop", deny, `{"decision":"block","reason":"R"}`},
		{"claude", "claude/PostToolUseFailure-Bash", agent.Answer{Context: "C"}, `{"hookSpecificOutput":{"hookEventName":"PostToolUseFailure","additionalContext":"C"}}`},
		{"codex", "codex/PreToolUse-Bash", allow, ""},
		{"codex", "codex/PreToolUse-Bash", agent.Answer{Decision: policy.Ask}, pre(`"permissionDecision":"deny","permissionDecisionReason":"Sayso refused this call."`)},
		{"codex", "codex/PermissionRequest-Bash", ask, ""},
		{"codex", "codex/PermissionRequest-Bash", allow, `{"hookSpecificOutput":{"hookEventName":"PermissionRequest","decision":{"behavior":"allow"}}}`},
		{"gemini", "gemini/BeforeTool-run_shell_command", rewrite, `{"hookSpecificOutput":{"hookEventName":"BeforeTool","tool_input":{"command":"other","description":"Create a marker","dir_path":"sub"}}}`},
		{"copilot", "copilot/preToolUse-bash", ask, `{"permissionDecision":"ask","permissionDecisionReason":"R"}`},
		{"copilot", "copilot/permissionRequest-bash", ask, ""},
		{"copilot", "copilot/permissionRequest-bash", deny, `{"behavior":"deny","message":"R"}`},
		{"copilot", "copilot/claude-format-PreToolUse-Bash", deny, pre(`"permissionDecision":"deny","permissionDecisionReason":"R"`)},
		{"antigravity", "antigravity/PreToolUse-run_command", agent.Answer{}, `{"decision":"allow"}`},
		{"antigravity", "antigravity/PreToolUse-run_command", allow, `{"decision":"auto_approve"}`},
		{"antigravity", "antigravity/PreToolUse-run_command", ask, `{"decision":"deny","reason":"R"}`},
		{"cursor", "cursor/preToolUse-Shell", agent.Answer{}, `{"permission":"allow"}`},
		{"cursor", "cursor/preToolUse-MCP", agent.Answer{}, `{"permission":"allow"}`},
		{"cursor", "cursor/preToolUse-Shell", ask, `{"permission":"deny","user_message":"R","agent_message":"R"}`},
	} {
		if got := strings.TrimSpace(string(adapters.Find(test.agent).Reply(load(t, test.agent, test.file), test.answer).Stdout)); got != test.want {
			t.Errorf("%s %+v:\n got %s\nwant %s", test.file, test.answer, got, test.want)
		}
	}
}

func TestAnAllowLeavesPlanModeInForce(t *testing.T) {
	event, _ := adapters.Find("claude").Parse([]byte(`{"hook_event_name":"PreToolUse","cwd":"/a","permission_mode":"plan","tool_name":"Write","tool_input":{"file_path":"/a/b"}}`), origin())
	if !event.KeepsPrompt {
		t.Errorf("got %+v", event)
	}
}

func TestTheLongestKnownServerNamesAnMCPTool(t *testing.T) {
	event, _ := adapters.Find("opencode").Parse([]byte(`{"input":{"tool":"my_db_drop_all"},"output":{"args":{}},"servers":["my","my_db"]}`), origin())
	if got := event.Call.Text(); got != "mcp__my_db__drop_all" {
		t.Errorf("got %s", got)
	}
}

func TestHostsOfClaudeCodesHookAreToldByTheirPayload(t *testing.T) {
	for file, host := range map[string]string{"cursor/preToolUse-Shell": "cursor", "copilot/claude-format-PreToolUse-Bash": "copilot"} {
		payload, _ := os.ReadFile(strings.Replace(file, "/", "/testdata/", 1) + ".json")
		_, err := adapters.Find("claude").Parse(payload, origin())
		if guest, ok := errors.AsType[*agent.GuestError](err); !ok || guest.Host != host {
			t.Errorf("%s: %v", file, err)
		}
	}
}

func FuzzParse(f *testing.F) {
	files, _ := filepath.Glob("*/testdata/*.json")
	for _, file := range files {
		payload, _ := os.ReadFile(file)
		f.Add(payload)
	}
	f.Fuzz(func(t *testing.T, payload []byte) {
		for _, id := range supported.IDs(supported.All) {
			event, err := adapters.Find(id).Parse(payload, origin())
			if err == nil && event.Type == agent.ToolCall && len(event.Call.Requests) == 0 {
				t.Errorf("%s: a call without requests", id)
			}
			if reply := adapters.Find(id).Reply(event, agent.Answer{Decision: policy.Deny, Reason: string(payload)}); wire.Decides(event) && !gjson.ValidBytes(reply.Stdout) {
				t.Errorf("%s: the deny is %q", id, reply.Stdout)
			}
		}
	})
}

func BenchmarkClaudeCall(b *testing.B) {
	payload, _ := os.ReadFile("claude/testdata/PreToolUse-Bash.json")
	from := agent.Origin{Home: "/home/dev", Getenv: func(string) string { return "/home/dev/app" }}
	b.ReportAllocs()
	for b.Loop() {
		event, _ := adapters.Find("claude").Parse(payload, from)
		adapters.Find("claude").Reply(event, agent.Answer{Decision: policy.Allow})
	}
}
