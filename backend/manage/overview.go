package manage

import (
	"cmp"
	"slices"

	"sayso/backend/policy"
	"sayso/backend/policy/describe"
)

// Rule is a rule as it is listed.
type Rule struct {
	policy.Rule
	// Title says in plain words what the rule matches, and Group what it protects or whose it is.
	Title describe.Phrase `json:"title"`
	Group string          `json:"group"`
	// Standing is set where the list was examined.
	Standing
	// Hits counts the calls in the history that the rule decided.
	Hits int `json:"hits"`
	// Editable is false for the rules of a repository or an organization.
	Editable bool `json:"editable"`
	// Changed marks a preset's rule that the person has edited.
	Changed bool `json:"changed,omitempty"`
	Expired bool `json:"expired,omitempty"`
}

// Listed gives a rule its title and its group.
func Listed(rule policy.Rule) Rule {
	return Rule{
		Rule: rule, Title: describe.Subject(&rule), Group: describe.Group(&rule), Editable: isEditable(rule),
		Standing: Standing{OverriddenBy: []policy.Rule{}},
	}
}

// Overview is the policy as a person reviews it.
type Overview struct {
	Preset string      `json:"preset"`
	Mode   policy.Mode `json:"mode"`
	// Unmatched is the decision, kind by kind, about what no rule covers.
	Unmatched policy.Unmatched `json:"unmatched"`
	// Rules come group by group.
	Rules []Rule `json:"rules"`
	// Removed are the preset's rules that the person has forgotten.
	Removed []Rule `json:"removed"`
	// Problems kept a part of the policy from loading. Each makes every call ask.
	Problems []string `json:"problems"`
}

// Overview lists the person's rules for every repository, and the rules from
// elsewhere that hold in Dir. Hits are the history's counts by rule id, or nil.
func (m Manager) Overview(hits map[string]int) Overview {
	// A damaged file gives the default preset here, and is among the policy's problems.
	permissions, _ := m.Home.Permissions()
	p := m.engine(nil).Context(m.Dir).Policy
	overview := Overview{Preset: p.Preset, Mode: p.Mode, Unmatched: p.Unmatched, Removed: []Rule{}, Problems: []string{}}
	permissions.Preset = p.Preset
	rules := permissions.AllRules()
	for _, rule := range p.Rules {
		if !isEditable(*rule) {
			rules = append(rules, *rule)
		}
	}
	for _, rule := range rules {
		listed := Listed(rule)
		listed.Hits, listed.Expired = hits[rule.ID], rule.Expired(p.Now)
		listed.Changed = rule.Source == policy.FromPreset && indexOf(permissions.Changed, rule.ID) >= 0
		overview.Rules = append(overview.Rules, listed)
	}
	slices.SortStableFunc(overview.Rules, func(a, b Rule) int {
		return slices.Index(describe.Groups, a.Group) - slices.Index(describe.Groups, b.Group)
	})
	for _, rule := range policy.FindPreset(p.Preset).Restorable() {
		if slices.Contains(permissions.Removed, rule.ID) {
			overview.Removed = append(overview.Removed, Listed(rule))
		}
	}
	for _, problem := range p.Problems {
		overview.Problems = append(overview.Problems, problem.Error())
	}
	return overview
}

// Examine says of each listed rule what keeps it from working, if anything. It passes over those that are as the preset ships them.
func (m Manager) Examine(rules []Rule) {
	bench := m.newBench(Proposal{})
	for i := range rules {
		if rule := &rules[i]; (rule.Source != policy.FromPreset || rule.Changed) && !rule.Expired {
			rule.Standing = bench.standings([]policy.Rule{rule.Rule})[0]
		}
	}
}

// Titles returns a function that names a rule by its id, also one that is gone or belongs to another repository.
func (o *Overview) Titles() func(id string) string {
	titles := make(map[string]string, len(o.Rules))
	for _, rule := range o.Rules {
		titles[rule.ID] = rule.Title.Title()
	}
	return func(id string) string {
		return cmp.Or(titles[id], describe.Shipped(id), "A rule that is gone, or holds elsewhere")
	}
}

func isEditable(rule policy.Rule) bool {
	return rule.Source == policy.FromPreset || rule.Source == policy.FromUser
}

func indexOf(rules []policy.Rule, id string) int {
	return slices.IndexFunc(rules, func(rule policy.Rule) bool { return rule.ID == id })
}
