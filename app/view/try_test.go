package view

import (
	"encoding/json"
	"path/filepath"
	"testing"

	"sayso/backend/manage"
	"sayso/backend/policy"
	"sayso/test/testkit"
)

// triedCall is one call, as a person types it into the box and as an agent makes it.
type triedCall struct {
	kind       policy.Kind
	text, tool string
	input      map[string]any
}

func triedCalls(m *testkit.Machine) []triedCall {
	var calls []triedCall
	for _, command := range []string{"git status", "npm install zod", "git push --force", "cat secrets/key", "curl -X DELETE https://api.example.com/1"} {
		calls = append(calls, triedCall{policy.KindBash, command, "Bash", map[string]any{"command": command}})
	}
	for _, file := range []string{"README.md", "secrets/key", "docs/new.md", ".env", "~/notes.txt", "~/.claude/plans/next.md"} {
		path := m.Home.Locate(m.Repo, file)
		calls = append(calls,
			triedCall{policy.KindRead, file, "Read", map[string]any{"file_path": path}},
			triedCall{policy.KindWrite, file, "Write", map[string]any{"file_path": path, "content": "text"}},
			triedCall{policy.KindEdit, file, "Edit", map[string]any{"file_path": path, "old_string": "a", "new_string": "b"}})
	}
	for _, url := range []string{"https://example.com/docs", "https://example.com/api?action=drop"} {
		calls = append(calls, triedCall{policy.KindFetch, url, "WebFetch", map[string]any{"url": url}})
	}
	tool := func(kind policy.Kind, name string, input map[string]any) {
		text := name
		if data, _ := json.Marshal(input); len(input) > 0 {
			text += " " + string(data)
		}
		calls = append(calls, triedCall{kind, text, name, input})
	}
	tool(policy.KindMCP, "mcp__tracker__list_issues", map[string]any{})
	tool(policy.KindMCP, "mcp__tracker__frobnicate", map[string]any{})
	tool(policy.KindMCP, "mcp__files__read_file", map[string]any{"path": filepath.Join(m.Repo, ".env")})
	tool(policy.KindOther, "mcp__tracker__list_issues", map[string]any{})
	tool(policy.KindOther, "WebSearch", map[string]any{})
	tool(policy.KindOther, "TodoWrite", map[string]any{})
	tool(policy.KindOther, "Teleport", map[string]any{})
	tool(policy.KindOther, "NotebookEdit", map[string]any{"notebook_path": filepath.Join(m.Repo, "a.ipynb"), "new_source": "1"})
	return calls
}

func TestTheTryBoxAgreesWithTheHookForEveryKind(t *testing.T) {
	own := []policy.Rule{
		{Decision: policy.Deny, Kind: policy.KindRead, MatchType: policy.Prefix, Match: "secrets"},
		{Decision: policy.Ask, Kind: policy.KindWrite, MatchType: policy.Glob, Match: "docs/**"},
		{Decision: policy.Deny, Kind: policy.KindFetch, MatchType: policy.Exact, Match: "https://example.com/api?action=drop"},
		{Decision: policy.Deny, Kind: policy.KindMCP, MatchType: policy.Glob, Match: "mcp__*__list_issues"},
		{Decision: policy.Deny, Kind: policy.KindOther, MatchType: policy.Exact, Match: "NotebookEdit"},
		{Decision: policy.Ask, Kind: policy.KindOther, MatchType: policy.Exact, Match: "WebSearch"},
		{Decision: policy.Deny, Kind: policy.KindDestination, MatchType: "remote-delete", Match: "api.example.com"},
	}
	for name, setting := range map[string]struct {
		preset string
		rules  []policy.Rule
	}{"autonomous": {"autonomous", nil}, "secure": {"secure", nil}, "own rules": {"permissive", own}} {
		t.Run(name, func(t *testing.T) {
			t.Parallel()
			m := testkit.New(t)
			m.Sayso("setup", "--yes", "--agent", "claude")
			m.SetRules(setting.preset, setting.rules...)
			m.Write(".env", "KEY=1\n")
			agent, api := m.Agent("s1"), &API{home: m.Home, manager: manage.Manager{Home: m.Home, Dir: string(m.Home)}}
			untried := map[policy.Kind]bool{}
			for _, kind := range policy.Kinds {
				untried[kind] = true
			}
			for _, call := range triedCalls(m) {
				want := agent.Call(call.tool, call.input).Wait().Decision
				// With its folder empty, the box tries the call where an agent worked last.
				for _, dir := range []string{m.Repo, ""} {
					if tried, err := api.Try(manage.Trial{Kind: call.kind, Text: call.text, Dir: dir}); err != nil || tried.Decision != want {
						t.Errorf("%s %s in %q: the box says %v (%v), and the hook %v", call.kind, call.text, dir, tried.Decision, err, want)
					}
				}
				delete(untried, call.kind)
			}
			if len(untried) > 0 {
				t.Errorf("no call is of the kinds %v", untried)
			}
		})
	}
}

func TestTheTryBoxKnowsRelativeRulesBeforeAnyAgentHasRun(t *testing.T) {
	m := testkit.New(t)
	m.SetRules("autonomous", policy.Rule{Decision: policy.Deny, Kind: policy.KindRead, MatchType: policy.Prefix, Match: "secrets"})
	api := &API{home: m.Home, manager: manage.Manager{Home: m.Home, Dir: string(m.Home)}}
	if tried, err := api.Try(manage.Trial{Kind: policy.KindRead, Text: "secrets/key"}); err != nil || tried.Decision != policy.Deny {
		t.Errorf("got %v, %v", tried.Decision, err)
	}
}
