package supported_test

import (
	"errors"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"sayso/backend/agents/adapters"
	"sayso/backend/agents/agent"
	"sayso/backend/agents/kit/install"
	"sayso/backend/policy"
	"sayso/backend/store"
	"sayso/test/testkit"
)

func TestEachHookThatAnEditorRunsKnowsItsHost(t *testing.T) {
	for _, test := range []struct{ hook, file, host, silence string }{
		{"claude", "vscode/testdata/PreToolUse-create_file", "vscode", ""},
		{"copilot", "vscode/testdata/PreToolUse-create_file", "vscode", ""},
		{"copilot", "vscode/testdata/Stop", "vscode", ""},
		{"vscode", "copilot/testdata/claude-format-PreToolUse-Bash", "copilot", ""},
		{"claude", "cursor/testdata/preToolUse-Shell", "cursor", "{}\n"},
	} {
		payload, err := os.ReadFile(filepath.FromSlash(test.file + ".json"))
		testkit.Check(t, err)
		_, err = adapters.Find(test.hook).Parse(payload, origin())
		if guest, ok := errors.AsType[*agent.GuestError](err); !ok || guest.Host != test.host || string(guest.Silence.Stdout) != test.silence {
			t.Errorf("%+v: %#v", test, err)
		}
	}
}

func TestVSCodeWantsItsStopInsideTheEventsOwnOutput(t *testing.T) {
	reply := adapters.Find("vscode").Reply(load(t, "vscode", "vscode/Stop"), agent.Answer{Decision: policy.Deny, Reason: "R"})
	if got := strings.TrimSpace(string(reply.Stdout)); got != `{"hookSpecificOutput":{"hookEventName":"Stop","decision":"block","reason":"R"}}` {
		t.Errorf("got %s", got)
	}
}

func TestCursorsPayloadOnWindows(t *testing.T) {
	payload := "\uFEFF\uFEFF" + `{"hook_event_name":"beforeSubmitPrompt","cwd":"","workspace_roots":["/c:/Users/dev/app"]}`
	event, err := adapters.Find("cursor").Parse([]byte(payload), origin())
	testkit.Check(t, err)
	if event.Call.Dir != "c:/Users/dev/app" || event.Call.StartDir != event.Call.Dir {
		t.Errorf("got %+v", event.Call)
	}
}

func TestACommandForCmdHasNoQuotes(t *testing.T) {
	const hook = `C:\Tools\sayso-hook.exe`
	for home, want := range map[store.Home][]string{
		`C:\Users\dev`:      {hook, "antigravity", "pre", "--home", `C:\Users\dev`},
		`C:\Users\Jane Doe`: {hook, "antigravity", "pre", "--account-home"},
	} {
		job := install.Job{Hook: hook, Home: home, Record: &install.Record{Agent: "antigravity"}}
		if got := install.HookWords(job.PlainCommand("pre")); !slices.Equal(got, want) {
			t.Errorf("got %q, want %q", got, want)
		}
	}
}
