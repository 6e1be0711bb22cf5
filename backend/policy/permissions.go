package policy

import (
	"fmt"
	"slices"
	"time"
)

// Permissions is the content of the person's permissions file: a preset's name
// and the changes to it, so that better guards arrive with an upgrade.
type Permissions struct {
	Preset string `json:"preset"`
	// Rules are the person's own.
	Rules []Rule `json:"rules,omitempty"`
	// Changed replaces the preset's rules of the same id.
	Changed []Rule `json:"changed,omitempty"`
	// Removed lists ids of the preset's rules.
	Removed []string `json:"removed,omitempty"`
	// Unmatched overrides the preset's setting, kind by kind.
	Unmatched Unmatched `json:"unmatched,omitzero"`
}

// Normalize tidies the permissions as people type them, and checks them.
func (p *Permissions) Normalize() error {
	if p.Preset = tidy(p.Preset); p.Preset == "" {
		p.Preset = DefaultPreset
	}
	if FindPreset(p.Preset) == nil {
		return &FieldError{"preset", fmt.Errorf("%q is no preset: use autonomous, permissive, standard or secure", p.Preset)}
	}
	if err := NormalizeRules("changed", p.Changed); err != nil {
		return err
	}
	return NormalizeRules("rules", p.Rules)
}

// AllRules returns the preset's rules, as the person changed them, and then the person's own.
func (p *Permissions) AllRules() []Rule {
	var all []Rule
	for rule := range p.eachRule {
		all = append(all, *rule)
	}
	return all
}

// eachRule copies none of the person's rules that it need not, since there may be thousands.
func (p *Permissions) eachRule(yield func(*Rule) bool) {
	shipped := FindPreset(p.Preset).Rules()
	for i := range shipped {
		rule := &shipped[i]
		for _, changed := range p.Changed {
			if changed.ID == rule.ID {
				*rule = changed
				rule.Source = FromPreset
			}
		}
		if !slices.Contains(p.Removed, rule.ID) && !yield(rule) {
			return
		}
	}
	for i := range p.Rules {
		rule := &p.Rules[i]
		if rule.Source != FromUser {
			rule = new(*rule)
			rule.Source = FromUser
		}
		if !yield(rule) {
			return
		}
	}
}

// Policy returns what the permissions mean in one repository.
func (p *Permissions) Policy(mode Mode, repository string, now time.Time) *Policy {
	preset := FindPreset(p.Preset)
	policy := &Policy{Mode: mode, Preset: preset.Name, Unmatched: preset.Unmatched, Minutes: preset.Minutes, Now: now}
	policy.Rules = make([]*Rule, 0, len(guards)+len(allowRules)+len(p.Rules))
	for rule := range p.eachRule {
		if rule.Repository == "" || rule.Repository == repository {
			policy.Rules = append(policy.Rules, rule)
		}
	}
	for _, kind := range Kinds {
		if fallback := *p.Unmatched.For(kind); fallback != FallbackPreset {
			*policy.Unmatched.For(kind) = fallback
		}
	}
	return policy
}
