package manage_test

import (
	"fmt"
	"strings"
	"testing"
	"time"

	"sayso/backend/history"
	"sayso/backend/inbox"
	"sayso/backend/manage"
	"sayso/backend/policy"
	"sayso/backend/store"
	"sayso/test/testkit"
)

// desk is a machine with a daemon, an agent and a manager.
type desk struct {
	*testkit.Machine
	t       *testing.T
	manager manage.Manager
	agent   *testkit.Agent
}

func newDesk(t *testing.T, preset string, rules ...policy.Rule) *desk {
	t.Parallel()
	m := testkit.New(t)
	m.SetRules(preset, rules...)
	m.StartDaemon()
	// The window's folder is no repository.
	return &desk{m, t, manage.Manager{Home: m.Home, Dir: string(m.Home)}, m.Agent("s1")}
}

// answer lets the agent ask about a command, and returns its record once the person has answered.
func (d *desk) answer(command string, decision policy.Decision) history.Record {
	d.t.Helper()
	return d.recordOf(func() {
		pending := d.agent.Bash(command)
		d.Answer(inbox.Answer{IDs: []string{d.WaitForAsks(1).Groups[0].ID}, Decision: decision})
		pending.Expect(decision)
	})
}

func (d *desk) refused(command string) history.Record {
	d.t.Helper()
	return d.recordOf(func() { d.agent.Bash(command).Expect(policy.Deny) })
}

func (d *desk) recordOf(call func()) history.Record {
	d.t.Helper()
	past := history.New(d.Home)
	last, err := past.Last()
	testkit.Check(d.t, err)
	call()
	var records []history.Record
	testkit.Eventually(d.t, "the call's record", func() bool {
		records, _ = past.After(last, 1)
		return len(records) > 0
	})
	return records[0]
}

func (d *desk) expect(command string, want policy.Decision) {
	d.t.Helper()
	outcome, err := d.manager.Try(manage.Trial{Text: command, Dir: d.Repo})
	if err != nil || outcome.Decision != want {
		d.t.Fatalf("%s: got %+v, %v, want %s", command, outcome, err, want)
	}
}

func (d *desk) suggestions(count int) []manage.Suggestion {
	d.t.Helper()
	suggestions, err := d.manager.Suggestions()
	if err != nil || len(suggestions) != count {
		d.t.Fatalf("the suggestions are %+v, %v, want %d", suggestions, err, count)
	}
	return suggestions
}

func (d *desk) accept() manage.Suggestion {
	d.t.Helper()
	accepted, err := d.manager.Accept(d.suggestions(1)[0].ID)
	testkit.Check(d.t, err)
	d.suggestions(0)
	return accepted
}

func TestARequestApprovedTwiceBecomesARule(t *testing.T) {
	d := newDesk(t, "standard")
	d.answer("npm install left-pad", policy.Allow)
	d.suggestions(0)
	d.answer("npm install chalk", policy.Allow)
	d.suggestions(1)
	d.expect("npm install ms", policy.Ask)
	if accepted := d.accept(); len(accepted.Rules) != 1 || accepted.Rules[0].Subject() != "bash prefix npm install" || len(accepted.Saved) > 0 {
		t.Errorf("accepted %+v", accepted)
	}
	d.agent.Bash("npm install ms").Expect(policy.Allow)
}

func TestAGuardedRequestBecomesASavedActionWithinItsLimits(t *testing.T) {
	d := newDesk(t, "standard")
	for range 2 {
		d.answer("git push origin main", policy.Allow)
	}
	accepted := d.accept()
	if len(accepted.Saved) != 1 || accepted.Saved[0].Expires.Sub(accepted.Saved[0].Created) != 30*time.Minute {
		t.Errorf("accepted %+v", accepted)
	}
	d.agent.Bash("git push origin main").Expect(policy.Allow)
	d.expect("git push origin other:main", policy.Ask)
}

func TestNothingIsSuggestedThatCannotOrShouldNotBeKept(t *testing.T) {
	d := newDesk(t, "standard")
	for _, command := range []string{"git push origin main:release", "npm install chalk", "cargo add serde"} {
		d.answer(command, policy.Allow)
		d.answer(command, policy.Allow)
	}
	d.suggestions(2)
	d.answer("npm install left-pad", policy.Deny)
	_, err := d.manager.Add(policy.Rule{Kind: policy.KindBash, MatchType: policy.Prefix, Match: "cargo add", Decision: policy.Deny})
	testkit.Check(t, err)
	d.suggestions(0)
}

func TestWaysForwardFromADeny(t *testing.T) {
	sudo := policy.Rule{Kind: policy.KindBash, MatchType: policy.Prefix, Match: "sudo", Decision: policy.Deny}
	for _, c := range []struct {
		preset, command string
		way             manage.Way
		then            policy.Decision
		stillDenied     string
	}{
		{"autonomous", "git push --force origin topic", manage.AskInstead, policy.Ask, "git push --force-with-lease origin topic"},
		{"autonomous", "git push --force origin topic", manage.AddException, policy.Allow, "git push --force origin other"},
		{"autonomous", "sudo apt update", manage.AddException, policy.Allow, "sudo apt upgrade"},
		{"autonomous", "sudo apt install jq", manage.AddException, policy.Allow, "sudo apt install jq nmap"},
		{"autonomous", "cat '[id]/.env'", manage.AddException, policy.Allow, "cat i/.env"},
		{"autonomous", "grep -r KEY '[id]'", manage.AddException, policy.Allow, "cat '[id]/.env.local'"},
		{"secure", "cat ~/notes.txt", manage.AskInstead, policy.Ask, "cat ~/diary.txt"},
		{"secure", "cat ~/notes.txt", manage.AddException, policy.Allow, "cat ~/diary.txt"},
	} {
		t.Run(fmt.Sprint(c.way, " ", c.command), func(t *testing.T) {
			d := newDesk(t, c.preset, sudo)
			d.Write("[id]/.env", "KEY=1\n")
			record := d.refused(c.command)
			d.manager.Unblocks(record.Repository, record.Blocks)
			d.expect(c.command, policy.Deny)
			_, err := d.manager.Unblock(c.way, record.Repository, record.Blocks)
			testkit.Check(t, err)
			d.expect(c.command, c.then)
			d.expect(c.stillDenied, policy.Deny)
		})
	}
}

func TestARepositorysDenyHasNoWayForward(t *testing.T) {
	d := newDesk(t, "autonomous")
	d.Write(".sayso/permissions.json", `{"version": 1, "rules": [{"kind": "bash", "match": "make deploy", "decision": "deny"}]}`)
	record := d.refused("make deploy")
	for _, offer := range d.manager.Unblocks(record.Repository, record.Blocks) {
		if !strings.Contains(offer.Withheld, "comes from the repository") {
			t.Errorf("offered %+v", offer)
		}
	}
}

func TestADraftIsAboutThePartThatAsked(t *testing.T) {
	d := newDesk(t, "standard")
	record := d.answer("git status && npm install chalk | tail -1", policy.Allow)
	drafts := d.manager.Drafts(&record)
	if len(drafts) == 0 || drafts[0].Subject() != "bash prefix npm install" || drafts[0].Decision != policy.Allow {
		t.Fatalf("the drafts are %+v", drafts)
	}
}

func TestAddingAnEditedRuleAgainKeepsBoth(t *testing.T) {
	m := manage.Manager{Home: store.Home(t.TempDir()), Dir: t.TempDir()}
	rule := policy.Rule{Kind: policy.KindFetch, Match: "example.com", Decision: policy.Deny}
	first, err := m.Add(rule)
	testkit.Check(t, err)
	_, err = m.Edit(first.ID, func(rule *policy.Rule) error {
		rule.Match = "example.org"
		return nil
	})
	testkit.Check(t, err)
	second, err := m.Add(rule)
	testkit.Check(t, err)
	_, err = m.Forget(second.ID)
	testkit.Check(t, err)
	if permissions, _ := m.Home.Permissions(); len(permissions.Rules) != 1 || permissions.Rules[0].Match != "example.org" {
		t.Errorf("the rules are %+v", permissions.Rules)
	}
}

func BenchmarkListing1000RulesAndSavedActions(b *testing.B) {
	m := testkit.New(b)
	var rules []policy.Rule
	var saved []policy.Saved
	for i := range 1000 {
		name := fmt.Sprint("tool", i)
		rules = append(rules, policy.Rule{Kind: policy.KindBash, Match: name, Decision: policy.Ask})
		saved = append(saved, policy.Saved{ID: name, Decision: policy.Allow, Kind: policy.KindBash, Lifetime: policy.Forever, Repository: m.Repo, Scope: policy.Scope{Name: policy.ScopeProgram, Key: name}})
	}
	m.SetRules("standard", rules...)
	testkit.Check(b, m.Home.UpdateSaved(func([]policy.Saved) ([]policy.Saved, error) { return saved, nil }))
	manager := manage.Manager{Home: m.Home, Dir: m.Repo}
	for b.Loop() {
		manager.Overview(nil)
		_, err := manager.SavedActions()
		testkit.Check(b, err)
	}
}
