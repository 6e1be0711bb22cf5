package org

import (
	"fmt"
	"slices"

	"sayso/backend/policy"
)

func (s *Source) permitsMode(mode policy.Mode) bool {
	return len(s.Policy.Modes) == 0 || slices.Contains(s.Policy.Modes, mode)
}

// permitsPreset also accepts a preset that is stricter than all that are listed.
func (s *Source) permitsPreset(name string) bool {
	names := presetNames()
	asStrict := names[max(slices.Index(names, name), 0):]
	return slices.Contains(s.Policy.Presets, name) || !slices.ContainsFunc(s.Policy.Presets, func(listed string) bool { return slices.Contains(asStrict, listed) })
}

// Modes lists the modes that every source permits. Where they agree on neither
// rules nor auto, rules is permitted.
func (b Binding) Modes() []policy.Mode {
	modes := slices.DeleteFunc(slices.Clone(policy.Modes), func(mode policy.Mode) bool {
		return slices.ContainsFunc(b, func(s Source) bool { return !s.permitsMode(mode) })
	})
	if !slices.Contains(modes, policy.ModeRules) && !slices.Contains(modes, policy.ModeAuto) {
		modes = slices.Insert(modes, 0, policy.ModeRules)
	}
	return modes
}

// Presets lists the presets that every source permits, from the loosest. The strictest always is.
func (b Binding) Presets() []string {
	return slices.DeleteFunc(presetNames(), func(name string) bool {
		return slices.ContainsFunc(b, func(s Source) bool { return !s.permitsPreset(name) })
	})
}

// CheckMode refuses a mode that a source forbids.
func (b Binding) CheckMode(mode policy.Mode) error {
	for i := range b {
		if modes := b.Modes(); !b[i].permitsMode(mode) && !slices.Contains(modes, mode) {
			return fmt.Errorf("the policy of %s does not permit the mode %s: use %s", b[i].Name(), mode, list(modes, "or"))
		}
	}
	return nil
}

// CheckPreset refuses a preset that a source forbids.
func (b Binding) CheckPreset(name string) error {
	for i := range b {
		if !b[i].permitsPreset(name) {
			return fmt.Errorf("the policy of %s does not permit the preset %s: use %s", b[i].Name(), name, list(b.Presets(), "or"))
		}
	}
	return nil
}

// Limit replaces a forbidden mode or preset in p, which was made from permissions.
// With an error, nothing can stand in for the mode, so every call has to ask.
func (b Binding) Limit(p *policy.Policy, permissions *policy.Permissions) error {
	if b.limitsPresets() {
		names, permitted := presetNames(), b.Presets()
		asStrict := names[slices.Index(names, p.Preset):]
		nearest := asStrict[slices.IndexFunc(asStrict, func(name string) bool { return slices.Contains(permitted, name) })]
		holdTo(policy.FindPreset(nearest), p, permissions)
	}
	if modes := b.WithoutRepository().Modes(); !slices.Contains(modes, p.Mode) {
		p.Mode = modes[0]
	}
	// No other mode is surely stricter than the person's: rules allows what the agent's own
	// prompt would ask in off, and what the sandbox would confine in auto. Only yolo gives way.
	if p.Mode == policy.ModeYolo && b.CheckMode(p.Mode) != nil {
		p.Mode = b.Modes()[0]
	}
	return b.CheckMode(p.Mode)
}

func (b Binding) limitsPresets() bool {
	return slices.ContainsFunc(b, func(s Source) bool { return len(s.Policy.Presets) > 0 })
}

// WithoutRepository returns the sources that may do more than tighten.
func (b Binding) WithoutRepository() Binding {
	return slices.DeleteFunc(slices.Clone(b), func(s Source) bool { return s.Origin == FromRepository })
}

// holdTo makes p at least as strict as a preset as it ships, and keeps all that the person made stricter.
func holdTo(preset *policy.Preset, p *policy.Policy, permissions *policy.Permissions) {
	shipped := preset.Rules()
	has := func(rules []policy.Rule, id string) bool {
		return slices.ContainsFunc(rules, func(rule policy.Rule) bool { return rule.ID == id })
	}
	p.Rules = slices.DeleteFunc(p.Rules, func(rule policy.Rule) bool {
		if rule.Decision == policy.Allow {
			return rule.Source == policy.FromPreset && !has(shipped, rule.ID)
		}
		return rule.Source == policy.FromPreset && !has(permissions.Changed, rule.ID)
	})
	p.Rules = append(slices.DeleteFunc(shipped, func(rule policy.Rule) bool { return rule.Decision == policy.Allow }), p.Rules...)
	for _, kind := range policy.Kinds {
		*p.Unmatched.For(kind) = max(*p.Unmatched.For(kind), *preset.Unmatched.For(kind))
	}
	p.Preset, p.Minutes = preset.Name, shorter(p.Minutes, preset.Minutes)
}
