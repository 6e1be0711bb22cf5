package manage

import (
	"cmp"
	"regexp"
	"slices"
	"strings"

	"sayso/backend/policy"
)

// overriding returns the stricter rules that win over a rule: those with the
// same subject, and those that decide a call spelled like its match.
func (m Manager) overriding(rule policy.Rule, permissions *policy.Permissions) []policy.Rule {
	judge, dir := m.engine(permissions), cmp.Or(rule.Repository, m.Dir)
	p := judge.Context(dir).Policy
	found := []policy.Rule{}
	add := func(other *policy.Rule) {
		if other.Decision > rule.Decision && !other.Expired(p.Now) && indexOf(found, other.ID) < 0 {
			found = append(found, *other)
		}
	}
	for _, other := range p.Rules {
		if other.Subject() == rule.Subject() {
			add(other)
		}
	}
	if text, spelled := sampleOf(rule); spelled {
		for _, finding := range judge.Judge(m.call(rule.Kind, text, dir)).Findings {
			for _, other := range finding.Rules {
				add(other)
			}
		}
	}
	return found
}

var alternatives = regexp.MustCompile(`\{([^{},]*),[^{}]*\}`)

// sampleOf spells one call that the rule matches. A class has none.
func sampleOf(rule policy.Rule) (string, bool) {
	switch {
	case rule.Kind == policy.KindDestination:
		return "", false
	case rule.MatchType != policy.Glob:
		return rule.Match, slices.Contains([]policy.MatchType{policy.Exact, policy.Prefix}, rule.MatchType)
	case rule.Kind == policy.KindBash:
		return strings.ReplaceAll(rule.Match, "*", ""), true
	default:
		return strings.NewReplacer("**", "x", "*", "x", "?", "x").Replace(alternatives.ReplaceAllString(rule.Match, "$1")), true
	}
}
