package agent

import (
	"errors"
	"flag"
	"fmt"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/tidwall/gjson"

	"sayso/backend/action"
	"sayso/backend/policy"
)

var update = flag.Bool("update", false, "rewrite testdata/events.txt")

func origin(args ...string) Origin {
	return Origin{
		Args: args, Home: "/home/dev",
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

// The payloads of Antigravity and Cursor follow their manuals. The others were captured from the real agents.
func TestPayloads(t *testing.T) {
	agents := map[string]string{"claude-code": Claude, "gemini-cli": Gemini, "copilot-cli": Copilot}
	args := map[string]string{"agentStop": ArgStop, "Stop": ArgStop, "sessionEnd": ArgEnd, "sessionStart": ArgStart, "userPromptSubmitted": ArgPrompt}
	types := []string{"ignored", "call", "ran", "prompt", "turn end", "interrupt", "start", "end"}
	files, _ := filepath.Glob("testdata/*/*.json")
	var got strings.Builder
	for _, file := range files {
		folder, name := filepath.Base(filepath.Dir(file)), strings.TrimSuffix(filepath.Base(file), ".json")
		if folder == "opencode" && !strings.HasPrefix(name, "tool.") {
			continue // the plugin reads the others
		}
		payload, _ := os.ReadFile(file)
		id, renamed := agents[folder]
		if !renamed {
			id = folder
		}
		kind, _, _ := strings.Cut(name, "-")
		event, err := Find(id).Parse(payload, origin(args[kind]))
		if err != nil {
			t.Errorf("%s: %v", file, err)
			continue
		}
		if event.Call.Agent != id || event.Call.Session == "" || event.Call.StartDir != "/home/dev/app" {
			t.Errorf("%s: %+v", file, event.Call)
		}
		fmt.Fprintln(&got, strings.TrimSpace(fmt.Sprintf("%s/%s: %s %s", folder, name, types[event.Type], summary(&event.Call))))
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
	command := func(text string) string { return object("command", quote(text)) }
	for _, test := range []struct{ agent, tool, input, want string }{
		{Claude, "Glob", `{"pattern":"/home/dev/.ssh/*"}`, `list "/home/dev/.ssh"`},
		{Claude, "Glob", `{"pattern":"../x/**/*.go","path":"src"}`, `list "src/../x"`},
		{Claude, "Grep", `{"pattern":"a","glob":"*.{js,ts}"}`, `search "." /a/ [*.{js,ts}]`},
		{Claude, "Grep", `{"pattern":"a","glob":"!*.js"}`, `search "." /a/ []`},
		{Claude, "Grep", `{"pattern":"a\\nb","multiline":true}`, `search "."`},
		{Claude, "Monitor", `{"ws":{"url":"wss://example.com"}}`, `fetch "wss://example.com"`},
		{Claude, "Novel", `{}`, `other "Novel"`},
		{Claude, "Bash", `{"command":"ls","command":"rm x"}`, `shell "rm x"`},
		{Claude, "Bash", `{"command":["ls"]}`, `shell "ls"`},
		{Claude, "Bash", `{"command":7}`, `error: the input of the tool Bash has no text in "command"`},
		{Claude, "Write", `null`, `error: the input of the tool Write has no text in "file_path"`},
		{Gemini, "web_fetch", `{"prompt":"Compare https://a.example and https://b.example/x"}`, `fetch "https://a.example", fetch "https://b.example/x"`},
		{Gemini, "read_many_files", `{"include":[".env","src/**/*.go"]}`, `search ".env", search "src" // [**/*.go]`},
		{Copilot, "grep", `{"pattern":"a","paths":["x","y"]}`, `search "x" /a/ [], search "y" /a/ []`},
		{Copilot, "write_bash", `{"input":"rm x\n"}`, `shell "rm x\n"`},
		{Copilot, "sayso-list_asks", `{}`, `mcp "mcp__sayso__list_asks"`},
		{Codex, "apply_patch", command("*** Update File: a\r\n*** Move to: b\r\n-x\r\n+y\r\n  *** Delete File: c"), `delete "a", write "b" "x\r\n">"y\r\n", delete "c"`},
		{Codex, "apply_patch", command("--- a\n+++ b"), `error: the patch names no file in a line such as "*** Update File: PATH"`},
		{Codex, "Bash", command("cd sub && apply_patch <<'E'\n" + add + "E"), `write "sub/a" "">"x\n"`},
		{Codex, "Bash", command("apply_patch '" + add + "'"), `write "a" "">"x\n"`},
		{Codex, "Bash", command("apply_patch <<E\n" + add + "E\nrm b"), `shell, write "a" "">"x\n"`},
		{Codex, "Bash", command("apply_patch >log <<E\n" + add + "E"), `shell, write "a" "">"x\n"`},
		{Codex, "Bash", command("apply_patch <<E\n" + add + "$(rm b)\nE"), `shell, opaque "apply_patch"`},
		{Codex, "Bash", command("ls; cd ~ && apply_patch <<E\n" + add + "E"), `shell, opaque "apply_patch"`},
		{Codex, "Bash", command("env apply_patch <<E\n" + add + "E"), `shell, opaque "apply_patch"`},
		{Codex, "Bash", command("cat p | apply_patch"), `shell, opaque "apply_patch"`},
		{Codex, "Bash", command("grep -r apply_patch ."), `shell`},
	} {
		call := action.Call{Tool: test.tool}
		err := Find(test.agent).Describe(&call, test.input)
		got := summary(&call)
		if test.agent == Codex {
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

func load(t *testing.T, id, file string) *Event {
	t.Helper()
	payload, _ := os.ReadFile("testdata/" + file + ".json")
	event, err := Find(id).Parse(payload, origin())
	if err != nil {
		t.Fatal(err)
	}
	return event
}

func TestReplies(t *testing.T) {
	allow, ask, deny := Answer{Decision: policy.Allow}, Answer{Decision: policy.Ask, Reason: "R"}, Answer{Decision: policy.Deny, Reason: "R"}
	rewrite := Answer{Decision: policy.Allow, Command: "other"}
	pre := func(members string) string {
		return `{"hookSpecificOutput":{"hookEventName":"PreToolUse",` + members + `}}`
	}
	for _, test := range []struct {
		agent, file string
		answer      Answer
		want        string
	}{
		{Claude, "claude-code/PreToolUse-Agent", Answer{}, ""},
		{Claude, "claude-code/PreToolUse-Bash", rewrite, pre(`"permissionDecision":"allow","updatedInput":{"command":"other","description":"Create a marker"}`)},
		{Claude, "claude-code/Stop", deny, `{"decision":"block","reason":"R"}`},
		{Claude, "claude-code/PostToolUseFailure-Bash", Answer{Context: "C"}, `{"hookSpecificOutput":{"hookEventName":"PostToolUseFailure","additionalContext":"C"}}`},
		{Codex, "codex/PreToolUse-Bash", allow, ""},
		{Codex, "codex/PreToolUse-Bash", Answer{Decision: policy.Ask}, pre(`"permissionDecision":"deny","permissionDecisionReason":"Sayso refused this call."`)},
		{Codex, "codex/PermissionRequest-Bash", ask, ""},
		{Codex, "codex/PermissionRequest-Bash", allow, `{"hookSpecificOutput":{"hookEventName":"PermissionRequest","decision":{"behavior":"allow"}}}`},
		{Gemini, "gemini-cli/BeforeTool-run_shell_command", rewrite, `{"hookSpecificOutput":{"hookEventName":"BeforeTool","tool_input":{"command":"other","description":"Create a marker","dir_path":"sub"}}}`},
		{Copilot, "copilot-cli/preToolUse-bash", ask, `{"permissionDecision":"ask","permissionDecisionReason":"R"}`},
		{Copilot, "copilot-cli/permissionRequest-bash", ask, ""},
		{Copilot, "copilot-cli/permissionRequest-bash", deny, `{"behavior":"deny","message":"R"}`},
		{Copilot, "copilot-cli/claude-format-PreToolUse-Bash", deny, pre(`"permissionDecision":"deny","permissionDecisionReason":"R"`)},
		{Antigravity, "antigravity/PreToolUse-run_command", Answer{}, `{"decision":"allow"}`},
		{Antigravity, "antigravity/PreToolUse-run_command", allow, `{"decision":"auto_approve"}`},
		{Antigravity, "antigravity/PreToolUse-run_command", ask, `{"decision":"force_ask","reason":"R"}`},
		{Cursor, "cursor/preToolUse-Shell", Answer{}, `{"permission":"allow"}`},
		{Cursor, "cursor/preToolUse-MCP", Answer{}, `{"permission":"allow"}`},
		{Cursor, "cursor/preToolUse-Shell", ask, `{"permission":"deny","user_message":"R","agent_message":"R"}`},
	} {
		if got := strings.TrimSpace(string(Find(test.agent).Reply(load(t, test.agent, test.file), test.answer).Stdout)); got != test.want {
			t.Errorf("%s %+v:\n got %s\nwant %s", test.file, test.answer, got, test.want)
		}
	}
}

func TestAnAllowLeavesPlanModeInForce(t *testing.T) {
	event, _ := claude{}.Parse([]byte(`{"hook_event_name":"PreToolUse","cwd":"/a","permission_mode":"plan","tool_name":"Write","tool_input":{"file_path":"/a/b"}}`), origin())
	if reply := (claude{}).Reply(event, Answer{Decision: policy.Allow}); reply.Stdout != nil {
		t.Errorf("got %s", reply.Stdout)
	}
}

func TestTheLongestKnownServerNamesAnMCPTool(t *testing.T) {
	event, _ := opencode{}.Parse([]byte(`{"input":{"tool":"my_db_drop_all"},"output":{"args":{}},"servers":["my","my_db"]}`), origin())
	if got := event.Call.Text(); got != "mcp__my_db__drop_all" {
		t.Errorf("got %s", got)
	}
}

func TestHostsOfClaudeCodesHookAreToldByTheirPayload(t *testing.T) {
	for file, host := range map[string]string{"cursor/preToolUse-Shell": Cursor, "copilot-cli/claude-format-PreToolUse-Bash": Copilot} {
		payload, _ := os.ReadFile("testdata/" + file + ".json")
		_, err := claude{}.Parse(payload, origin())
		if guest, ok := errors.AsType[*GuestError](err); !ok || guest.Host != host {
			t.Errorf("%s: %v", file, err)
		}
	}
}

func FuzzParse(f *testing.F) {
	files, _ := filepath.Glob("testdata/*/*.json")
	for _, file := range files {
		payload, _ := os.ReadFile(file)
		f.Add(payload)
	}
	f.Fuzz(func(t *testing.T, payload []byte) {
		for _, id := range []string{Claude, Codex, Gemini, OpenCode, Copilot, Antigravity, Cursor} {
			event, err := Find(id).Parse(payload, origin())
			if err == nil && event.Type == ToolCall && len(event.Call.Requests) == 0 {
				t.Errorf("%s: a call without requests", id)
			}
			if reply := Find(id).Reply(event, Answer{Decision: policy.Deny, Reason: string(payload)}); decides(event) && !gjson.ValidBytes(reply.Stdout) {
				t.Errorf("%s: the deny is %q", id, reply.Stdout)
			}
		}
	})
}

func BenchmarkClaudeCall(b *testing.B) {
	payload, _ := os.ReadFile("testdata/claude-code/PreToolUse-Bash.json")
	from := Origin{Home: "/home/dev", Getenv: func(string) string { return "/home/dev/app" }}
	b.ReportAllocs()
	for b.Loop() {
		event, _ := claude{}.Parse(payload, from)
		claude{}.Reply(event, Answer{Decision: policy.Allow})
	}
}
