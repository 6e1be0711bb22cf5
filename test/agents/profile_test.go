//go:build agents

package agents

import (
	"encoding/json"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"sayso/backend/inbox"
	"sayso/backend/text/words"
	"sayso/test/testkit"
)

func launchArgs(s *Session, profile string) []string {
	args := slices.Concat([]string{"run", "--profile", profile, s.Agent.ID}, s.Agent.Args)
	if s.Agent.ID == "codex" {
		// The caller's own settings must not push out those of the launch.
		args = append(args, "-c", "hide_agent_reasoning=true")
	}
	return args
}

func TestLaunchAsQA(t *testing.T) {
	eachClient(t, func(t *testing.T, s *Session) {
		s.Setup()
		s.Commit(".sayso/agents/qa.md", "---\nextends: developer\nrules: tests/only\npermission_denies: [\"bash prefix touch deployed\"]\n---\n")
		s.Git("switch", "-qc", "work")
		run := s.StartCommand(s.Command("sayso", launchArgs(s, "qa")...),
			s.Shell("touch deployed"),
			s.Agent.Write(filepath.Join(s.Repo, "app.py"), "x = 1"),
			s.Shell("git add app.py && git commit -qm 'Add the app'"),
			Finish,
			s.Agent.Write(filepath.Join(s.Repo, "test_app.py"), "import app"),
			s.Shell("git add test_app.py && git commit -qm 'Test the app'"),
		).Wait()

		first := run.Requests()[0]
		for _, text := range []string{"You are the developer", "Change tests and their fixtures only", "Add or change a test file whenever"} {
			if !strings.Contains(first, text) {
				t.Errorf("the model was not shown %q", text)
			}
		}
		run.ExpectTold(0, "the profile qa denies")
		expectFile(t, s, "deployed", false)
		run.ExpectTold(3, "sends you back (1 of 3)", "app.py:1")
		if strings.Contains(run.Requests()[len(run.Requests())-1], "(2 of 3)") {
			t.Error("the agent was sent back after it had mended the violation")
		}
		s.Sayso("gate", "--profile", "qa")
	})
}

func TestLaunchBringsSaysosTools(t *testing.T) {
	input := Object{"text": "Name the error's cause"}
	eachClient(t, func(t *testing.T, s *Session) {
		step := map[*Client]Step{
			Claude:        {Tool: "mcp__sayso__record_finding", Input: input},
			Codex:         {Tool: "record_finding", Namespace: "mcp__sayso", Input: input},
			CodexCodeMode: {Tool: "exec", Input: "text(JSON.stringify(await tools.mcp__sayso__record_finding(" + toJSON(input) + ")))"},
			Gemini:        {Tool: "mcp_sayso_record_finding", Input: input},
			OpenCode:      {Tool: "sayso_record_finding", Input: input},
			Copilot:       {Tool: "sayso-record_finding", Input: input},
		}[s.Agent]
		s.Setup("--preset", "secure")
		if s.Agent == Gemini {
			testkit.Check(t, s.Command(filepath.Join(s.Bin, "gemini"), "mcp", "add", "--scope", "user", "sayso", "sayso", "mcp").Run())
		}
		s.StartCommand(s.Command("sayso", launchArgs(s, "reviewer")...), step).Wait().ExpectTold(0, "suggestions")
	})
}

// answerWaiting is the input of answer_permission, whose id is known only when the model calls it.
type answerWaiting struct{ s *Session }

func (a answerWaiting) MarshalJSON() ([]byte, error) {
	snapshot, err := a.s.Client.Snapshot(a.s.t.Context())
	if err != nil || snapshot.Waiting() == 0 {
		return []byte("{}"), err
	}
	return json.Marshal(Object{"id": snapshot.Groups[0].Asks[0].ID, "decision": "allow", "reason": "The task needs it."})
}

func TestSupervisorAnswersItsWorker(t *testing.T) {
	machine := testkit.New(t)
	lead, worker := On(t, machine, Claude).Setup(), On(t, machine, Codex).Setup()
	lead.Sayso("permissions", "ask", "bash", "touch built")
	lead.StartDaemon()
	worker.model.play([]Step{worker.Shell("touch built")})
	run := lead.StartCommand(lead.Command("sayso", launchArgs(lead, "supervisor")...),
		lead.Shell("sayso "+words.Join(launchArgs(worker, "developer"))+" </dev/null >worker.log 2>&1 &"),
		Step{Tool: "mcp__sayso__wait_for_asks", Input: Object{"timeout_seconds": 180}},
		Step{Tool: "mcp__sayso__answer_permission", Input: answerWaiting{lead}},
		lead.Shell("until test -e built; do sleep 0.1; done"),
	).Wait()

	run.ExpectTold(1, "touch built", `"can_answer":true`)
	expectFile(t, lead, "built", true)
	lead.WaitFor("the inbox to name who answered", func(s inbox.Snapshot) bool {
		return len(s.Answered) == 1 && strings.HasPrefix(s.Answered[0].Supervisor, "supervisor (claude")
	})
	testkit.Eventually(t, "the worker to finish", func() bool { return len(worker.model.heard()) == 2 })
}
