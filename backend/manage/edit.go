package manage

import (
	"cmp"
	"fmt"
	"slices"

	"sayso/backend/policy"
)

// Edit changes one of the person's rules or of the preset's. The rule keeps its id.
func (m Manager) Edit(id string, edit func(*policy.Rule) error) (Change, error) {
	var rule policy.Rule
	permissions, err := m.update(func(p *policy.Permissions) (err error) {
		rule, err = m.editRule(p, id, edit)
		return err
	})
	if err != nil {
		return Change{}, err
	}
	return Change{rule, m.Preview(Proposal{Permissions: &permissions}, rule)}, nil
}

func (m Manager) editRule(p *policy.Permissions, id string, edit func(*policy.Rule) error) (policy.Rule, error) {
	old, err := m.findRule(p, id)
	if err != nil {
		return old, err
	}
	rule := old
	rule.Exclusions, rule.Exceptions = slices.Clone(old.Exclusions), slices.Clone(old.Exceptions)
	if err := edit(&rule); err != nil {
		return rule, err
	}
	rule.ID = id
	if err := keepReach(&old, &rule); err != nil {
		return rule, err
	}
	if rule.Decision == policy.Allow {
		rule.Exceptions = nil
	}
	// The words that explained a guard would be wrong on an allow, and the other way round.
	if (rule.Decision == policy.Allow) != (old.Decision == policy.Allow) && old.Source == policy.FromPreset && rule.Reason == old.Reason {
		rule.Reason, rule.Instead = "", ""
	}
	check := checkNewRule
	// What the file holds already may stay, so that its other parts can be edited.
	if rule.Subject() == old.Subject() && (rule.Decision == old.Decision || rule.Decision != policy.Allow || rule.IsClass()) {
		check = checkRule
	}
	if err := check(&rule); err != nil {
		return rule, err
	}
	stored := rule
	rule.Source = old.Source
	if old.Source == policy.FromUser {
		p.Rules[indexOf(p.Rules, id)] = stored
		return rule, nil
	}
	p.Changed = without(p.Changed, id)
	if !isAsShipped(p.Preset, rule) {
		p.Changed = append(p.Changed, stored)
	}
	return rule, nil
}

func (m Manager) findRule(p *policy.Permissions, id string) (policy.Rule, error) {
	rules := p.AllRules()
	if i := indexOf(rules, id); i >= 0 {
		return rules[i], nil
	}
	for _, rule := range m.engine(p).Context(m.Dir).Policy.Rules {
		if rule.ID == id {
			return policy.Rule{}, notEditable(rule)
		}
	}
	return policy.Rule{}, fmt.Errorf("no rule has the id %q: see sayso permissions list", id)
}

func notEditable(rule *policy.Rule) error {
	return fmt.Errorf("the rule %q comes from the %s, and can be changed only there", rule.Subject(), rule.Source)
}

func without(rules []policy.Rule, id string) []policy.Rule {
	return slices.DeleteFunc(rules, func(rule policy.Rule) bool { return rule.ID == id })
}

// Forget removes one of the person's rules or of the preset's, and returns it.
func (m Manager) Forget(id string) (policy.Rule, error) {
	var rule policy.Rule
	_, err := m.update(func(p *policy.Permissions) (err error) {
		rule, err = m.findRule(p, id)
		if rule.Source == policy.FromPreset {
			p.Changed, p.Removed = without(p.Changed, id), append(p.Removed, id)
		} else {
			p.Rules = without(p.Rules, id)
		}
		return err
	})
	return rule, err
}

// Restore takes back the edits to one of the preset's rules, or its removal, and returns it.
func (m Manager) Restore(id string) (policy.Rule, error) {
	var rule policy.Rule
	_, err := m.update(func(p *policy.Permissions) error {
		// An edited rule of another preset has no original in this one, so it goes.
		original := cmp.Or(policy.FindRule(policy.FindPreset(p.Preset).Restorable(), id), policy.FindRule(p.Changed, id))
		if original == nil {
			return fmt.Errorf("the %s preset has no rule with the id %q", p.Preset, id)
		}
		rule = *original
		p.Changed = without(p.Changed, id)
		p.Removed = slices.DeleteFunc(p.Removed, func(removed string) bool { return removed == id })
		return nil
	})
	return rule, err
}

// SetUnmatched decides about the calls of one kind that no rule covers. FallbackPreset returns to the preset's setting.
func (m Manager) SetUnmatched(kind policy.Kind, fallback policy.Fallback) error {
	kind, err := parseKind(kind)
	if err != nil {
		return err
	}
	_, err = m.update(func(p *policy.Permissions) error {
		p.SetUnmatched(kind, fallback)
		return nil
	})
	return err
}

// Reset goes back to the preset alone, and removes every saved action.
func (m Manager) Reset() error {
	// Both files are read before either is written, so that a damaged one leaves the other as it is.
	if _, err := m.Home.Saved(); err != nil {
		return err
	}
	_, err := m.update(func(p *policy.Permissions) error {
		*p = policy.Permissions{Preset: p.Preset}
		return nil
	})
	if err != nil {
		return err
	}
	return m.updateSaved(func([]policy.Saved) ([]policy.Saved, error) { return nil, nil })
}
