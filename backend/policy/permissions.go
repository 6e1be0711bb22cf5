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

// SetUnmatched changes the fallback of one kind. One that is the preset's own follows the preset from then on.
func (p *Permissions) SetUnmatched(kind Kind, fallback Fallback) {
	if fallback == *FindPreset(p.Preset).Unmatched.For(kind) {
		fallback = FallbackPreset
	}
	*p.Unmatched.For(kind) = fallback
}

// ChangePreset moves to another preset. A fallback that did not loosen the old preset is not kept where it would loosen the new one.
func (p *Permissions) ChangePreset(next *Preset) {
	previous := FindPreset(p.Preset)
	p.Changed = slices.Clone(p.Changed) // A preview works on a shallow copy.
	for _, kind := range Kinds {
		if own := p.Unmatched.For(kind); *own >= *previous.Unmatched.For(kind) && *own < *next.Unmatched.For(kind) {
			*own = FallbackPreset
		}
	}
	// An edit stores the whole rule, and with it limits that the person never chose.
	if push := FindRule(p.Changed, pushDefaultID); push != nil && push.Limits == previous.PushLimits {
		push.Limits = next.PushLimits
	}
	p.Preset = next.Name
}

// NarrowedGuards returns the guards that the person's changes confine to one repository or to a time.
func (p *Permissions) NarrowedGuards() []Rule {
	return slices.DeleteFunc(p.presetRules(), func(rule Rule) bool {
		return !IsGuard(rule.ID) || rule.Repository == "" && rule.Expires.IsZero()
	})
}

// AllRules returns the preset's rules, as the person changed them, and then the person's own.
func (p *Permissions) AllRules() []Rule {
	var all []Rule
	for rule := range p.eachRule {
		all = append(all, *rule)
	}
	return all
}

// presetRules returns the preset's rules as the person changed them.
func (p *Permissions) presetRules() []Rule {
	rules := FindPreset(p.Preset).Rules()
	for _, changed := range p.Changed {
		changed.Source = FromPreset
		if shipped := FindRule(rules, changed.ID); shipped != nil {
			*shipped = changed
		} else if FindRule(formerGuards, changed.ID) != nil {
			rules = append(rules, changed)
		} else if changed.Decision > Allow && FindRule(allowRules, changed.ID) != nil {
			// A looser preset's allow that the person turned into a deny or an ask outlasts that preset.
			rules = append(rules, changed)
		}
	}
	p.keepFormerChanges(rules)
	if len(p.Removed) == 0 {
		return rules
	}
	return slices.DeleteFunc(rules, func(rule Rule) bool { return slices.Contains(p.Removed, rule.ID) })
}

// eachRule yields pointers and not copies, since the person may have thousands of rules.
func (p *Permissions) eachRule(yield func(*Rule) bool) {
	fromPreset := p.presetRules()
	for i := range fromPreset {
		if !yield(&fromPreset[i]) {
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
		} else if rule.Kind == KindBash && rule.Source == FromUser {
			policy.Elsewhere = append(policy.Elsewhere, rule)
		}
	}
	for _, kind := range Kinds {
		if fallback := *p.Unmatched.For(kind); fallback != FallbackPreset {
			*policy.Unmatched.For(kind) = fallback
		}
	}
	return policy
}
