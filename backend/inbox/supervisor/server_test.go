//go:build unix

package supervisor_test

import (
	"encoding/json"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"github.com/modelcontextprotocol/go-sdk/mcp"
	"github.com/tidwall/gjson"

	"sayso/backend/inbox"
	"sayso/backend/inbox/ipc"
	"sayso/backend/policy"
	"sayso/backend/team/gate"
	"sayso/test/testkit"
)

type args = map[string]any

const (
	routine    = "https://routine.example/a"
	personOnly = "https://guarded.example/a"
)

// client is a real MCP client of a "sayso mcp" that an agent started.
type client struct {
	t       *testing.T
	session *mcp.ClientSession
}

func connect(t *testing.T, m *testkit.Machine, agent *testkit.Agent, script string) client {
	t.Helper()
	pipes := m.NewPipes()
	server := agent.Start("", "sh", "-c", `exec <"$0/in" >"$0/out"; `+script, pipes.Dir)
	t.Cleanup(server.Kill)
	session, err := mcp.NewClient(&mcp.Implementation{Name: "test"}, nil).Connect(t.Context(), &mcp.IOTransport{Reader: pipes.Out, Writer: pipes.In}, nil)
	testkit.Check(t, err)
	return client{t, session}
}

const asServer = "exec sayso mcp"

// call returns the text of a tool's error, or else decodes its result.
func (c client) call(tool string, input args, result any) string {
	c.t.Helper()
	reply, err := c.session.CallTool(c.t.Context(), &mcp.CallToolParams{Name: tool, Arguments: input})
	testkit.Check(c.t, err)
	text := reply.Content[0].(*mcp.TextContent).Text
	if reply.IsError {
		return text
	}
	if result != nil {
		testkit.Check(c.t, json.Unmarshal([]byte(text), result))
	}
	return ""
}

func (c client) must(tool string, input args, result any) {
	c.t.Helper()
	if failure := c.call(tool, input, result); failure != "" {
		c.t.Fatalf("%s: %s", tool, failure)
	}
}

func (c client) wait() ipc.WorkerAsk {
	c.t.Helper()
	var workers ipc.Workers
	c.must("wait_for_asks", args{"timeout_seconds": testkit.Patience.Seconds()}, &workers)
	if len(workers.Asks) != 1 || len(workers.Running) != 1 {
		c.t.Fatalf("want one ask of one worker, got %+v", workers)
	}
	return workers.Asks[0]
}

func (c client) refused(id, why string) {
	c.t.Helper()
	if failure := c.call("answer_permission", answer(id, "allow"), nil); !strings.Contains(failure, why) {
		c.t.Fatalf("the answer should be refused with %q, got %q", why, failure)
	}
}

func answer(id, decision string) args {
	return args{"id": id, "decision": decision, "reason": "because of the task"}
}

func machine(t *testing.T) *testkit.Machine {
	t.Parallel()
	m := testkit.New(t)
	m.SetRules("standard", policy.Rule{Kind: policy.KindFetch, MatchType: policy.Prefix, Match: "guarded.example", Decision: policy.Ask, PersonOnly: true})
	m.StartDaemon()
	return m
}

func team(t *testing.T, m *testkit.Machine) (lead, worker *testkit.Agent, tools client) {
	lead = m.Launch(nil, "lead", "supervisor")
	return lead, m.Launch(lead, "worker", "developer"), connect(t, m, lead, asServer)
}

func waiting(m *testkit.Machine) inbox.Card { return m.WaitForAsks(1).Groups[0].Asks[0] }

func TestSupervisorAnswersAHeldHookAndSavesNothing(t *testing.T) {
	m := machine(t)
	_, worker, tools := team(t, m)

	held := worker.Fetch(routine)
	ask := tools.wait()
	if !ask.CanAnswer || ask.Text != routine || ask.Worker.Profile != "developer" || ask.SecondsLeft < 1 || ask.SecondsLeft > 120 {
		t.Fatalf("got %+v", ask)
	}
	tools.must("answer_permission", answer(ask.ID, "allow"), nil)
	held.Expect(policy.Allow)
	tools.refused(ask.ID, "has ended")

	held = worker.Fetch(routine)
	tools.must("answer_permission", answer(tools.wait().ID, "deny"), nil)
	if reason := held.Expect(policy.Deny).Reason; !strings.Contains(reason, "Your supervisor said: because of the task") {
		t.Errorf("the worker was told %q", reason)
	}
	if saved, err := m.Home.Saved(); len(saved) > 0 || err != nil {
		t.Errorf("saved %v, %v", saved, err)
	}
	if history := m.Sayso("history", "--json"); strings.Count(history, "supervisor (claude, process") != 2 {
		t.Errorf("the history does not name who answered:\n%s", history)
	}
}

func TestAskGoesToThePersonAfterTheHold(t *testing.T) {
	m := machine(t)
	m.Write(m.Home.Path("config.toml"), "supervisor_hold_seconds = 1\n")
	_, worker, tools := team(t, m)
	held := worker.Fetch(routine)
	m.WaitFor("the hold to end", func(s inbox.Snapshot) bool { return s.Waiting() == 1 && !s.Groups[0].Supervised })
	card := waiting(m)
	if !slices.Contains(card.Notes, "Its supervisor did not answer in time.") {
		t.Errorf("notes: %q", card.Notes)
	}
	tools.refused(card.ID, "gone to the person")
	m.Answer(inbox.Answer{IDs: []string{card.ID}, Decision: policy.Allow})
	held.Expect(policy.Allow)
}

func TestPersonCanAnswerSoonerOrAfterAnEscalation(t *testing.T) {
	m := machine(t)
	_, worker, tools := team(t, m)
	held := worker.Fetch(routine)
	m.Answer(inbox.Answer{IDs: []string{tools.wait().ID}, Decision: policy.Deny})
	held.Expect(policy.Deny)

	held = worker.Fetch(routine)
	tools.must("answer_permission", answer(tools.wait().ID, "escalate"), nil)
	card := waiting(m)
	if !card.SupervisedUntil.IsZero() || !slices.Contains(card.Notes, "Its supervisor passed it on: because of the task") {
		t.Errorf("got %+v", card)
	}
	m.Answer(inbox.Answer{IDs: []string{card.ID}, Decision: policy.Allow})
	held.Expect(policy.Allow)
}

func TestSupervisorSeesAPersonOnlyAskAndCannotAnswerIt(t *testing.T) {
	m := machine(t)
	_, worker, tools := team(t, m)
	held := worker.Fetch(personOnly)
	ask := tools.wait()
	if !ask.PersonOnly || ask.CanAnswer || !waiting(m).SupervisedUntil.IsZero() {
		t.Fatalf("got %+v", ask)
	}
	for _, decision := range []string{"allow", "deny"} {
		if failure := tools.call("answer_permission", answer(ask.ID, decision), nil); !strings.Contains(failure, "only the person") {
			t.Errorf("%s: %q", decision, failure)
		}
	}
	m.Answer(inbox.Answer{IDs: []string{ask.ID}, Decision: policy.Allow})
	held.Expect(policy.Allow)
}

func TestRuleThatBecomesPersonOnlyStopsTheSupervisor(t *testing.T) {
	m := machine(t)
	_, worker, tools := team(t, m)
	worker.Fetch(routine)
	ask := tools.wait()
	m.SetRules("standard", policy.Rule{Kind: policy.KindFetch, MatchType: policy.Prefix, Match: "routine.example", Decision: policy.Ask, PersonOnly: true})
	tools.refused(ask.ID, "only the person")
}

func TestOnlyItsOwnSupervisorAnswersAWorker(t *testing.T) {
	m := machine(t)
	lead, worker, tools := team(t, m)

	own := lead.Fetch(routine)
	card := waiting(m)
	tools.refused(card.ID, "not yours")
	m.Answer(inbox.Answer{IDs: []string{card.ID}, Decision: policy.Deny})
	own.Expect(policy.Deny)

	worker.Fetch(routine)
	id := tools.wait().ID
	other := connect(t, m, m.Launch(nil, "other", "supervisor"), asServer)
	other.refused(id, "not yours")
	var seen ipc.Workers
	if other.must("list_asks", nil, &seen); len(seen.Asks)+len(seen.Running) > 0 {
		t.Errorf("another supervisor sees %+v", seen)
	}
	connect(t, m, worker, asServer).refused(id, "no supervisor")
}

func TestAnAgentCannotAppointItself(t *testing.T) {
	for name, start := range map[string]func(*testing.T, *testkit.Machine) *testkit.Agent{
		"a developer": func(_ *testing.T, m *testkit.Machine) *testkit.Agent { return m.Launch(nil, "a", "developer") },
		"a developer's supervisor": func(_ *testing.T, m *testkit.Machine) *testkit.Agent {
			return m.Launch(m.Launch(nil, "a", "developer"), "b", "supervisor")
		},
		"by way of its shell": func(_ *testing.T, m *testkit.Machine) *testkit.Agent { return m.Agent("a") },
	} {
		t.Run(name, func(t *testing.T) {
			m := machine(t)
			agent, script := start(t, m), asServer
			if name == "by way of its shell" {
				script = "sayso mcp; exit"
			}
			tools := connect(t, m, agent, script)
			m.Launch(agent, "worker", "").Fetch(routine)
			card := waiting(m)
			if !card.SupervisedUntil.IsZero() {
				t.Error("the ask waits for a supervisor")
			}
			tools.refused(card.ID, "no supervisor")
		})
	}
}

func TestAgentWithTheServerInItsSettingsSupervises(t *testing.T) {
	m := machine(t)
	lead := m.Agent("lead")
	tools := connect(t, m, lead, asServer)
	held := m.Launch(lead, "worker", "").Fetch(routine)
	tools.must("answer_permission", answer(tools.wait().ID, "allow"), nil)
	held.Expect(policy.Allow)
}

func TestGateAndFindings(t *testing.T) {
	m := machine(t)
	tools := connect(t, m, m.Launch(nil, "reviewer", "reviewer"), asServer)
	m.Git("switch", "-qc", "work")
	m.Commit("app.py", "import os\nos.system(name)\n")
	var report gate.Report
	tools.must("run_gate", args{"profile": "backend-auditor"}, &report)
	if v := report.Results[0].Violations; report.Passed || len(v) != 1 || v[0].File != "app.py" || v[0].Line != 2 {
		t.Errorf("got %+v", report)
	}
	for line := range 3 {
		tools.must("record_finding", args{"text": "Start programs without a shell", "file": "app.py", "line": line}, nil)
	}
	if offered := m.Sayso("rules", "suggest"); !strings.Contains(offered, "Start programs without a shell (3 findings)") {
		t.Errorf("got %s", offered)
	}
	if failure := tools.call("run_gate", args{"dir": "missing"}, nil); failure == "" {
		t.Error("a missing folder passes")
	}
}

// gateTool returns a function that runs the gate with one check, as a supervisor in a mode.
func gateTool(t *testing.T, m *testkit.Machine, check string) func(mode string) gate.Report {
	m.Commit(".sayso/config.json", `{"version": 1, "checks": ["`+check+`"]}`)
	tools := connect(t, m, m.Launch(nil, "lead", "supervisor"), asServer)
	return func(mode string) (report gate.Report) {
		testkit.Check(t, m.Home.SetConfig("approvals", mode))
		tools.must("run_gate", args{"base": "HEAD"}, &report)
		return report
	}
}

func TestGateToolIsNoWayPastTheSandboxOrTheAgentsOwnPrompt(t *testing.T) {
	m := machine(t)
	run := gateTool(t, m, "mkdir ran")
	expect := func(when string, runs map[string]bool) {
		for mode, want := range runs {
			report := run(mode)
			if ran := os.Remove(filepath.Join(m.Repo, "ran")) == nil; ran != want || report.Passed != want {
				t.Errorf("%s, in %s mode: the check ran: %v, and the report is %+v", when, mode, ran, report)
			} else if !want && !strings.Contains(report.Results[0].Violations[0].Message, "`sayso gate` as a command") {
				t.Errorf("%s, in %s mode: the report names no way forward: %+v", when, mode, report)
			}
		}
	}
	m.SetRules("autonomous")
	expect("by default", map[string]bool{"rules": true, "auto": false, "off": false, "yolo": true})
	m.Sayso("trust", "--yes")
	m.SetRules("secure")
	expect("once trusted", map[string]bool{"rules": true, "auto": false, "off": false})
}

func TestWhatTheGateToolDeletesComesBack(t *testing.T) {
	m := machine(t)
	m.SetRules("autonomous")
	notes := m.Write("notes/plan.txt", "the plan")
	report := gateTool(t, m, "rm -r notes")("rules")
	if _, err := os.Stat(notes); err == nil || !report.Passed {
		t.Fatalf("the check did not run: %+v", report)
	}
	m.Sayso("undo", "restore", gjson.Get(m.Sayso("undo", "list", "--json"), "0.id").Str)
	if text, err := os.ReadFile(notes); string(text) != "the plan" {
		t.Errorf("got %q, %v", text, err)
	}
}

func TestFolderThatTheGateToolIsGivenIsNoRoot(t *testing.T) {
	m := machine(t)
	m.SetRules("autonomous")
	m.Commit(".sayso/config.json", `{"version": 1, "checks": ["rm -r notes"]}`)
	m.Git("clone", "-q", ".", "../other")
	notes := m.Write("../other/notes/plan.txt", "the plan")
	var report gate.Report
	connect(t, m, m.Launch(nil, "lead", "supervisor"), asServer).must("run_gate", args{"dir": "../other"}, &report)
	if _, err := os.Stat(notes); err != nil || report.Passed {
		t.Errorf("the check ran: %v, %+v", err, report)
	}
}
