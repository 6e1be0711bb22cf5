package manage_test

import (
	"strings"
	"testing"

	"sayso/backend/inbox"
	"sayso/backend/manage"
	"sayso/backend/policy"
	"sayso/test/testkit"
)

func TestAnApprovalBelongsWhereTheActionLands(t *testing.T) {
	s := newStudio(t, "autonomous")
	here, there := in("app", "git push origin main"), in("app", "git -C ../blog push origin main")
	groups := s.ask(here, there)
	if len(groups) != 2 || groups[0].Repository != s.App || groups[1].Repository != s.Dir+"/blog" || groups[1].Asks[0].Branch != "main" {
		t.Fatalf("the groups are %+v", groups)
	}
	s.answer(groups[0], allowAlways)
	s.expect(policy.Allow, here, in("app-main", "git push origin main"))
	s.expect(policy.Ask, there, in("app", "cd ../blog && git push origin main"), in("app", `cd "$X" && git push origin main`),
		in("app", "git clone https://example.com/x /tmp/x && cd /tmp/x && git push origin main"))
	s.answer(groups[1], allowAlways)
	s.expect(policy.Allow, there, in("blog", "git push origin main"))

	s.answer(s.ask(in("app", "git stash clear"))[0], inbox.Answer{Decision: policy.Allow, Lifetime: policy.Forever, Scope: policy.ScopeProgram})
	s.expect(policy.Allow, in("blog", "git -C ../app stash clear"))
	s.expect(policy.Ask, in("app", "git -C ../blog stash clear"))
}

func TestARuleForOneRepositoryFollowsCommandsToWhereTheyLand(t *testing.T) {
	s := newStudio(t, "standard")
	s.add(policy.Allow, "npm install", s.App)
	s.add(policy.Deny, "npm publish", s.Dir+"/blog")
	s.expect(policy.Allow, in("app", "npm install x"))
	s.expect(policy.Ask, in("app", "cd ../blog && npm install x"), in("blog", "npm install x"))
	s.expect(policy.Deny, in("app", "cd ../blog && npm publish"), in("blog", "cd ../app && npm publish"))
}

func TestAnApprovalForTheSessionIsSavedForTheOneInView(t *testing.T) {
	s := newStudio(t, "standard")
	first, second := attempt{"app", "s1", "npm install a"}, attempt{"app", "s2", "npm install b"}
	group := s.ask(first, second)[0]
	result := s.answer(group, inbox.Answer{Decision: policy.Allow, Lifetime: policy.Session, Shown: group.Asks[1].ID})
	if len(result.Answered) != 2 || len(result.Saved) != 1 {
		t.Errorf("got %+v", result)
	}
	s.expect(policy.Allow, second)
	s.expect(policy.Ask, first)
}

func TestNothingOffersAllOfAnInterpreterByDefault(t *testing.T) {
	s := newStudio(t, "standard")
	for _, pair := range [][2]string{
		{`python3 -c "print(1)"`, `python3 -c "print(2)"`},
		{`node --eval "1"`, `node --eval "2"`},
		{"python3 - <<EOF\nprint(1)\nEOF", "python3 - <<EOF\nprint(2)\nEOF"},
		{"python3 <<EOF\nprint(1)\nEOF", "python3 <<EOF\nprint(2)\nEOF"},
	} {
		approved, other := in("app", pair[0]), in("app", pair[1])
		if suggested := s.judge(approved).Needs()[0].Suggested; suggested != nil {
			_, err := s.manager.Add(*suggested)
			testkit.Check(t, err)
			s.expect(policy.Ask, other)
			_, err = s.manager.Forget(suggested.ID)
			testkit.Check(t, err)
		}
		s.answer(s.ask(approved)[0], allowAlways)
		s.expect(policy.Allow, approved)
		s.expect(policy.Ask, other)
	}
}

func TestAlwaysDenyOfWhatIsNeverSavedStoresWhatTheCardSays(t *testing.T) {
	s := newStudio(t, "autonomous")
	group := s.ask(in("app", "git push origin HEAD:release"))[0]
	if saved := s.answer(group, denyAlways).Saved; len(saved) != 1 || saved[0].Scope.Label != group.Title || group.Offer.Deny.Label != group.Title {
		t.Errorf("%q saved %+v", group.Title, saved)
	}
	s.expect(policy.Deny, in("app", "git push origin main:release"))
}

func TestAskMeInsteadOnASavedDenyAsksThePerson(t *testing.T) {
	s := newStudio(t, "standard")
	call := in("app", "npm install left-pad")
	s.answer(s.ask(call)[0], denyAlways)
	s.answer(s.ask(in("app", "npm audit fix"))[0], inbox.Answer{Decision: policy.Allow, Lifetime: policy.Forever, Scope: policy.ScopeProgram})
	s.expect(policy.Deny, call)
	s.mustUnblock(manage.AskInstead, call)
	if j := s.judge(call); j.Decision != policy.Ask || !j.Needs()[0].PersonOnly {
		t.Fatalf("got %s, %+v", j.Decision, j.Needs())
	}
	s.answer(s.ask(call)[0], allowAlways)
	s.expect(policy.Allow, call)
}

func TestAskMeInsteadIsNotAnsweredByAnOldApprovalOrByYolo(t *testing.T) {
	s := newStudio(t, "autonomous")
	call := in("app", "git push origin main")
	s.answer(s.ask(call)[0], allowAlways)
	_, err := s.manager.Edit("push-default", func(rule *policy.Rule) error {
		rule.Decision = policy.Deny
		return nil
	})
	testkit.Check(t, err)
	s.mustUnblock(manage.AskInstead, call)
	s.expect(policy.Ask, call)

	_, err = s.manager.SetMode(policy.ModeYolo)
	testkit.Check(t, err)
	if _, err := s.unblock(manage.AskInstead, in("app", "rm ~/.sayso/config.toml")); err == nil {
		t.Error("a guard that holds in yolo became an ask, which does not")
	}
}

func TestAnExceptionHoldsForOneCallInOneRepository(t *testing.T) {
	s := newStudio(t, "autonomous")
	s.add(policy.Deny, "docker rm", "")
	for _, call := range []string{"git push -f", "docker rm web", "cat .env"} {
		s.mustUnblock(manage.AddException, in("app", call))
		s.expect(policy.Allow, in("app", call))
		s.expect(policy.Deny, in("blog-topic", call), in("app", "cd ../blog && "+call))
	}
	s.expect(policy.Deny, in("app-main", "git push -f"), in("app", "git switch -c other && git push -f"), in("app", "git push -f origin main"),
		in("app", "docker rm web db"), in("app", "cat .env.local"))
}

func TestAllowOnceLetsOneTryOfExactlyThatCallRun(t *testing.T) {
	d := newDesk(t, "autonomous")
	const command = "git push --force origin topic"
	d.Sayso("permissions", "unblock", d.refused(command).ID, "once", "--yes")
	if listed := d.Sayso("permissions", "denied"); !strings.Contains(listed, "one more try") {
		t.Errorf("the list is:\n%s", listed)
	}
	d.WaitFor("the row to change", func(s inbox.Snapshot) bool { return len(s.Denies) == 1 && s.Denies[0].Changed != "" })
	d.agent.Bash(command + " --tags").Expect(policy.Deny)

	var tries []*testkit.Pending
	for range 4 {
		tries = append(tries, d.agent.Bash(command))
	}
	allowed := 0
	for _, try := range tries {
		if try.Wait().Decision == policy.Allow {
			allowed++
		}
	}
	if saved, _ := d.manager.SavedActions(); allowed != 1 || len(saved) != 0 {
		t.Errorf("%d tries ran, and %+v is left", allowed, saved)
	}
}

func TestAllowOnceHasLimits(t *testing.T) {
	s := newStudio(t, "autonomous")
	for _, call := range []string{"cat ~/.ssh/id_ed25519", "cat ~/.netrc", "rm -rf ~", "sayso config set approvals yolo", "git push -f; cat ~/.aws/credentials"} {
		if _, err := s.unblock(manage.AllowOnce, in("app", call)); err == nil {
			t.Errorf("%s can be allowed once", call)
		}
	}
	call := in("app", "git reset --hard")
	s.mustUnblock(manage.AllowOnce, call)
	s.Run(`mkdir .sayso && echo '{"version": 1, "rules": [{"kind": "bash", "match_type": "reset-hard", "decision": "deny"}]}' >.sayso/permissions.json`)
	if s.judge(call).SpendPass() != nil {
		t.Error("a pass went past a deny that the repository has added since")
	}
	s.Run("rm -r .sayso")
	late := s.judge(call)
	late.Policy.Now = late.Policy.Now.Add(policy.PassLife)
	if late.SpendPass() != nil || s.judge(call).SpendPass() == nil {
		t.Error("a pass must hold for its time, and no longer")
	}
}

func TestInlineCodeThatWasApprovedTwiceSuggestsThatCodeAlone(t *testing.T) {
	d := newDesk(t, "standard")
	for range 2 {
		d.answer(`python3 -c "print(1)"`, policy.Allow)
	}
	d.accept()
	d.expect(`python3 -c "print(1)"`, policy.Allow)
	d.expect(`python3 -c "print(2)"`, policy.Ask)
}

func TestAGroupSavesNoWiderScopeThanItsOfferStartsAt(t *testing.T) {
	s := newStudio(t, "autonomous")
	// The second has no target of its own, since a part of it is not known.
	groups := s.ask(in("app", "git stash drop 1"), in("app", `git stash drop "$N"`))
	if len(groups) != 1 {
		t.Fatalf("the groups are %+v", groups)
	}
	s.answer(groups[0], allowAlways)
	s.expect(policy.Ask, in("app", "git stash drop 2"))
}
