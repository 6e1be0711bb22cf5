package manage_test

import (
	"testing"
	"time"

	"sayso/backend/policy"
	"sayso/test/testkit"
)

func (s *studio) edit(id string, change func(*policy.Rule)) error {
	_, err := s.manager.Edit(id, func(rule *policy.Rule) error {
		change(rule)
		return nil
	})
	return err
}

func TestAnExceptionHasItsOwnRepositoryAndTime(t *testing.T) {
	s := newStudio(t, "autonomous")
	testkit.Check(t, s.edit("read-env", func(rule *policy.Rule) {
		rule.Exclusions, rule.Repository, rule.Expires = append(rule.Exclusions, ".env.development"), s.App, time.Now().Add(time.Hour)
	}))
	s.expect(policy.Allow, in("app", "cat .env.development"), in("blog", "cat .env.example"))
	s.expect(policy.Deny, in("app", "cat .env"), in("blog", "cat .env"), in("blog", "cat .env.development"), in("app", "cat ../blog/.env.development"))
	later := s.judge(in("app", "cat .env.development"))
	later.Policy.Now = later.Policy.Now.Add(2 * time.Hour)
	if got := policy.Decide(later.Policy, later.Actions, later.Workspace).Decision; got != policy.Deny {
		t.Errorf("once the exception is over: %s", got)
	}
}

func TestNoEditNarrowsAGuardAsASideEffect(t *testing.T) {
	s := newStudio(t, "autonomous")
	for name, change := range map[string]func(*policy.Rule){
		"a repository":              func(rule *policy.Rule) { rule.Repository = s.App },
		"an ask in one repository":  func(rule *policy.Rule) { rule.Decision, rule.Repository = policy.Ask, s.App },
		"an allow for a short time": func(rule *policy.Rule) { rule.Decision, rule.Expires = policy.Allow, time.Now().Add(time.Hour) },
	} {
		if s.edit("force-push", change) == nil {
			t.Errorf("%s was accepted", name)
		}
	}
}

func TestAGuardThatWasStoredNarrowedKeepsItsMeaning(t *testing.T) {
	s := newStudio(t, "autonomous")
	s.Run(`cat >~/.sayso/permissions.json <<EOF
{"version": 1, "preset": "autonomous", "changed": [
  {"id": "read-env", "kind": "read", "match": ".env*", "match_type": "glob", "decision": "deny", "exclusions": [".env.development"], "repository": "$PWD"}]}
EOF`)
	testkit.Check(t, s.edit("read-env", func(rule *policy.Rule) { rule.Reason = "mine" }))
	s.expect(policy.Deny, in("app", "cat .env"))
	s.expect(policy.Allow, in("app", "cat .env.development"), in("blog", "cat .env"))
}

func TestAFallbackDoesNotLoosenAStricterPresetByAccident(t *testing.T) {
	s := newStudio(t, "autonomous")
	for _, fallback := range []policy.Fallback{policy.FallbackAsk, policy.FallbackAllow} {
		testkit.Check(t, s.manager.SetUnmatched(policy.KindBash, fallback))
	}
	testkit.Check(t, s.manager.SetUnmatched(policy.KindRead, policy.FallbackAsk))
	testkit.Check(t, s.manager.SetUnmatched(policy.KindWrite, policy.FallbackDeny))
	// An earlier version stored a setting that was put back.
	testkit.Check(t, s.manager.Home.UpdatePermissions(func(p *policy.Permissions) error {
		p.Unmatched.Fetch = policy.FallbackAllow
		return nil
	}))
	testkit.Check(t, s.manager.SetPreset("secure"))
	want := policy.FindPreset("secure").Unmatched
	want.Write = policy.FallbackDeny
	if got := s.manager.Overview(nil).Unmatched; got != want {
		t.Errorf("got %+v, want %+v", got, want)
	}
}

func TestAnAllowThatWasEditedIntoADenyOutlastsItsPreset(t *testing.T) {
	s := newStudio(t, "autonomous")
	commit := in("app", "git commit -m x")
	testkit.Check(t, s.edit("local-git", func(rule *policy.Rule) { rule.Decision = policy.Deny }))
	testkit.Check(t, s.manager.SetPreset("secure"))
	s.expect(policy.Deny, commit)
	testkit.Check(t, s.edit("local-git", func(rule *policy.Rule) { rule.Reason = "mine" }))
	_, err := s.manager.Restore("local-git")
	testkit.Check(t, err)
	s.expect(policy.Ask, commit)
}

func TestAnEditOfThePushGuardDoesNotPinThePresetsLimits(t *testing.T) {
	s := newStudio(t, "autonomous")
	testkit.Check(t, s.edit("push-default", func(rule *policy.Rule) { rule.Reason = "mine" }))
	testkit.Check(t, s.manager.SetPreset("standard"))
	if offer := s.ask(in("app", "git push origin main"))[0].Offer; offer.MaxMinutes != 30 {
		t.Errorf("the offer is %+v", offer)
	}
}
