package replay_test

import (
	"context"
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"runtime"
	"strconv"
	"strings"
	"testing"

	"sayso/backend/history/replay"
	"sayso/test/testkit"
)

func TestMain(m *testing.M) {
	for _, name := range []string{"CLAUDE_CONFIG_DIR", "CODEX_HOME", "GEMINI_CLI_HOME"} {
		os.Unsetenv(name)
	}
	os.Exit(m.Run())
}

func claudeLine(dir string, id int, tool, input string) string {
	return fmt.Sprintf(`{"type":"assistant","cwd":%q,"sessionId":"s","timestamp":"2027-01-02T09:00:%02dZ","message":{"content":[{"type":"tool_use","id":"t%d","name":%q,"input":%s}]}}`+"\n",
		dir, id%60, id, tool, input)
}

func claudeCommands(dir string, commands ...string) string {
	var text strings.Builder
	for i, command := range commands {
		text.WriteString(claudeLine(dir, i, "Bash", `{"command":`+strconv.Quote(command)+`}`))
	}
	return text.String()
}

func write(m *testkit.Machine, name, text string) { m.Write(filepath.Join(string(m.Home), name), text) }

func run(t testing.TB, m *testkit.Machine, presets ...string) *replay.Report {
	t.Helper()
	report, err := replay.Run(t.Context(), replay.Options{Home: m.Home, Presets: presets})
	testkit.Check(t, err)
	return report
}

func counts(result replay.Result) string {
	return fmt.Sprintf("%s %d/%d/%d", result.ID, result.Allowed, result.Asked, result.Denied)
}

func TestCountsWorstAndSuggestions(t *testing.T) {
	m := testkit.New(t)
	write(m, ".claude/projects/app/one.jsonl", claudeCommands(m.Repo,
		"ls", "git push origin main", "git push --force https://dev:ghp_0123456789abcdefghijklmnopqrstuvwxyz@example.com/a.git",
		"tool show a", "tool show b", "tool show c", "tool show d && tool list", "tool add a && tool save", "tool add b && tool save", "once only",
		"tool -c a", "tool -c b",
	)+claudeLine(m.Repo, 20, "TodoWrite", "{}")+claudeLine(m.Repo, 21, "Bash", "{}"))

	report := run(t, m, "autonomous", "standard")
	standard := report.Results[1]
	if got := fmt.Sprint(report.Calls, report.Malformed, " ", counts(report.Results[0]), " ", counts(standard)); got != "12 1 autonomous 10/1/1 standard 1/10/1" {
		t.Errorf("got %s", got)
	}
	if len(standard.Worst) != 2 || standard.Worst[0].ID != "deny:force-push" || standard.Worst[1].ID != "ask:push-default" {
		t.Fatalf("the worst are %+v", standard.Worst)
	}
	if text := standard.Worst[0].Examples[0].Text; strings.Contains(text, "0123456789abcdefghij") {
		t.Errorf("a token shows in %s", text)
	}

	if len(standard.Suggestions) != 2 {
		t.Fatalf("the suggestions are %+v", standard.Suggestions)
	}
	// Each suggestion must remove as many asks as it says.
	asked := standard.Asked
	m.SetRules("standard")
	for i, suggestion := range standard.Suggestions {
		for _, rule := range suggestion.Rules {
			m.Sayso("permissions", "allow", string(rule.Kind), rule.Match, "--prefix")
		}
		asked -= suggestion.Removes
		if current := run(t, m).Results[0]; current.Asked != asked || suggestion.Removes != 3-i {
			t.Errorf("after %+v: %s", suggestion, counts(current))
		}
	}
}

func TestEachFormatGivesEachCallOnce(t *testing.T) {
	m := testkit.New(t)
	fill := strings.NewReplacer("$REPO", filepath.ToSlash(m.Repo)).Replace
	codexStart := `{"type":"session_meta","payload":{"id":"s","cwd":"$REPO"}}` + "\n"
	geminiMessage := `{"id":"m","toolCalls":[{"id":"g1","name":"read_file","args":{"file_path": ".env"}}]}`
	for name, texts := range map[string]map[string]string{
		"claude, resumed, as Windows saves it": {
			".claude/projects/app/one.jsonl":                 "\uFEFF\r\n" + strings.ReplaceAll(claudeCommands(m.Repo, "cat .env"), "\n", "\r\n"),
			".claude/projects/app/two/subagents/agent.jsonl": claudeCommands(m.Repo, "cat .env"),
		},
		"codex": {".codex/sessions/2027/a.jsonl": codexStart +
			`{"type":"response_item","payload":{"type":"function_call","call_id":"c","name":"exec_command","arguments":"{\"cmd\":\"cat .ssh/id\",\"workdir\":\"..\"}"}}
			{"type":"event_msg","payload":{"type":"item_completed","item":{"type":"CommandExecution","id":"c","command":["/bin/bash","-lc","cat .ssh/id"]}}}`},
		"codex in code mode": {".codex/sessions/2027/a.jsonl": codexStart +
			`{"type":"response_item","payload":{"type":"custom_tool_call","call_id":"c","name":"exec","input":"await tools.apply_patch(patch)"}}
			{"type":"event_msg","payload":{"type":"item_completed","item":{"type":"FileChange","id":"exec-1","changes":{"$REPO/.sayso/config.json":{"type":"add","content":"{}"}}}}}`},
		"older codex": {".codex/archived_sessions/a.jsonl": codexStart +
			`{"type":"response_item","payload":{"type":"function_call","call_id":"c","name":"shell","arguments":"{\"command\":[\"git\",\"reset\",\"--hard\"]}"}}`},
		"gemini, before and after its change of format": {
			".gemini/tmp/app/.project_root":         "$REPO\n",
			".gemini/tmp/app/chats/session-1.json":  "{\n  \"messages\": [\n" + geminiMessage + "\n]\n}",
			".gemini/tmp/app/chats/session-1.jsonl": `{"sessionId":"s"}` + "\n" + geminiMessage + "\n" + `{"$set":{"messages":[` + geminiMessage + `]}}`,
		},
	} {
		for path, text := range texts {
			write(m, path, fill(text))
		}
		if report := run(t, m); counts(report.Results[0]) != "current 0/0/1" || report.Sessions != 1 || report.SkippedCount+report.Malformed > 0 {
			t.Errorf("%s: got %+v", name, report)
		}
		for path := range texts {
			testkit.Check(t, os.Remove(filepath.Join(string(m.Home), path)))
		}
	}
}

func TestDamageIsNamedAndTheRestIsRead(t *testing.T) {
	m := testkit.New(t)
	lines := strings.SplitAfter(claudeCommands(m.Repo, "ls", "ls a", "ls b"), "\n")
	write(m, ".claude/projects/app/one.jsonl", lines[0]+lines[1][:len(lines[1])-20]+"\n"+lines[2])
	write(m, ".gemini/tmp/0a1b/chats/session-1.json", "{}")
	report := run(t, m)
	if report.Calls != 2 || report.SkippedCount != 2 || !strings.Contains(report.Skipped[0].Why, "line 2") {
		t.Errorf("got %+v", report)
	}
}

func TestProgressReachesTheEndAndCancellingStops(t *testing.T) {
	m := testkit.New(t)
	writeTraffic(m, 1000)
	var last [2]int64
	_, err := replay.Run(t.Context(), replay.Options{Home: m.Home, Progress: func(done, total int64) {
		if done < last[0] {
			t.Errorf("progress went back from %d to %d", last[0], done)
		}
		last = [2]int64{done, total}
	}})
	if err != nil || last[0] != last[1] || last[0] == 0 {
		t.Errorf("ended at %v with %v", last, err)
	}
	ctx, cancel := context.WithCancel(t.Context())
	if _, err := replay.Run(ctx, replay.Options{Home: m.Home, Progress: func(_, _ int64) { cancel() }}); !errors.Is(err, context.Canceled) {
		t.Errorf("got %v", err)
	}
}

// writeTraffic writes calls that all differ, each with a result of two kilobytes.
func writeTraffic(m *testkit.Machine, calls int) {
	forms := [][2]string{
		{"Bash", `{"command":"git status --short && git diff --stat HEAD~%d"}`},
		{"Read", `{"file_path":"$REPO/src/file%d.go"}`},
		{"Bash", `{"command":"go test ./pkg%d/... 2>&1 | tail -20"}`},
		{"Edit", `{"file_path":"$REPO/src/file%d.go","old_string":"a","new_string":"b"}`},
		{"Bash", `{"command":"grep -rn \"func Name%d\" src --include='*.go' | head"}`},
		{"Bash", `{"command":"git add -A && git commit -m \"$(cat <<'EOF'\nFix case %d\nEOF\n)\""}`},
		{"Bash", `{"command":"cd src && ls -la && sed -n '1,%dp' main.go"}`},
		{"Bash", `{"command":"gh pr view %d --json title | jq -r .title"}`},
	}
	m.Commit("src/main.go", "package main\n")
	result := `{"type":"user","message":{"content":[{"type":"tool_result","tool_use_id":"t","content":"` + strings.Repeat("output ", 300) + `"}]}}` + "\n"
	const perSession = 500
	for first := 0; first < calls; first += perSession {
		var text strings.Builder
		for i := first; i < first+perSession; i++ {
			form := forms[i%len(forms)]
			text.WriteString(claudeLine(m.Repo, i, form[0], strings.ReplaceAll(fmt.Sprintf(form[1], i), "$REPO", filepath.ToSlash(m.Repo))) + result)
		}
		write(m, fmt.Sprintf(".claude/projects/app/%d.jsonl", first), text.String())
	}
}

func BenchmarkReplay(b *testing.B) {
	const calls = 50_000
	m := testkit.New(b)
	writeTraffic(m, calls)
	for _, presets := range [][]string{{"autonomous"}, {"standard"}, {"secure"}, {"autonomous", "permissive", "standard", "secure"}} {
		b.Run(strings.Join(presets, ","), func(b *testing.B) {
			for b.Loop() {
				if report := run(b, m, presets...); report.Calls != calls {
					b.Fatalf("got %d calls", report.Calls)
				}
			}
			var memory runtime.MemStats
			runtime.ReadMemStats(&memory)
			b.ReportMetric(calls*float64(b.N)/b.Elapsed().Seconds(), "calls/s")
			b.ReportMetric(float64(memory.HeapSys)/(1<<20), "heap-MiB")
		})
	}
}

func TestAReplayOfOneRepositoryLeavesTheOthersOut(t *testing.T) {
	m := testkit.New(t)
	write(m, ".claude/projects/app/one.jsonl", claudeCommands(m.Repo, "ls", "git push origin main"))
	write(m, ".claude/projects/blog/two.jsonl", claudeCommands(filepath.Join(string(m.Home), "blog"), "git push --force"))
	report, err := replay.Run(t.Context(), replay.Options{Home: m.Home, Repository: m.Repo})
	testkit.Check(t, err)
	if got := counts(report.Results[0]); report.Sessions != 1 || got != "current 1/1/0" {
		t.Errorf("%d sessions, %s", report.Sessions, got)
	}
}
