package team_test

import (
	"errors"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"sayso/backend/action"
	"sayso/backend/engine"
	"sayso/backend/policy"
	"sayso/backend/team"
	"sayso/test/testkit"
)

func sample(t *testing.T, name string) string {
	t.Helper()
	text, err := os.ReadFile(filepath.Join("testdata", "v1", name))
	testkit.Check(t, err)
	return string(text)
}

func withRules(t *testing.T) *testkit.Machine {
	t.Helper()
	m := testkit.New(t)
	m.SetRules("permissive")
	m.Commit(team.PermissionsPath, sample(t, "permissions.json"))
	m.Commit(team.ConfigPath, sample(t, "config.json"))
	return m
}

func fetch(m *testkit.Machine, dir, host string) *engine.Judgement {
	call := &action.Call{Tool: "WebFetch", Dir: dir, Requests: []action.Request{{Op: action.OpFetch, Target: "https://" + host}}}
	return engine.New(engine.NewEnv(m.Home)).Judge(call)
}

func expect(t *testing.T, m *testkit.Machine, dir, host string, want policy.Decision) {
	t.Helper()
	if j := fetch(m, dir, host); j.Decision != want {
		t.Errorf("%s: got %s, want %s: %s", host, j.Decision, want, j.Reason())
	}
}

func trust(t *testing.T, m *testkit.Machine, dir string) {
	t.Helper()
	repository, err := team.Open(m.Home, dir)
	testkit.Check(t, err)
	testkit.Check(t, team.Trust(m.Home, dir, repository.Untrusted()))
}

func TestAllowsAndChecksWaitForTrustInThatContent(t *testing.T) {
	m := withRules(t)
	expect(t, m, m.Repo, "denied.example.com", policy.Deny)
	expect(t, m, m.Repo, "docs.example.com", policy.Ask)
	if checks := fetch(m, m.Repo, "example.com").Policy.Checks; checks != nil {
		t.Errorf("untrusted checks count: %q", checks)
	}

	trust(t, m, m.Repo)
	expect(t, m, m.Repo, "docs.example.com", policy.Allow)
	if checks := fetch(m, m.Repo, "example.com").Policy.Checks; len(checks) != 2 {
		t.Errorf("got the checks %q", checks)
	}

	m.Write(team.PermissionsPath, sample(t, "permissions.json")+" ")
	expect(t, m, m.Repo, "docs.example.com", policy.Ask)
	expect(t, m, m.Repo, "denied.example.com", policy.Deny)

	trust(t, m, m.Repo)
	m.Git("checkout", ".")
	expect(t, m, m.Repo, "docs.example.com", policy.Ask)

	trust(t, m, m.Repo)
	testkit.Check(t, team.Revoke(m.Home, m.Repo))
	expect(t, m, m.Repo, "docs.example.com", policy.Ask)
}

func TestOnlyWhatWasShownIsTrusted(t *testing.T) {
	m := withRules(t)
	shown, err := team.Open(m.Home, m.Repo)
	testkit.Check(t, err)
	m.Write(team.ConfigPath, `{"checks": ["./deploy"]}`)
	if err := team.Trust(m.Home, m.Repo, shown.Untrusted()); !errors.Is(err, team.ErrChanged) {
		t.Errorf("got %v", err)
	}
}

func TestWorktreesShareRulesAndTrustButClonesDoNot(t *testing.T) {
	m := withRules(t)
	trust(t, m, m.Repo)
	linked, clone := m.Repo+"-linked", m.Repo+"-clone"
	m.Git("worktree", "add", "-q", linked, "HEAD~2")
	m.Git("clone", "-q", ".", clone)
	expect(t, m, linked, "denied.example.com", policy.Deny)
	expect(t, m, linked, "docs.example.com", policy.Allow)
	expect(t, m, clone, "docs.example.com", policy.Ask)

	m.Write(filepath.Join(linked, team.PermissionsPath), `{"rules": [
		{"kind": "fetch", "match": "branch.example.com", "decision": "deny"}, {"kind": "fetch", "match": "new.example.com", "decision": "allow"}]}`)
	expect(t, m, linked, "denied.example.com", policy.Deny)
	expect(t, m, linked, "branch.example.com", policy.Deny)
	expect(t, m, linked, "new.example.com", policy.Ask)
}

func TestHomeIsNoRepository(t *testing.T) {
	m := testkit.New(t)
	m.SetRules("autonomous")
	expect(t, m, string(m.Home), "example.com", policy.Allow)
}

func TestARuleCannotPassForAnotherSources(t *testing.T) {
	m := testkit.New(t)
	m.Write(team.PermissionsPath, `{"rules": [{"id": "push-default", "source": "organization", "kind": "fetch", "match": "example.com", "decision": "ask"}]}`)
	rule := fetch(m, m.Repo, "example.com").Findings[0].Rules[0]
	if rule.ID != "repository:push-default" || rule.Source != policy.FromRepository {
		t.Errorf("got %s from %s", rule.ID, rule.Source)
	}
}

func TestDamageAsksAndNamesItsLine(t *testing.T) {
	const deny = `{"kind": "fetch", "match": "denied.example.com", "decision": "deny"}`
	for name, c := range map[string]struct {
		path, text, want string
		stillDenies      bool
	}{
		"cut off":      {team.PermissionsPath, "{\"rules\": [\n" + deny + ",", "permissions.json:2:", false},
		"empty":        {team.PermissionsPath, "", "permissions.json:1:", false},
		"newer":        {team.PermissionsPath, `{"version": 2}`, "upgrade Sayso", false},
		"unknown kind": {team.PermissionsPath, "{\"rules\": [\n{\"kind\": \"shell\", \"match\": \"x\", \"decision\": \"deny\"},\n" + deny + "]}", "permissions.json:2:", true},
		"unknown key":  {team.PermissionsPath, "{\"rules\": [" + deny + "],\n\"rule\": []}", "permissions.json:2:", true},
		"bad decision": {team.PermissionsPath, "{\"rules\": [\n{\"decision\": \"never\"},\n" + deny + "]}", "permissions.json:2:", true},
		"bad check":    {team.ConfigPath, "{\"checks\": [\"make\",\n\"make (\"]}", "config.json:2:", false},
		"bad scoping":  {team.ConfigPath, "{\n\"scoped_checks\": \"all\"}", "config.json:2:", false},
	} {
		t.Run(name, func(t *testing.T) {
			m := testkit.New(t)
			m.Write(c.path, c.text)
			if j := fetch(m, m.Repo, "example.com"); j.Decision != policy.Ask || !strings.Contains(j.Reason(), c.want) {
				t.Errorf("got %s: %s", j.Decision, j.Reason())
			}
			if c.stillDenies {
				expect(t, m, m.Repo, "denied.example.com", policy.Deny)
			}
			if team.Trust(m.Home, m.Repo, nil) == nil {
				t.Error("a damaged file was trusted")
			}
		})
	}
}

func TestFilesAsWindowsSavesThem(t *testing.T) {
	m := testkit.New(t)
	m.Write(team.PermissionsPath, "\uFEFF"+strings.NewReplacer("\n", "\r\n", `"deny"`, `"Deny"`).Replace(sample(t, "permissions.json")))
	expect(t, m, m.Repo, "denied.example.com", policy.Deny)
	config, err := team.DecodeConfig("config.json", []byte("\uFEFF"+sample(t, "config.json")))
	if err != nil || config.ScopedChecks != team.Infer {
		t.Errorf("got %v, %v", config, err)
	}
}

func TestTrustOfVersionOneLoads(t *testing.T) {
	m := withRules(t)
	m.Write(m.Home.Path("trust.json"), strings.ReplaceAll(sample(t, "trust.json"), "/home/dev/app", filepath.ToSlash(m.Repo)))
	expect(t, m, m.Repo, "docs.example.com", policy.Allow)
}

func TestALinkOutOfTheWorktreeIsNotWrittenThrough(t *testing.T) {
	m := testkit.New(t)
	testkit.Check(t, os.Symlink(string(m.Home), filepath.Join(m.Repo, "docs")))
	tree, err := team.OpenWorktree(m.Home, m.Repo)
	testkit.Check(t, err)
	if path, err := tree.Path("docs/PERMISSIONS.md"); err == nil {
		t.Errorf("got %s", path)
	}
}

func BenchmarkLoad(b *testing.B) {
	m := testkit.New(b)
	load := func(b *testing.B) {
		for b.Loop() {
			_, err := team.Open(m.Home, m.Repo)
			testkit.Check(b, err)
		}
	}
	b.Run("without rules", load)
	text, err := os.ReadFile("testdata/v1/permissions.json")
	testkit.Check(b, err)
	m.Write(team.PermissionsPath, string(text))
	b.Run("with rules", load)
}
