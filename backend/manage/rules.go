package manage

import (
	"errors"
	"fmt"
	"slices"
	"time"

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
	for _, rule := range policy.FindPreset(p.Preset).Rules() {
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

// Change is a rule as it was written.
type Change struct {
	policy.Rule
	// OverriddenBy lists the stricter rules that win where this one matches.
	OverriddenBy []policy.Rule `json:"overridden_by"`
}

// Add writes a rule of the person's own. Adding the same rule again replaces it.
// Adding an ask or a deny never loosens the policy: that takes Edit.
func (m Manager) Add(rule policy.Rule) (Change, error) {
	rule.ID = ""
	if err := checkRule(&rule); err != nil {
		return Change{}, err
	}
	permissions, err := m.update(func(p *policy.Permissions) error {
		if i := indexOfSame(p.Rules, &rule); i >= 0 && loosens(&p.Rules[i], &rule) {
			return fmt.Errorf("the rule %q is there already, and is stricter: change it with sayso permissions edit %s", rule.Subject(), p.Rules[i].ID)
		}
		rule = addRule(p, rule)
		return nil
	})
	if err != nil {
		return Change{}, err
	}
	rule.Source = policy.FromUser
	return Change{rule, m.overriding(rule, &permissions)}, nil
}

func indexOfSame(rules []policy.Rule, rule *policy.Rule) int {
	return slices.IndexFunc(rules, func(old policy.Rule) bool {
		return old.Subject() == rule.Subject() && old.Decision == rule.Decision && old.Repository == rule.Repository
	})
}

// loosens reports whether rule may stop less than the ask or deny that it would replace.
func loosens(old, rule *policy.Rule) bool {
	if old.Decision == policy.Allow || old.Expired(time.Now()) {
		return false
	}
	endsSooner := !rule.Expires.IsZero() && (old.Expires.IsZero() || rule.Expires.Before(old.Expires))
	exceptsMore := slices.ContainsFunc(rule.Exclusions, func(match string) bool { return !slices.Contains(old.Exclusions, match) })
	return endsSooner || exceptsMore || old.PersonOnly && !rule.PersonOnly || old.Limits != policy.Limits{} && old.Limits != rule.Limits
}

func addRule(p *policy.Permissions, rule policy.Rule) policy.Rule {
	if same := indexOfSame(p.Rules, &rule); same >= 0 {
		rule.ID = p.Rules[same].ID
		p.Rules[same] = rule
		return rule
	}
	// An edited rule keeps the id that its first form gave it.
	for n, first := 2, rule.ID; indexOf(p.Rules, rule.ID) >= 0; n++ {
		rule.ID = fmt.Sprintf("%s-%d", first, n)
	}
	p.Rules = append(p.Rules, rule)
	return rule
}

// checkRule makes a rule ready to be stored.
func checkRule(rule *policy.Rule) error {
	rule.Source = ""
	if err := rule.Normalize(); err != nil {
		return err
	}
	if rule.Decision != policy.Ask {
		rule.PersonOnly, rule.Limits = false, policy.Limits{}
	}
	if rule.Expired(time.Now()) {
		return errors.New("the rule's time is already over: give it a later expiry, or none")
	}
	return nil
}
