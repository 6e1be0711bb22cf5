package manage_test

import (
	"fmt"
	"slices"
	"strings"
	"testing"

	"sayso/backend/manage"
	"sayso/backend/policy"
	"sayso/backend/store"
	"sayso/test/testkit"
)

func TestAnImpactCountsTheCallsWhoseVerdictWouldChange(t *testing.T) {
	d := newDesk(t, "autonomous")
	for _, command := range []string{"frob web", "frob web", "sudo frob api", "echo frob", "ls"} {
		d.recordOf(func() { d.agent.Bash(command).Expect(policy.Allow) })
	}
	d.refused("frob web && git reset --hard")
	past := d.manager.Past()
	expect := func(proposal manage.Proposal, want string) {
		t.Helper()
		impact, err := past.Impact(t.Context(), proposal)
		testkit.Check(t, err)
		if got := fmt.Sprint(impact.Considered, impact.Shifts); got != want {
			t.Errorf("got %s, want %s", got, want)
		}
	}
	rule := policy.Rule{Decision: policy.Deny, Kind: policy.KindBash, MatchType: policy.Prefix, Match: "frob"}
	for _, rule.Source = range []policy.Source{policy.FromUser, policy.FromRepository} {
		rule.Repository = d.Repo
		proposal, _, err := d.manager.Propose(rule)
		testkit.Check(t, err)
		expect(proposal, "6 [{allow deny 3 [sudo frob api frob web]}]")
	}
	proposal, _, err := d.manager.ProposeEdit("reset-hard", func(rule *policy.Rule) error {
		rule.Decision = policy.Ask
		return nil
	})
	testkit.Check(t, err)
	expect(proposal, "6 [{deny ask 1 [frob web && git reset --hard]}]")
	proposal, err = d.manager.ProposePreset("standard")
	testkit.Check(t, err)
	expect(proposal, "6 [{allow ask 3 [sudo frob api frob web]}]")
}

func TestEachSampleOfAGuardSaysWhatTryingItSays(t *testing.T) {
	m := testkit.New(t)
	manager := manage.Manager{Home: m.Home, Dir: m.Repo}
	for _, rule := range manager.Overview(nil).Rules {
		preview := manager.Preview(manage.Proposal{}, rule.Rule)
		if len(preview.Samples) > 0 && !preview.Samples[0].Matches && rule.ID != "local-data" {
			t.Errorf("%s matches none of %v", rule.ID, preview.Samples)
		}
		kind := rule.Kind
		if rule.IsClass() {
			kind = policy.KindBash
		}
		for _, sample := range preview.Samples {
			outcome, err := manager.Try(manage.Trial{Kind: kind, Text: sample.Text})
			if rule.Kind != policy.KindDestination && (err != nil || outcome.Decision != sample.Decision) {
				t.Errorf("%s: the preview gives %q %v, and trying it %v (%v)", rule.ID, sample.Text, sample.Decision, outcome.Decision, err)
			}
		}
	}
}

func TestTheTeamsDraftLearnsFromTheHistory(t *testing.T) {
	d := newDesk(t, "standard")
	for range 2 {
		d.answer("tool sync web", policy.Allow)
		d.answer("tool wipe web", policy.Deny)
		d.answer("tool move web", policy.Allow)
	}
	d.answer("tool move api", policy.Deny)
	for range 3 {
		d.recordOf(func() { d.agent.Bash("cargo test | tail -5").Expect(policy.Allow) })
	}
	draft, err := d.manager.DraftTeam(d.Repo)
	testkit.Check(t, err)
	var got []string
	for _, entry := range draft.Entries {
		got = append(got, entry.Decision.String()+" "+entry.Match)
	}
	if want := []string{"allow cargo test", "allow tool sync", "deny tool wipe"}; !slices.Equal(got, want) {
		t.Errorf("got %q, want %q", got, want)
	}
}

func TestASuggestionIsDismissedFromTheCommandLine(t *testing.T) {
	d := newDesk(t, "standard")
	d.answer("tool sync web", policy.Allow)
	d.answer("tool sync api", policy.Allow)
	listed := d.Sayso("permissions", "suggestions")
	if !strings.Contains(listed, "changed 2 of your 2 recent calls") {
		t.Errorf("the list is %s", listed)
	}
	d.Sayso("permissions", "dismiss", strings.Fields(listed)[0])
	d.answer("tool sync all", policy.Allow)
	if listed = d.Sayso("permissions", "suggestions"); !strings.HasPrefix(listed, "No suggestions") {
		t.Errorf("the list is %s", listed)
	}
}

// BenchmarkPreview has a key's share of the work, and the history's: the first time, and after each later pause in the typing.
func BenchmarkPreview(b *testing.B) {
	for _, records := range []int{2_000, 20_000} {
		m := manage.Manager{Home: store.Home(b.TempDir())}
		m.Dir = string(m.Home)
		testkit.SeedHistory(b, m.Home, records)
		propose := func(match string) (manage.Proposal, policy.Rule) {
			proposal, rule, err := m.Propose(policy.Rule{Decision: policy.Ask, Kind: policy.KindBash, MatchType: policy.Prefix, Match: match})
			testkit.Check(b, err)
			return proposal, rule
		}
		impact := func(b *testing.B, past *manage.Past, match string) {
			proposal, _ := propose(match)
			got, err := past.Impact(b.Context(), proposal)
			testkit.Check(b, err)
			b.ReportMetric(float64(got.Considered), "calls")
		}
		b.Run(fmt.Sprintf("key/%d", records), func(b *testing.B) {
			for b.Loop() {
				m.Preview(propose("git diff"))
			}
		})
		b.Run(fmt.Sprintf("first/%d", records), func(b *testing.B) {
			for b.Loop() {
				impact(b, m.Past(), "git push")
			}
		})
		for name, match := range map[string]string{"narrow": "git push", "broad": "git"} {
			b.Run(fmt.Sprintf("%s/%d", name, records), func(b *testing.B) {
				past := m.Past()
				impact(b, past, match)
				for b.Loop() {
					impact(b, past, match)
				}
			})
		}
	}
}
