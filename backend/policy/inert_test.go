package policy_test

import (
	"testing"

	"sayso/backend/policy"
)

func TestARuleThatWouldSilentlyMatchNothingIsRefused(t *testing.T) {
	for text, valid := range map[string]bool{
		"read exact *.pem": false, "write prefix data/*": false, "bash exact kubectl *": false,
		"fetch exact *.example.com": false, "mcp exact mcp__tracker__*": false, "read glob $HOME/notes/**": false,
		"read glob *.pem": true, "read exact app/[id]/$slug.tsx": true, "bash prefix find . -name '*.go'": true, "bash push release/*": true,
	} {
		if _, err := policy.ParseRule(text, policy.Deny, policy.FromUser); (err == nil) != valid {
			t.Errorf("%s: got %v", text, err)
		}
	}
}

func TestUnseenCharactersOfAPastedRuleAreTidied(t *testing.T) {
	for text, want := range map[string]string{
		"bash prefix terraform\u00a0apply":       "terraform apply",
		"bash prefix \u200bterraform\u202fapply": "terraform apply",
		"fetch prefix exam\u00adple.com":         "example.com",
		"read exact 9.41\u202fAM.png":            "9.41\u202fAM.png",
	} {
		if rule, err := policy.ParseRule(text, policy.Deny, policy.FromUser); err != nil || rule.Match != want {
			t.Errorf("%q: got %q, %v", text, rule.Match, err)
		}
	}
}
