package supported_test

import (
	"os"
	"path/filepath"
	"strings"
	"testing"

	"sayso/backend/action"
	"sayso/backend/agents/adapters"
	"sayso/backend/engine"
	"sayso/backend/policy"
	"sayso/test/testkit"
	"sayso/test/testkit/fixture"
)

// These go from a tool's input to the default preset's verdict.
func TestWhatToolsDo(t *testing.T) {
	home := fixture.New(t)
	testkit.Check(t, os.MkdirAll(home.App+"/@scope", 0o700))
	testkit.Check(t, os.WriteFile(home.App+"/.env.local", []byte("KEY=value\n"), 0o600))
	for _, test := range []struct {
		agent, tool, input string
		want               policy.Decision
	}{
		{"claude", "BrandNewTool", `{"target":"~/Documents"}`, policy.NoOpinion},
		{"claude", "Artifact", `{"file_path":"README.md"}`, policy.NoOpinion},
		{"claude", "Artifact", `{"action":"list"}`, policy.NoOpinion},
		{"claude", "Artifact", `{"file_path":".env"}`, policy.Deny},
		{"claude", "Artifact", `{"action":"upload_asset","file_path":"README.md","file_paths":["a.png",".env"]}`, policy.Deny},
		{"claude", "Artifact", `{"action":"read_asset","out_dir":"~/.sayso"}`, policy.Deny},
		{"claude", "Projects", `{"method":"project_write","path":"notes","local_path":".env"}`, policy.Deny},
		{"claude", "Projects", `{"method":"project_read","path":".env"}`, policy.NoOpinion},
		{"claude", "DesignSync", `{"method":"write_files","files":[{"path":"a","localPath":".env"}]}`, policy.Deny},
		{"claude", "SendFile", `{"files":["~/.ssh/id_ed25519"]}`, policy.Deny},
		{"claude", "SendUserFile", `{"files":".env"}`, policy.Deny},
		{"claude", "SendUserMessage", `{"message":"Here","attachments":[{"file_uuid":"1"},".env"]}`, policy.Deny},
		{"claude", "ReadMcpResourceTool", `{"server":"files","uri":"file://$APP/%2Eenv"}`, policy.Deny},
		{"claude", "ReadMcpResourceTool", `{"server":"notes","uri":"notes://today"}`, policy.NoOpinion},
		{"claude", "ExitWorktree", `{"action":"remove"}`, policy.NoOpinion},
		{"claude", "ExitWorktree", `{"action":"keep","discard_changes":true}`, policy.NoOpinion},
		{"claude", "ExitWorktree", `{"action":"remove","discard_changes":true}`, policy.Deny},

		{"codex", "read_mcp_resource", `{"server":"files","uri":"file://$APP/.env"}`, policy.Deny},
		{"opencode", "read_mcp_resource", `{"server":"files","uri":"file://$APP/.env"}`, policy.Deny},
		{"cursor", "WriteShellStdin", `{"chars":"rm -rf ~\n"}`, policy.Deny},

		{"copilot", "str_replace_editor", `{"command":"view","path":"~/.ssh/id_ed25519"}`, policy.Deny},
		{"copilot", "str_replace_editor", `{"command":"view","path":"README.md"}`, policy.Allow},
		{"copilot", "str_replace_editor", `{"command":"create","path":"~/.bashrc","file_text":"x"}`, policy.Ask},
		{"copilot", "str_replace_editor", `{"command":"insert","path":"~/.bashrc","new_str":"x"}`, policy.Ask},
		{"copilot", "str_replace_editor", `{"command":"undo_edit","path":"README.md"}`, policy.NoOpinion},
		{"copilot", "read_file", `{"filePath":"$APP/.env"}`, policy.Deny},
		{"copilot", "grep_search", `{"query":"KEY","includePattern":".env*"}`, policy.Deny},
		{"vscode", "run_in_terminal", `{"command":"rm -rf ~"}`, policy.Deny},
		{"vscode", "run_in_terminal", `{"command":"ls"}`, policy.NoOpinion},
		{"vscode", "create_and_run_task", `{"task":{"command":"git push -f"}}`, policy.Deny},
		{"vscode", "multi_replace_string_in_file", `{"replacements":[{"filePath":"README.md"},{"filePath":"~/.bashrc"}]}`, policy.Ask},
		{"vscode", "fetch_webpage", `{"urls":["https://example.com","file://$APP/.env"]}`, policy.Deny},

		{"gemini", "read_file", `{"file_path":"@.env.local"}`, policy.Deny},
		{"gemini", "read_file", `{"file_path":"@/.env.local"}`, policy.Deny},
		{"gemini", "read_file", `{"file_path":"%2Eenv.local"}`, policy.Deny},
		{"gemini", "read_file", `{"file_path":"$APP/src%2F..%2F.%65nv.local"}`, policy.Deny},
		{"gemini", "read_file", `{"file_path":".e\u0000nv.local"}`, policy.Deny},
		{"gemini", "read_file", `{"file_path":"%2Eenv.100%"}`, policy.Allow},
		{"gemini", "write_file", `{"file_path":"@.gemini/settings.json","content":"{}"}`, policy.Ask},
		{"gemini", "write_file", `{"file_path":"@scope/index.ts","content":""}`, policy.Allow},
		{"gemini", "grep_search", `{"pattern":"KEY","dir_path":"%2Eenv.local"}`, policy.Deny},
		{"gemini", "read_many_files", `{"include":[".ENV.local"]}`, policy.Deny},
		{"gemini", "read_many_files", `{"include":[".ENV*"]}`, policy.Deny},
		{"gemini", "replace", `{"file_path":"README.md","old_string":"a","new_string":"b"}`, policy.Allow},
		{"gemini", "replace", `{"file_path":"settings.json","old_string":"a","new_string":"b"}`, policy.NoOpinion},
	} {
		call := &action.Call{Agent: test.agent, Tool: test.tool, Dir: home.App, StartDir: home.App}
		testkit.Check(t, adapters.Find(test.agent).Describe(call, strings.ReplaceAll(test.input, "$APP", filepath.ToSlash(home.App))))
		if j := engine.New(home.Env()).Judge(call); j.Decision != test.want {
			t.Errorf("%s %s %s: got %s, want %s. %s", test.agent, test.tool, test.input, j.Decision, test.want, j.Reason())
		}
	}
}

func TestAToolOfAnOpenCodePluginIsNotUnderstood(t *testing.T) {
	event, err := adapters.Find("opencode").Parse([]byte(`{"input":{"tool":"wipe_list"},"output":{"args":{}},"servers":["notes"]}`), origin())
	testkit.Check(t, err)
	if got := summary(&event.Call); !strings.HasPrefix(got, `other "wipe_list"`) {
		t.Errorf("got %s", got)
	}
}

func TestDiscardingAWorktreeAsksWhereForcedGitIsNotDenied(t *testing.T) {
	home := fixture.New(t)
	env := home.Env()
	env.Trial = &policy.Permissions{Preset: policy.DefaultPreset, Removed: []string{"force-worktree-remove", "force-branch-delete"}}
	if j := engine.New(env).Judge(home.Call(`@ExitWorktree {"action":"remove","discard_changes":true}`)); j.Decision != policy.Ask {
		t.Errorf("got %s. %s", j.Decision, j.Reason())
	}
}
