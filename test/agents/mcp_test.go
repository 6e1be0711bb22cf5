//go:build agents

package agents

import (
	"os"
	"path/filepath"
	"testing"

	"sayso/backend/store/jsonedit"
	"sayso/test/testkit"
)

func setJSON(t *testing.T, s *Session, file string, value any, path ...string) {
	t.Helper()
	content, _ := os.ReadFile(file)
	d, err := jsonedit.Parse(file, content)
	testkit.Check(t, err)
	testkit.Check(t, d.Set(value, path...))
	s.Write(file, string(d.Bytes()))
}

// addNotesServer returns the step that has the server my-notes create a file.
func addNotesServer(t *testing.T, s *Session) func(name string) Step {
	t.Helper()
	script, err := filepath.Abs("testdata/notes.mjs")
	testkit.Check(t, err)
	server, step := Object{"command": "node", "args": []string{script}}, Step{}
	switch s.Agent {
	case Claude:
		setJSON(t, s, s.InHome(".claude.json"), server, "mcpServers", "my-notes")
		step.Tool = "mcp__my-notes__add_note"
	case Codex:
		if result := s.Run(filepath.Join(s.Bin, "codex"), "mcp", "add", "my-notes", "--", "node", script); result.ExitCode != 0 {
			t.Fatalf("%+v", result)
		}
		step.Namespace, step.Tool = "mcp__my_notes", "add_note"
	case Gemini:
		setJSON(t, s, s.InHome(".gemini/settings.json"), server, "mcpServers", "my-notes")
		step.Tool = "mcp_my-notes_add_note"
	case OpenCode:
		setJSON(t, s, s.InHome(".config/opencode/opencode.json"), Object{"type": "local", "command": []string{"node", script}}, "mcp", "my-notes")
		step.Tool = "my-notes_add_note"
	case Copilot:
		server["type"], server["tools"] = "local", []string{"*"}
		setJSON(t, s, s.InHome(".copilot/mcp-config.json"), server, "mcpServers", "my-notes")
		step.Tool = "my-notes-add_note"
	}
	return func(name string) Step {
		step.Input = Object{"file": filepath.Join(s.Repo, name)}
		return step
	}
}

func TestOneMCPRuleHoldsForEveryAgent(t *testing.T) {
	eachOf(t, Agents, func(t *testing.T, s *Session) {
		note := addNotesServer(t, s.Setup())
		s.Sayso("permissions", "ask", "mcp", "mcp__my-notes__add_note")
		s.StartDaemon()
		run := s.Start(note("denied"), note("allowed"))
		s.Sayso("inbox", "deny", run.Held(0).ID)
		s.Sayso("inbox", "allow", run.Held(1).ID)
		run.Wait()
		expectFile(t, s, "denied", false)
		expectFile(t, s, "allowed", true)
	})
}

func TestGateToolLeavesCodexsSandboxOnlyByThePersonsRule(t *testing.T) {
	t.Parallel()
	s := New(t, Codex).Setup()
	s.Commit(".sayso/config.json", `{"version": 1, "checks": ["touch ran"]}`)
	if result := s.Run(filepath.Join(s.Bin, "codex"), "mcp", "add", "sayso", "--", testkit.Program(t, "sayso"), "mcp"); result.ExitCode != 0 {
		t.Fatalf("%+v", result)
	}
	gate := Step{Namespace: "mcp__sayso", Tool: "run_gate", Input: Object{"base": "HEAD"}}
	s.Start(gate).Wait().ExpectTold(0, "as a command")
	expectFile(t, s, "ran", false)
	s.Sayso("permissions", "allow", "bash", "touch ran")
	s.Start(gate).Wait()
	expectFile(t, s, "ran", true)
}
