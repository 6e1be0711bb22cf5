package org

import (
	"errors"
	"fmt"
	"slices"

	"sayso/backend/policy"
)

// permitsMode keeps a limit on the presets from being passed over by a mode, unless the policy lists its modes itself.
func (s *Source) permitsMode(mode policy.Mode) bool {
	switch {
	case len(s.Policy.Modes) > 0:
		return slices.Contains(s.Policy.Modes, mode)
	case len(s.Policy.Presets) == 0:
		return true
	case s.Origin == FromRepository:
		// Any other mode that a repository forbids makes every call ask.
		return mode != policy.ModeYolo
	default:
		// In auto, a checker of the member's choice decides what no rule covers.
		return mode == policy.ModeRules || mode == policy.ModeAuto && Binding{*s}.Floor().AllowsUnmatched(policy.KindBash)
	}
}

// permitsPreset also accepts a preset that is stricter than all that are listed.
func (s *Source) permitsPreset(name string) bool {
	names := presetNames()
	asStrict := names[max(slices.Index(names, name), 0):]
	return slices.Contains(s.Policy.Presets, name) || !slices.ContainsFunc(s.Policy.Presets, func(listed string) bool { return slices.Contains(asStrict, listed) })
}

// Modes lists the modes that every source permits. Where organizations agree on
// neither rules nor auto, rules is permitted. A repository cannot bring that about.
func (b Binding) Modes() []policy.Mode {
	modes := b.WithoutRepository().permitted(slices.Clone(policy.Modes))
	if !slices.Contains(modes, policy.ModeRules) && !slices.Contains(modes, policy.ModeAuto) {
		modes = slices.Insert(modes, 0, policy.ModeRules)
	}
	for _, s := range b {
		if s.Origin == FromRepository {
			modes = Binding{s}.permitted(modes)
		}
	}
	return modes
}

func (b Binding) permitted(modes []policy.Mode) []policy.Mode {
	return slices.DeleteFunc(modes, func(mode policy.Mode) bool {
		return slices.ContainsFunc(b, func(s Source) bool { return !s.permitsMode(mode) })
	})
}

// Presets lists the presets that every source permits, from the loosest. The strictest always is.
func (b Binding) Presets() []string {
	return slices.DeleteFunc(presetNames(), func(name string) bool {
		return slices.ContainsFunc(b, func(s Source) bool { return !s.permitsPreset(name) })
	})
}

// Floor returns the loosest preset that is permitted, or nil where no source limits them.
func (b Binding) Floor() *policy.Preset {
	if !b.limitsPresets() {
		return nil
	}
	return policy.FindPreset(b.Presets()[0])
}

// CheckMode refuses a mode that a source forbids.
func (b Binding) CheckMode(mode policy.Mode) error {
	modes := b.Modes()
	i := slices.IndexFunc(b, func(s Source) bool { return !s.permitsMode(mode) })
	switch {
	case i < 0 || slices.Contains(modes, mode):
		return nil
	case len(modes) == 0:
		return errors.New("the policies of this repository and your organization agree on no mode: change the modes in " + RepositoryFile)
	default:
		return fmt.Errorf("the policy of %s does not permit the mode %s: use %s", b[i].Name(), mode, list(modes, "or"))
	}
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
		floor := b.Floor()
		opensMore := func(rule *policy.Rule) bool { return !floor.Admits(rule) }
		p.Rules, p.Elsewhere = slices.DeleteFunc(p.Rules, opensMore), slices.DeleteFunc(p.Elsewhere, opensMore)
	}
	// A repository replaces yolo alone, since no other mode is surely looser than rules: rules
	// allows what the agent's own prompt would ask in off, and what the sandbox would confine in auto.
	modes := b.WithoutRepository().Modes()
	if !slices.Contains(modes, p.Mode) || p.Mode == policy.ModeYolo && b.CheckMode(p.Mode) != nil {
		p.Mode = modes[0]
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
	kept := slices.DeleteFunc(p.Rules, func(rule *policy.Rule) bool {
		if rule.Decision == policy.Allow {
			return rule.Source == policy.FromPreset && !has(shipped, rule.ID)
		}
		return rule.Source == policy.FromPreset && !has(permissions.Changed, rule.ID)
	})
	p.Rules = nil
	p.Add(slices.DeleteFunc(shipped, func(rule policy.Rule) bool { return rule.Decision == policy.Allow })...)
	p.Rules = append(p.Rules, kept...)
	for _, kind := range policy.Kinds {
		*p.Unmatched.For(kind) = max(*p.Unmatched.For(kind), *preset.Unmatched.For(kind))
	}
	p.Preset, p.Minutes, p.Held = preset.Name, shorter(p.Minutes, preset.Minutes), true
}
