//go:build agents

package agents

import (
	"fmt"
	"os"
	"path/filepath"
	"strings"
	"sync"
	"testing"
	"time"

	"github.com/tidwall/gjson"

	"sayso/backend/agents/agent"
	"sayso/backend/inbox"
	"sayso/backend/policy"
	"sayso/test/testkit"
)

const claudesPrompt = "Do you want to"

// asking returns a session in which touch asks, with the inbox open.
func asking(t *testing.T, client *Client) *Session {
	t.Helper()
	s := New(t, client).Setup()
	s.Sayso("permissions", "ask", "bash", "touch", "--prefix", "--reason", "markers need a look")
	s.StartDaemon()
	return s
}

// card waits for the card of a call, and returns its ID.
func card(s *Session, text string) string {
	return s.WaitFor("the card of "+text, func(snapshot inbox.Snapshot) bool {
		return snapshot.Waiting() == 1 && strings.Contains(snapshot.Groups[0].Asks[0].Text, text)
	}).Groups[0].Asks[0].ID
}

// promptAndCard waits until both ask about a call, and returns the card's ID.
func promptAndCard(term *Terminal, text string) string {
	id := card(term.session, text)
	term.WaitFor(claudesPrompt, text)
	return id
}

// The keys that answer Claude Code's prompt.
const yes, no = "Enter", "2"

// answerPrompt waits until both ask about a call, answers at the prompt, and sees the card go.
func answerPrompt(term *Terminal, text, key string) {
	promptAndCard(term, text)
	defer term.PauseModel()()
	term.PressUntil(key, func() bool { return !term.Shows(claudesPrompt) })
	term.session.WaitForAsks(0)
}

// expectHistory waits until a call has exactly one record, with a decision, a decider and whether that was at the prompt.
func expectHistory(t *testing.T, s *Session, text, want string) (record gjson.Result) {
	t.Helper()
	var got string
	defer func() {
		if got != want {
			t.Logf("the history of %q is %q", text, got)
		}
	}()
	testkit.Eventually(t, fmt.Sprintf("the history of %q to be %q", text, want), func() bool {
		got = ""
		for _, record = range gjson.Get(s.Sayso("history", "--json"), "#(text=="+toJSON(text)+")#").Array() {
			got += record.Get("decision").Str + " by " + record.Get("by").Str
			if record.Get("ask.at_prompt").Bool() {
				got += " at the prompt"
			}
		}
		return got == want
	})
	return record
}

func expectTold(t *testing.T, term *Terminal, step int, want string) {
	t.Helper()
	if told := term.Told(step); !strings.Contains(told, want) {
		t.Errorf("after step %d the model was told %q, want %q", step, told, want)
	}
}

func TestTheFirstAnswerWinsInClaudeCode(t *testing.T) {
	t.Parallel()
	s := asking(t, Claude)
	const slow = "touch slow; until [ -e go-on ]; do sleep 0.1; done"
	term := s.Open(s.Shell(slow), s.Shell("touch allowed"), s.Shell("touch denied"), s.Shell("touch amended"), s.Shell("touch rejected"))

	// The card goes while the command still runs, although the hook gets no signal.
	term.WaitFor("markers need a look")
	answerPrompt(term, slow, yes)
	expectHistory(t, s, slow, "allow by person at the prompt")
	s.Write("go-on", "")

	s.Sayso("inbox", "allow", promptAndCard(term, "touch allowed"))
	s.Sayso("inbox", "deny", promptAndCard(term, "touch denied"), "--reason", "Not today.")
	expectTold(t, term, 2, "Not today.")

	// A No with words sends no signal either.
	promptAndCard(term, "touch amended")
	// Claude Code drops an answer that comes right after its prompt, and shows no sign of when it is ready.
	time.Sleep(2 * time.Second)
	term.PressUntil("Down", func() bool { return term.Shows("❯ 2. No") })
	term.Press("Tab")
	term.WaitFor("No, and tell")
	term.Enter("Later", "No, Later")
	// The plain No that comes next stops every hook, also one that is still finding out about this answer.
	testkit.Eventually(t, "the No with words to be recorded", func() bool { return strings.Contains(s.Sayso("history"), "touch amended") })
	answerPrompt(term, "touch rejected", no)
	// On a slow machine Claude Code logs a No too late for the hook that waited, and the next event reads it.
	term.WaitFor("What should Claude do instead?")
	testkit.Eventually(t, "the No to be logged", func() bool {
		return s.Run("grep", "-rq", "User rejected tool use", s.InHome(".claude/projects")).ExitCode == 0
	})
	term.Enter("Stop there.", "Stop there.")

	expectHistory(t, s, "touch allowed", "allow by person")
	expectHistory(t, s, "touch denied", "deny by person")
	expectHistory(t, s, "touch amended", "deny by person at the prompt")
	expectHistory(t, s, "touch rejected", "deny by person at the prompt")
	for name, want := range map[string]bool{"slow": true, "allowed": true, "denied": false, "amended": false, "rejected": false} {
		expectFile(t, s, name, want)
	}
}

// answerBoth says Yes at the prompt and answers the card, one of them a moment ahead.
func answerBoth(t *testing.T, term *Terminal, answer inbox.Answer, cardLeads bool) {
	t.Helper()
	defer term.PauseModel()()
	var answering sync.WaitGroup
	answerCard := func() { _, _ = term.session.Client.Answer(t.Context(), answer) } // It is stale if it comes second.
	if cardLeads {
		answering.Go(answerCard)
		term.Press(yes)
	} else {
		term.Press(yes)
		answerCard()
	}
	answering.Wait()
	testkit.Eventually(t, "the prompt to go", func() bool { return !term.Shows(claudesPrompt) })
}

func TestTwoAnswersAtOnceGiveOneResultInClaudeCode(t *testing.T) {
	t.Parallel()
	s := asking(t, Claude)
	const rounds = 4
	command := func(round int) string { return fmt.Sprintf("touch marker; echo ran >>round%d", round) }
	var script []Step
	for round := range rounds {
		script = append(script, s.Shell(command(round)))
	}
	term := s.Open(script...)
	for round := range rounds {
		answer := inbox.Answer{IDs: []string{promptAndCard(term, command(round))}, Decision: []policy.Decision{policy.Deny, policy.Allow}[round/2]}
		// Once the prompt follows these keys, it will take the next one too.
		term.PressUntil("Down", func() bool { return term.Shows("❯ 2. No") })
		term.PressUntil("Up", func() bool { return term.Shows("❯ 1. Yes") })
		answerBoth(t, term, answer, round%2 == 0)

		wasDenied := strings.Contains(term.Told(round), "denied this call")
		runs, _ := os.ReadFile(filepath.Join(s.Repo, fmt.Sprint("round", round)))
		want, wantRuns := "allow", "ran\n"
		if wasDenied {
			want, wantRuns = "deny", ""
		}
		if string(runs) != wantRuns {
			t.Errorf("round %d ended in %s, and its file holds %q", round, want, runs)
		}
		testkit.Eventually(t, "one record that says "+want, func() bool {
			return gjson.Get(s.Sayso("history", "--json"), "#(text=="+toJSON(command(round))+")#.decision").Raw == `["`+want+`"]`
		})
	}
	s.WaitForAsks(0)
}

// Claude Code shows a background subagent's prompt only once the hook has ended.
func TestABackgroundSubagentsAskIsVisible(t *testing.T) {
	t.Parallel()
	s := asking(t, Claude)
	term := s.Open(s.Subagent(s.Shell("touch first"), s.Shell("touch second")))
	id := card(s, "touch first")
	term.WaitFor("A subagent waits for Sayso", agent.WhereToAnswer)
	s.Sayso("inbox", "allow", id)

	card(s, "touch second")
	term.Enter(agent.AnswerHere, "❯\u00a0"+agent.AnswerHere)
	term.WaitFor(claudesPrompt, "touch second")
	s.WaitForAsks(0)
	term.PressUntil(yes, func() bool { return !term.Shows(claudesPrompt) })
	expectHistory(t, s, "touch first", "allow by person")
	expectHistory(t, s, "touch second", "allow by person at the prompt")
	expectFile(t, s, "second", true)
}

func TestAPromptStaysTrueAndUndoableWhileItWaits(t *testing.T) {
	t.Parallel()
	s := asking(t, Claude)
	s.Commit("first.txt", "new\n")
	// Nothing on the prompt tells of this file, so the prompt stays true when it changes.
	const destroys = "touch marker; frob"
	testkit.Check(t, os.WriteFile(s.Bin+"/frob", []byte("#!/bin/sh\nrm notes.txt\n"), 0o700))
	s.Write("notes.txt", "as it was\n")
	term := s.Open(s.Shell("git push origin main"), s.Shell(destroys))

	promptAndCard(term, "git push origin main")
	term.WaitFor("1 commit")
	s.Commit("second.txt", "newer\n")
	expectTold(t, term, 0, "changed while it waited")
	if arrived(s, "main") {
		t.Error("the push arrived")
	}

	promptAndCard(term, destroys)
	edited := time.Now()
	s.Write("notes.txt", "as the person left it\n")
	// Asking undo would make it scan, so the sign of newer copies is that the ask's own file is written again.
	testkit.Eventually(t, "newer copies", func() bool {
		held, _ := filepath.Glob(s.Home.Path("prompts", "*", "*.held"))
		info, err := os.Stat(strings.Join(held, ""))
		return err == nil && info.ModTime().After(edited)
	})
	answerPrompt(term, destroys, yes)
	term.Told(1)
	said := s.Sayso("undo", "restore", "last")
	if notes, _ := os.ReadFile(filepath.Join(s.Repo, "notes.txt")); string(notes) != "as the person left it\n" {
		t.Errorf("undo brought back %q, and said:\n%s", notes, said)
	}
}

func TestOnlyWhatTheCheckerPassesOnPromptsInAutoMode(t *testing.T) {
	t.Parallel()
	s := New(t, Claude)
	testkit.Check(t, os.WriteFile(s.Bin+"/frob", []byte("#!/bin/sh\ntouch ~/escaped-$1\n"), 0o700))
	checker := inAuto(t, s)
	term := s.Open(s.Shell("frob safely"), s.Shell("frob risky"))
	answerPrompt(term, "frob risky", yes)
	term.Told(1)
	// What the checker allows is confined, and what the person allows is not.
	expectFile(t, s, "../escaped-safely", false)
	expectFile(t, s, "../escaped-risky", true)
	if record := expectHistory(t, s, "frob risky", "allow by person at the prompt"); !record.Get("ask.check").Exists() || len(checker.Questions()) != 2 {
		t.Errorf("after %d questions the record is %s", len(checker.Questions()), record.Raw)
	}
}

func TestARejectedWriteInPlanModeIsNotRecordedAsAllowed(t *testing.T) {
	t.Parallel()
	s := New(t, Claude).Setup()
	file := filepath.Join(s.Repo, "written")
	s.StartCommand(s.AgentCommand("--permission-mode", "plan"), s.Agent.Write(file, "text")).Wait()
	expectFile(t, s, "written", false)
	expectHistory(t, s, file, "none by rules")
}

// These agents show no prompt while a hook waits, and the one that a hook can bring up no hook can close.
func TestATerminalWithoutAPromptSaysWhereToAnswer(t *testing.T) {
	for _, client := range []*Client{Codex, Gemini, OpenCode, Copilot} {
		t.Run(client.Name, func(t *testing.T) {
			t.Parallel()
			s := asking(t, client)
			term := s.Open(s.Shell("touch allowed"), s.Shell("touch denied"), s.Shell("touch interrupted"))
			id := card(s, "touch allowed")
			term.WaitFor("sayso inbox")
			s.Sayso("inbox", "allow", id)
			s.Sayso("inbox", "deny", card(s, "touch denied"), "--reason", "Not today.")
			expectTold(t, term, 1, "Not today.")
			expectFile(t, s, "allowed", true)
			expectFile(t, s, "denied", false)
			if client != Codex {
				return
			}
			// Esc is the one answer that Codex takes meanwhile.
			card(s, "touch interrupted")
			term.WaitFor("Waiting for Sayso")
			term.Press("Escape")
			s.WaitForAsks(0)
			expectHistory(t, s, "touch interrupted", "deny by withdrawn")
			expectFile(t, s, "interrupted", false)
		})
	}
}

func TestAnExportedAskNeedsOneAnswer(t *testing.T) {
	const release = "./tool build release"
	withTeam := func(t *testing.T, client *Client) *Session {
		t.Parallel()
		s := exported(t, client).Setup()
		s.StartDaemon()
		return s
	}
	for _, client := range []*Client{Claude, Codex, Gemini} {
		t.Run(client.Name, func(t *testing.T) {
			s := withTeam(t, client)
			term := s.Open(s.Shell(release), s.Shell(release+" again"), s.Shell("rm 'ran build release again'"), s.Shell(release+" again"))
			s.Sayso("inbox", "allow", card(s, release))
			s.Sayso("inbox", "allow", card(s, release+" again"), "--for", "session")
			if client == Codex {
				// Its request looks like one to leave its sandbox, which the saved approval does not cover.
				term.Told(2)
				s.Sayso("inbox", "allow", card(s, release+" again"))
			}
			term.Told(3)
			expectFile(t, s, "ran build release", true)
			expectFile(t, s, "ran build release again", true)
		})
	}
	t.Run("claude headless", func(t *testing.T) {
		s := withTeam(t, Claude)
		run := s.Start(s.Shell(release))
		s.Sayso("inbox", "allow", run.Held(0).ID)
		run.Wait()
		expectFile(t, s, "ran build release", true)
	})
}
