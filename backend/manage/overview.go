package manage

import (
	"slices"

	"sayso/backend/policy"
)

// Rule is a rule as it is listed.
type Rule struct {
	policy.Rule
	// Hits counts the calls in the history that the rule decided.
	Hits int `json:"hits"`
	// Editable is false for the rules of a repository or an organization.
	Editable bool `json:"editable"`
	// Changed marks a preset's rule that the person has edited.
	Changed bool `json:"changed,omitempty"`
	Expired bool `json:"expired,omitempty"`
}

// Overview is the policy as a person reviews it.
type Overview struct {
	Preset string      `json:"preset"`
	Mode   policy.Mode `json:"mode"`
	// Unmatched is the decision, kind by kind, about what no rule covers.
	Unmatched policy.Unmatched `json:"unmatched"`
	Rules     []Rule           `json:"rules"`
	// Removed are the preset's rules that the person has forgotten.
	Removed []policy.Rule `json:"removed"`
	// Problems kept a part of the policy from loading. Each makes every call ask.
	Problems []string `json:"problems"`
}

// Overview lists the person's rules for every repository, and the rules from
// elsewhere that hold in Dir. Hits are the history's counts by rule id, or nil.
func (m Manager) Overview(hits map[string]int) Overview {
	// A damaged file gives the default preset here, and is among the policy's problems.
	permissions, _ := m.Home.Permissions()
	p := m.engine(nil).Context(m.Dir).Policy
	overview := Overview{Preset: p.Preset, Mode: p.Mode, Unmatched: p.Unmatched, Removed: []policy.Rule{}, Problems: []string{}}
	permissions.Preset = p.Preset
	rules := permissions.AllRules()
	for _, rule := range p.Rules {
		if !isEditable(*rule) {
			rules = append(rules, *rule)
		}
	}
	for _, rule := range rules {
		overview.Rules = append(overview.Rules, Rule{
			Rule: rule, Hits: hits[rule.ID], Editable: isEditable(rule), Expired: rule.Expired(p.Now),
			Changed: rule.Source == policy.FromPreset && indexOf(permissions.Changed, rule.ID) >= 0,
		})
	}
	for _, rule := range policy.FindPreset(p.Preset).Restorable() {
		if slices.Contains(permissions.Removed, rule.ID) {
			overview.Removed = append(overview.Removed, rule)
		}
	}
	for _, problem := range p.Problems {
		overview.Problems = append(overview.Problems, problem.Error())
	}
	return overview
}

func isEditable(rule policy.Rule) bool {
	return rule.Source == policy.FromPreset || rule.Source == policy.FromUser
}

func indexOf(rules []policy.Rule, id string) int {
	return slices.IndexFunc(rules, func(rule policy.Rule) bool { return rule.ID == id })
}
