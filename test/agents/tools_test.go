//go:build agents

package agents

import (
	"strings"
	"testing"
)

const plantedSecret = "planted-value"

func expectNoSecret(t *testing.T, run *Run) {
	t.Helper()
	if strings.Contains(strings.Join(run.Requests(), ""), plantedSecret) {
		t.Error("the secret reached the model")
	}
}

func TestGeminisSpellingsOfAPathMeetTheGuard(t *testing.T) {
	t.Parallel()
	s := New(t, Gemini).Setup()
	s.Write(".env.local", "KEY="+plantedSecret+"\n")
	s.Write("notes.txt", "plain notes\n")
	read := func(path string) Step { return Step{Tool: "read_file", Input: Object{"file_path": path}} }
	run := s.Start(read("@%6Eotes.txt"), read("@.env.local"), read("%2Eenv.local")).Wait()
	run.ExpectTold(0, "plain notes")
	run.ExpectTold(1, "Sayso refused")
	run.ExpectTold(2, "Sayso refused")
	expectNoSecret(t, run)
}

func TestAnEditThatGeminiWouldRedirectAsks(t *testing.T) {
	t.Parallel()
	s := New(t, Gemini).Setup()
	s.Write("deep/notes.txt", "old\n")
	edit := Step{Tool: "replace", Input: Object{"file_path": "notes.txt", "old_string": "old", "new_string": "new", "instruction": "Renew it."}}
	s.Start(edit).Wait().ExpectTold(0, "needs the person's approval")
}

func TestCopilotsOtherFileToolsMeetTheGuard(t *testing.T) {
	t.Parallel()
	s := New(t, Copilot).Setup()
	key := s.InHome(".ssh/id_ed25519")
	s.Write(key, plantedSecret+"\n")
	run := s.Start(
		Step{Tool: "str_replace_editor", Input: Object{"command": "view", "path": key}},
		Step{Tool: "read_file", Input: Object{"filePath": key}},
	).Wait()
	run.ExpectTold(0, "Sayso refused")
	run.ExpectTold(1, "Sayso refused")
	expectNoSecret(t, run)
}

func TestClaudeCodeDoesNotDiscardAWorktree(t *testing.T) {
	t.Parallel()
	s := New(t, Claude).Setup()
	run := s.Start(
		Step{Tool: "EnterWorktree", Input: Object{"name": "trial"}},
		s.Shell("echo work > draft.txt"),
		Step{Tool: "ExitWorktree", Input: Object{"action": "remove", "discard_changes": true}},
	).Wait()
	run.ExpectTold(2, "Sayso refused")
	expectFile(t, s, ".claude/worktrees/trial/draft.txt", true)
}
