package describe_test

import (
	"strings"
	"testing"

	"sayso/backend/policy"
	"sayso/backend/policy/describe"
)

func TestEveryRuleOfAPresetHasATitleOfItsOwn(t *testing.T) {
	for _, preset := range policy.Presets {
		seen := map[string]string{}
		for _, rule := range preset.Restorable() {
			title := describe.Subject(&rule).Title()
			if title != describe.Shipped(rule.ID) {
				t.Errorf("%s is listed as %q: give it a row in titles.go", rule.ID, title)
			}
			if other, taken := seen[title]; taken {
				t.Errorf("%s and %s share the title %q", rule.ID, other, title)
			}
			seen[title] = rule.ID
		}
	}
}

func TestEveryClassShowsItsMatch(t *testing.T) {
	for _, class := range policy.Classes() {
		for _, kind := range class.Kinds {
			rule := policy.Rule{Kind: kind, MatchType: class.Name}
			if class.Name.ReadsMatch() {
				rule.Match = "x"
			}
			if phrase := describe.Subject(&rule); phrase.Code != rule.Match || strings.Contains(phrase.Words, "match names") {
				t.Errorf("%s reads %q", rule.Subject(), phrase)
			}
		}
	}
}

func TestSentence(t *testing.T) {
	for want, rule := range map[string]policy.Rule{
		"Denies running commands that start with the words “npm run deploy”, in every repository.": {
			Decision: policy.Deny, Kind: policy.KindBash, MatchType: policy.Prefix, Match: "npm run deploy",
		},
		"Asks before reading files that fit “*.pem”, except “ca.pem”, in shop.": {
			Decision: policy.Ask, Kind: policy.KindRead, MatchType: policy.Glob, Match: "*.pem", Exclusions: []string{"ca.pem"}, Repository: "/src/shop",
		},
		"Denies deleting or revoking at “aws/prod”, for everyone who works in this repository.": {
			Decision: policy.Deny, Kind: policy.KindDestination, MatchType: "remote-delete", Match: "aws/prod", Source: policy.FromRepository,
		},
		// An edited guard loses the title that no longer says what it matches.
		"Denies reading files that fit “.env.prod”, in every repository.": {
			ID: "read-env", Decision: policy.Deny, Kind: policy.KindRead, MatchType: policy.Glob, Match: ".env.prod", Source: policy.FromPreset,
		},
	} {
		if got := describe.Sentence(&rule); got != want {
			t.Errorf("got  %s\nwant %s", got, want)
		}
	}
}
