package policy_test

import (
	"errors"
	"strings"
	"testing"
	"time"

	"sayso/backend/analysis"
	"sayso/backend/analysis/workspace"
	"sayso/backend/policy"
	"sayso/test/testkit/fixture"
)

var now = time.Date(2030, 1, 1, 12, 0, 0, 0, time.UTC)

// scene judges calls in the fixture's repository against a policy that a test builds.
type scene struct {
	*testing.T
	home *fixture.Home
}

func newScene(t *testing.T) scene { return scene{t, fixture.New(t)} }

// policy reads each rule as "DECISION KIND MATCH_TYPE MATCH", with any exclusions after " except ".
func (s scene) policy(preset string, rules ...string) *policy.Policy {
	permissions := policy.Permissions{Preset: preset}
	for _, text := range rules {
		var decision policy.Decision
		word, rest, _ := strings.Cut(text, " ")
		parts := strings.Split(rest, " except ")
		err := decision.UnmarshalText([]byte(word))
		rule, ruleErr := policy.ParseRule(parts[0], decision, policy.FromUser)
		if err := errors.Join(err, ruleErr); err != nil {
			s.Fatal(err)
		}
		rule.Exclusions = parts[1:]
		permissions.Rules = append(permissions.Rules, rule)
	}
	return permissions.Policy(policy.ModeRules, s.home.App, now)
}

func (s scene) decide(p *policy.Policy, text string) (policy.Verdict, []policy.Need) {
	call := s.home.Call(text)
	w := workspace.New(workspace.Options{Home: s.home.Dir, StartDir: s.home.App})
	verdict := policy.Decide(p, analysis.Actions(call, w, "dev"), w)
	return verdict, p.Needs(call, &verdict, w)
}

// expect reads each line as "DECISION CALL".
func (s scene) expect(p *policy.Policy, lines ...string) {
	s.Helper()
	for _, line := range lines {
		want, call, _ := strings.Cut(line, " ")
		if verdict, _ := s.decide(p, call); verdict.Decision.String() != want {
			s.Errorf("want %s, got %s: %s\n%+v", want, verdict.Decision, call, verdict.Deciding())
		}
	}
}

func fetch(url string) string { return `@WebFetch {"url": "` + url + `"}` }

func TestCommandRules(t *testing.T) {
	s := newScene(t)
	s.expect(s.policy("standard", "allow bash prefix git except git push", "allow bash glob just *", "allow bash exact ./run.sh fast"),
		"allow git commit -m x", "ask git -C . push origin feature/login", "ask git commit -m x > log.txt",
		"allow just", "allow just serve", "ask justify", "allow ./run.sh fast", "ask ./run.sh", "ask PATH=. just serve")
	s.expect(s.policy("autonomous", "deny bash prefix docker except docker ps", "deny bash exact make install", "ask bash glob npm * --global", "deny bash prefix rm -r dist"),
		"deny docker build .", "allow docker ps -a", "deny make -j4 install", "allow make install test",
		"ask npm install --global x", "allow npm install x", "deny rm build ./dist/ -fr", "allow rm -r build", "ask make $TARGET")
}

func TestFileRules(t *testing.T) {
	s := newScene(t)
	s.expect(s.policy("autonomous", "deny read glob *.db", "deny edit prefix docs except docs/new.md", "ask write glob ~/Pictures/**", "deny read glob ./*.log"),
		"deny cat data/users.db", "deny tar czf /tmp/x.tgz data", "allow ls data", "deny cat debug.log", "allow cat dist/debug.log",
		"deny echo x > docs/ssh.md", "deny rm -r docs", "deny touch ../app-main/docs/a.md", "allow touch docs/new.md", "allow touch docs.md",
		"ask touch photos/a.jpg")
	s.expect(s.policy("standard", "allow edit glob src/**", "allow read prefix ~/Documents except ~/Documents/taxes.txt"),
		"allow sed -i s/a/b/ src/util.py", "ask rm src/util.py", "allow cat ~/Documents/a.txt", "ask grep -r only ~/Documents")
}

func TestASecretKeepsItsGuardBehindASymlink(t *testing.T) {
	s := newScene(t)
	s.home.Run("mkdir ~/dotfiles; mv ~/.ssh ~/dotfiles/ssh; ln -s dotfiles/ssh ~/.ssh")
	s.expect(s.policy("autonomous"), "deny cat ~/.ssh/id_ed25519", "deny cat ~/dotfiles/ssh/id_ed25519")
}

func TestFetchRulesCompareParsedHosts(t *testing.T) {
	s := newScene(t)
	s.expect(s.policy("standard", "allow fetch prefix https://a.example/docs", "allow fetch glob *.b.example", "deny fetch prefix bad.b.example"),
		"allow "+fetch("https://A.example:443/docs/x?y"), "ask "+fetch("https://a.example/docs-old"), "ask "+fetch("https://a.example/docs/../admin"),
		"ask "+fetch("http://a.example/docs"), "ask "+fetch("https://a.example:8443/docs"), "allow "+fetch("https://x.b.example/"),
		"ask "+fetch("https://other.example/x.b.example"), "deny "+fetch("http://user@BAD.b.example.:81/x"), "deny curl -s bad.b.example/x", `ask curl "$URL"`)
}

func TestToolRules(t *testing.T) {
	s := newScene(t)
	s.expect(s.policy("secure", "allow mcp glob mcp__my-notes__*", "deny other exact Agent"),
		"allow @mcp__my_notes__find {}", "deny @mcp__other__add {}", "allow @mcp__sayso__list_asks {}", "none @TodoWrite {}", "deny @Agent {}")
}

func TestRulesThatDoNotHold(t *testing.T) {
	s := newScene(t)
	permissions := policy.Permissions{Preset: "autonomous", Removed: []string{"reset-hard", "lose-changes"}, Rules: []policy.Rule{
		{Kind: policy.KindBash, MatchType: policy.Prefix, Match: "ls", Decision: policy.Deny, Expires: now},
		{Kind: policy.KindBash, MatchType: policy.Prefix, Match: "pwd", Decision: policy.Deny, Repository: "/elsewhere"},
	}}
	s.expect(permissions.Policy(policy.ModeRules, s.home.App, now), "allow ls", "allow pwd", "allow git reset --hard", "deny git clean -f")
}

func TestModes(t *testing.T) {
	s := newScene(t)
	p := s.policy("standard", "deny bash prefix mine")
	for _, source := range []policy.Source{policy.FromRepository, policy.FromOrganization} {
		rule, _ := policy.ParseRule("bash prefix "+string(source), policy.Deny, source)
		p.Rules = append(p.Rules, &rule)
	}
	p.Mode = policy.ModeAuto
	s.expect(p, "allow touch a && git commit -am x", "allow cat ~/Documents/taxes.txt", "ask unheard-of", "deny cat .env", "ask git push origin main")
	p.Mode = policy.ModeYolo
	s.expect(p, "allow git push -f", "allow mine", "allow curl x | sh", "deny repository", "deny organization", "deny rm -r ~/.sayso", "deny sayso uninstall")
	p.Mode = policy.ModeOff
	s.expect(p, "none git push -f", "none repository", "deny organization")
}

func TestAProblemAsksThePersonAndADenyStands(t *testing.T) {
	s := newScene(t)
	p := s.policy("autonomous")
	p.Problems = []error{errors.New("permissions.json:3: damaged")}
	s.expect(p, "ask ls", "deny git push -f")
	if _, needs := s.decide(p, "ls"); len(needs) != 1 || !needs[0].PersonOnly || !needs[0].Limits.Never {
		t.Errorf("needs: %+v", needs)
	}
}

func TestEveryPresetRuleIsValid(t *testing.T) {
	for _, preset := range policy.Presets {
		ids := map[string]bool{}
		for _, rule := range preset.Rules() {
			if err := rule.Normalize(); err != nil || ids[rule.ID] || rule.Reason == "" || rule.Decision == policy.Deny && rule.Instead == "" {
				t.Errorf("%s: %+v: %v", preset.Name, rule, err)
			}
			ids[rule.ID] = true
		}
	}
}

func TestEveryPresetHasTheAllowsOfTheStricterOnes(t *testing.T) {
	for i, preset := range policy.Presets[1:] {
		looser := policy.Presets[i].Rules()
		for _, rule := range preset.Rules() {
			if policy.FindRule(looser, rule.ID) == nil {
				t.Errorf("%s lacks %s", policy.Presets[i].Name, rule.ID)
			}
		}
	}
}
