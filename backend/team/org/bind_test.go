package org_test

import (
	"reflect"
	"slices"
	"strings"
	"testing"
	"time"

	"sayso/backend/policy"
	"sayso/backend/team/org"
)

const exampleBlock = `"permission_grants": {"allow": true, "kinds": ["bash", "fetch"], "max_minutes": 30, "allow_persistent": true,
	"lifetimes": ["session", "time", "forever"], "scopes": ["branch", "remote"], "deny": ["bash prefix terraform apply"]}`

func source(t testing.TB, origin org.Origin, fields string) org.Source {
	return org.Source{Origin: origin, Standing: org.Active, Policy: parse(t, "{"+fields+"}")}
}

func TestGrantsOfSeveralSourcesOnlyTighten(t *testing.T) {
	got := org.Binding{
		source(t, org.FromJoined, `"permission_grants": {"allow": true, "kinds": ["bash", "edit", "fetch"], "max_minutes": 30,
			"lifetimes": ["session", "time"], "scopes": ["branch", "remote"]}`),
		source(t, org.FromRepository, `"permission_grants": {"allow": true, "kinds": ["bash", "write", "mcp"], "allow_persistent": true,
			"lifetimes": ["time", "forever"], "scopes": ["target", "any"]}`),
	}.Grants()
	want := &policy.Grants{
		Allow: true, Kinds: []policy.Kind{"bash", "edit"}, MaxMinutes: 30,
		Lifetimes: []policy.Lifetime{"time"}, Scopes: []policy.ScopeName{"branch"},
	}
	if !reflect.DeepEqual(got, want) {
		t.Errorf("got %+v, want %+v", got, want)
	}
	if grants := (org.Binding{}).Grants(); grants != nil {
		t.Errorf("with no organization, got %+v", grants)
	}
}

func TestOneSourceSuspendsEverySavedAllow(t *testing.T) {
	paused, shutDown, failed := source(t, org.FromJoined, exampleBlock), source(t, org.FromJoined, exampleBlock), source(t, org.FromJoined, exampleBlock)
	paused.Standing, shutDown.Standing, failed.Problem = org.Paused, org.ShutDown, org.ErrTooLarge
	for why, s := range map[string]org.Source{
		"no permission_grants block": source(t, org.FromJoined, ""),
		"permits none":               source(t, org.FromJoined, `"permission_grants": {"kinds": ["bash"]}`),
		"is paused":                  paused, "is shut down": shutDown, "could not be read": failed,
	} {
		binding := org.Binding{source(t, org.FromSystem, exampleBlock), s}
		if grants := binding.Grants(); !reflect.DeepEqual(grants, &policy.Grants{}) || !strings.Contains(binding.Terms()[0].Text, why) {
			t.Errorf("%s: got %+v and %v", why, grants, binding.Terms())
		}
	}
}

func TestTerms(t *testing.T) {
	got := org.Binding{
		source(t, org.FromJoined, exampleBlock+`, "modes": ["auto", "rules"], "presets": ["standard"], "audit": {"endpoint": "https://otel.example.com"},
			"rule_packs": {"a": "", "b": ""}, "pinned_rule_packs": ["b"]`),
		source(t, org.FromRepository, exampleBlock+`, "audit": {"endpoint": "https://other.example.com"}, "profiles": {"qa": ""}`),
	}.Terms()
	var lines []string
	for _, term := range got {
		lines = append(lines, term.Topic+": "+term.Text)
	}
	want := []string{
		"Saved allows: of the kind bash or fetch",
		"Saved allows: for the session, for up to 30 minutes or until revoked",
		"Saved allows: at the scope target, branch, program, server or remote",
		"Denied: bash prefix terraform apply",
		"Modes: rules or auto",
		"Presets: standard or secure",
		"Presets: your own allow rules open no more than standard does",
		"Presets: a repository's allows and checks do not count",
		"Rule packs: b (pinned)",
		"Rule packs: a",
		"Audit: decisions are sent to https://otel.example.com",
	}
	if !slices.Equal(lines, want) {
		t.Errorf("got\n%s", strings.Join(lines, "\n"))
	}
}

func TestForbiddenModes(t *testing.T) {
	for _, c := range []struct {
		joined, repository string
		picked, want       policy.Mode
		asks               bool
	}{
		{joined: `"rules", "auto"`, picked: "auto", want: "auto"},
		{joined: `"auto", "rules"`, picked: "yolo", want: "rules"},
		{joined: `"rules"`, picked: "off", want: "rules"},
		{joined: `"yolo", "auto"`, picked: "rules", want: "auto"},
		{joined: `"auto"`, repository: `"rules"`, picked: "yolo", want: "auto", asks: true},
		// A repository cannot choose a mode for the person, which might be a looser one.
		{repository: `"rules"`, picked: "yolo", want: "rules"},
		{repository: `"auto", "yolo"`, picked: "rules", want: "rules", asks: true},
		{repository: `"rules"`, picked: "auto", want: "auto", asks: true},
		{repository: `"rules"`, picked: "off", want: "off", asks: true},
	} {
		binding := org.Binding{source(t, org.FromJoined, `"modes": [`+c.joined+`]`), source(t, org.FromRepository, `"modes": [`+c.repository+`]`)}
		permissions := &policy.Permissions{Preset: policy.DefaultPreset}
		p := permissions.Policy(c.picked, "", time.Now())
		if err := binding.Limit(p, permissions); p.Mode != c.want || (err != nil) != c.asks {
			t.Errorf("%+v: got %s and %v", c, p.Mode, err)
		}
	}
}

func TestForbiddenPresetGivesWayToTheNearestStricterOne(t *testing.T) {
	binding := org.Binding{source(t, org.FromJoined, `"presets": ["autonomous", "standard"]`), source(t, org.FromRepository, `"presets": ["permissive", "standard"]`)}
	for picked, want := range map[string]string{"autonomous": "standard", "permissive": "standard", "standard": "standard", "secure": "secure"} {
		permissions := &policy.Permissions{Preset: picked}
		p := permissions.Policy(policy.ModeRules, "", time.Now())
		shipped := (&policy.Permissions{Preset: want}).Policy(policy.ModeRules, "", p.Now)
		shipped.Held = true
		if err := binding.Limit(p, permissions); err != nil || !reflect.DeepEqual(p, shipped) {
			t.Errorf("%s: got %+v and %v, want %+v", picked, p, err, shipped)
		}
		if err := binding.CheckPreset(picked); (err == nil) != (picked == want) {
			t.Errorf("picking %s: got %v", picked, err)
		}
	}
}

func TestMemberCannotHollowOutALimitedPreset(t *testing.T) {
	permissions := &policy.Permissions{
		Preset: "permissive", Removed: []string{"force-push", "everyday"},
		Unmatched: policy.Unmatched{Bash: policy.FallbackAllow, Fetch: policy.FallbackDeny},
		Changed: []policy.Rule{
			{ID: "reset-hard", Kind: policy.KindBash, MatchType: "reset-hard", Decision: policy.Ask},
			{ID: "local-git", Kind: policy.KindBash, MatchType: "local-git", Decision: policy.Deny},
			{ID: "read-only", Kind: policy.KindBash, MatchType: policy.Glob, Match: "*", Decision: policy.Allow},
		},
	}
	p := permissions.Policy(policy.ModeRules, "", time.Now())
	if err := (org.Binding{source(t, org.FromSystem, `"presets": ["standard"]`)}).Limit(p, permissions); err != nil {
		t.Fatal(err)
	}
	strictest := map[string]policy.Decision{}
	for _, rule := range p.Rules {
		strictest[rule.ID] = max(strictest[rule.ID], rule.Decision)
	}
	for id, want := range map[string]policy.Decision{
		"force-push": policy.Deny, "reset-hard": policy.Deny, "local-git": policy.Deny, "everyday": policy.NoOpinion, "write-roots": policy.NoOpinion,
		"read-only": policy.NoOpinion, "read-tracked": policy.Allow,
	} {
		if strictest[id] != want {
			t.Errorf("%s says %s, want %s", id, strictest[id], want)
		}
	}
	if p.Unmatched.Bash != policy.FallbackAsk || p.Unmatched.Fetch != policy.FallbackDeny {
		t.Errorf("got unmatched %+v", p.Unmatched)
	}
}

func TestALimitOnPresetsLeavesNoWayAround(t *testing.T) {
	permissions := &policy.Permissions{Preset: "secure", Rules: []policy.Rule{
		{Kind: policy.KindBash, MatchType: policy.Glob, Match: "*", Decision: policy.Allow, Repository: "/src/blog"},
	}}
	p := permissions.Policy(policy.ModeRules, "/src/shop", time.Now())
	if err := (org.Binding{source(t, org.FromJoined, `"presets": ["secure"]`)}).Limit(p, permissions); err != nil || len(p.Elsewhere) > 0 {
		t.Errorf("an allow for another repository is left: %v, %v", p.Elsewhere, err)
	}
	for _, block := range []policy.Block{{Rule: "reset-hard", Source: policy.FromPreset}, {Kind: policy.KindRead}} {
		if _, err := p.NewPass([]policy.Block{block}); err == nil {
			t.Errorf("%+v can be allowed once", block)
		}
	}
}
