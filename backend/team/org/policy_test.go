package org_test

import (
	"reflect"
	"strings"
	"testing"

	"sayso/backend/policy"
	"sayso/backend/team/org"
	"sayso/test/testkit"
)

func parse(t testing.TB, text string) org.Policy {
	t.Helper()
	p, err := org.Parse("policy.json", []byte(text))
	testkit.Check(t, err)
	return *p
}

func TestParseTidiesWhatPeopleType(t *testing.T) {
	got := parse(t, `{"modes": [" Rules"], "presets": ["SECURE"], "members": {"ada": "Shut down"},
		"permission_grants": {"allow": true, "kinds": ["Bash"], "deny": ["  BASH  Prefix terraform apply "]}}`)
	want := org.Policy{
		Version: 1, Modes: []policy.Mode{"rules"}, Presets: []string{"secure"}, Members: map[string]org.Standing{"ada": org.ShutDown},
		Grants: &org.Grants{
			Grants: policy.Grants{Allow: true, Kinds: []policy.Kind{"bash"}, Lifetimes: []policy.Lifetime{}, Scopes: []policy.ScopeName{}},
			Deny:   []string{"bash prefix terraform apply"},
		},
	}
	if !reflect.DeepEqual(got, want) {
		t.Errorf("got %+v, want %+v", got, want)
	}
}

func TestParseNamesTheLineAtFault(t *testing.T) {
	for field, want := range map[string]string{
		`"version": 2`:                                            "newer than this Sayso",
		`"permision_grants": {}`:                                  `unknown key "permision_grants"`,
		`"permission_grants": {"kinds": ["shell"]}`:               `"shell" is no kind`,
		`"permission_grants": {"lifetimes": ["always"]}`:          "use session, time or forever",
		`"permission_grants": {"scopes": ["repo"]}`:               `"repo" is no scope`,
		`"permission_grants": {"max_minutes": -1}`:                "max_minutes lies between",
		`"permission_grants": {"max_minutes": "30"}`:              `"permission_grants.max_minutes" must be a whole number`,
		`"permission_grants": {"deny": ["terraform apply"]}`:      "an entry reads like",
		`"permission_grants": {"deny": ["read prefix a\u00a0b"]}`: "invisible character",
		`"permission_grants": {"deny": [], "Deny": []}`:           `"Deny" stands twice`,
		`"modes": ["fast"]`:                                       `"fast" is no mode`,
		`"modes": ["yolo", "off"]`:                                "must include rules or auto",
		`"presets": ["strict"]`:                                   `"strict" is no preset`,
		`"members": {"ada": "gone"}`:                              `"gone" is no standing`,
		`"rule_packs": {"../x": ""}`:                              `"../x" is no name`,
		`"pinned_profiles": ["qa.md"]`:                            `"qa.md" is no name`,
		`"refresh_seconds": -5`:                                   "refresh_seconds lies between",
		`"audit": {"endpoint": "http://example.com"}`:             "not encrypted",
		`"audit": {"endpoint": "example.com:4318"}`:               "is no address",
		`"audit": {"endpoint": "https://a:b@example.com"}`:        "may hold no password",
	} {
		_, err := org.Parse("policy.json", []byte("{\n\"organization\": \"Acme\",\n"+field+"\n}"))
		if err == nil || !strings.HasPrefix(err.Error(), "policy.json:3: ") || !strings.Contains(err.Error(), want) {
			t.Errorf("%s: got %v, want line 3 and %q", field, err, want)
		}
	}
}

func TestEveryListedScopeHasAWidth(t *testing.T) {
	for _, scope := range org.Scopes {
		if scope.Width() < 0 {
			t.Errorf("%s is no scope", scope)
		}
	}
}
