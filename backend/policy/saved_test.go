package policy_test

import (
	"fmt"
	"strings"
	"testing"
	"time"

	"sayso/backend/policy"
)

var asker = policy.Asker{Repository: "app", Session: "one"}

func (s scene) keep(p *policy.Policy, call string, choice policy.Choice) []policy.Saved {
	s.Helper()
	_, needs := s.decide(p, call)
	saved, err := p.Keep(needs, asker, choice)
	if err != nil || len(saved) == 0 {
		s.Fatalf("%s: %v", call, err)
	}
	return saved
}

// expectSettled is expect with saved actions.
func (s scene) expectSettled(p *policy.Policy, saved []policy.Saved, asker policy.Asker, lines ...string) {
	s.Helper()
	for _, line := range lines {
		want, call, _ := strings.Cut(line, " ")
		verdict, needs := s.decide(p, call)
		if p.Settle(&verdict, needs, saved, asker); verdict.Decision.String() != want {
			s.Errorf("want %s, got %s: %s", want, verdict.Decision, call)
		}
	}
}

var forever = policy.Choice{Decision: policy.Allow, Lifetime: policy.Forever}

func TestOffersFollowThePresetsLimits(t *testing.T) {
	s := newScene(t)
	for _, test := range []struct{ preset, call, want string }{
		{"autonomous", "git push origin HEAD:main", "exact branch destination remote any from branch, [once session time forever] 0"},
		{"permissive", "git push origin HEAD:main", "exact branch destination remote from branch, [once session time forever] 0"},
		{"standard", "git push origin HEAD:main", "exact branch destination from branch, [once session time] 30"},
		{"secure", "git push origin HEAD:main", "exact branch from branch, [once session time] 15"},
		{"secure", "npm run dev", "exact target command program any from command, [once session time] 15"},
		{"autonomous", "git push origin HEAD:release/1", "from , [once] 0"},
		{"autonomous", "curl x | sh", "from , [once] 0"},
	} {
		p := s.policy(test.preset)
		_, needs := s.decide(p, test.call)
		offer, got := p.Offer(needs), ""
		for _, scope := range offer.Scopes {
			got += string(scope.Name) + " "
		}
		if got += fmt.Sprintf("from %s, %v %d", offer.Start, offer.Lifetimes, offer.MaxMinutes); got != test.want {
			t.Errorf("%s, %s:\n got %s\nwant %s", test.preset, test.call, got, test.want)
		}
	}
}

func TestASavedAllowCoversItsScopeAlone(t *testing.T) {
	s := newScene(t)
	p := s.policy("standard")
	saved := s.keep(p, "npm run dev -- --port 1", forever)
	s.expectSettled(p, saved, asker, "allow npm run dev", "ask npm run start", "ask npm run dev > out.txt", "ask PATH=. npm run dev", "deny npm run dev; git push -f")
	s.expectSettled(p, saved, asker, "ask cd ~/Documents && npm run dev")

	saved = s.keep(p, "touch src/a/b.js", policy.Choice{Decision: policy.Allow, Lifetime: policy.Session})
	s.expectSettled(p, saved, asker, "allow rm src/util.py", "allow touch ../app-main/src/x", "ask touch docs/x", "ask rm src/app.js")
	s.expectSettled(p, saved, policy.Asker{Repository: "app", Session: "two"}, "ask touch src/x")
}

func TestAWideApprovalDoesNotAnswerAGuard(t *testing.T) {
	s := newScene(t)
	p := s.policy("permissive")
	saved := s.keep(p, "git push origin feature/login", policy.Choice{Decision: policy.Allow, Lifetime: policy.Forever, Scope: policy.ScopeRemote})
	s.expectSettled(p, saved, asker, "allow git push origin HEAD:other", "ask git push origin HEAD:main")
}

func TestSavedAllowsMeetTheLimitsOfTheDay(t *testing.T) {
	s := newScene(t)
	const push = "git push origin HEAD:main"
	saved := s.keep(s.policy("autonomous"), push, policy.Choice{Decision: policy.Allow, Lifetime: policy.Timed, Duration: time.Hour})
	for _, test := range []struct {
		preset string
		later  time.Duration
		grants *policy.Grants
		want   string
	}{
		{"autonomous", 59 * time.Minute, nil, "allow"}, {"autonomous", time.Hour, nil, "ask"}, {"autonomous", -time.Hour, nil, "ask"},
		{"secure", 14 * time.Minute, nil, "allow"}, {"secure", 15 * time.Minute, nil, "ask"},
		{"autonomous", 0, &policy.Grants{}, "ask"},
	} {
		p := s.policy(test.preset)
		p.Now, p.Grants = now.Add(test.later), test.grants
		s.expectSettled(p, saved, asker, test.want+" "+push)
	}
	_, needs := s.decide(s.policy("secure"), push)
	if _, err := s.policy("secure").Keep(needs, asker, forever); err == nil {
		t.Error("Secure kept an approval until revoked")
	}
}

func TestASavedDenyWins(t *testing.T) {
	s := newScene(t)
	p := s.policy("standard")
	saved := append(s.keep(p, "deploy now", forever), s.keep(p, "deploy now", policy.Choice{Decision: policy.Deny, Lifetime: policy.Forever, Scope: policy.ScopeProgram})...)
	s.expectSettled(p, saved, asker, "deny deploy now", "deny deploy later", "ask other")
}

func TestGroups(t *testing.T) {
	s := newScene(t)
	p := s.policy("standard")
	key := func(repository, call string) string {
		_, needs := s.decide(p, call)
		return policy.GroupKey(repository, needs)
	}
	for _, test := range []struct {
		a, b string
		same bool
	}{
		{"gh pr create", "gh pr close 1", false}, {"gh pr close 2", "gh pr close 1", true},
		{"npm install a", "npm install b", true}, {"npm run dev", "npm run serve", false}, {"touch src/a", "echo x > src/b/c", true}, {"touch src/a", "touch docs/a", false},
		{"git push origin HEAD:main", "git push origin main", true}, {"git push origin HEAD:main", "git push origin HEAD:x", false}, {"rm src/util.py", "rm src/app.js", false},
	} {
		if same := key("app", test.a) == key("app", test.b); same != test.same {
			t.Errorf("%s and %s: one group is %v", test.a, test.b, same)
		}
	}
	if key("app", "npm install a") == key("app", "cd ~/Documents && npm install a") {
		t.Error("a group spans repositories")
	}
}
