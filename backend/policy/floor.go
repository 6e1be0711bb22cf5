package policy

// Admits reports whether a rule may count while the presets are limited to this one and
// stricter ones: an allow may open only what the preset opens itself. A nil preset admits all.
func (p *Preset) Admits(rule *Rule) bool {
	if rule.Decision != Allow || p.AllowsUnmatched(rule.Kind) {
		return true
	}
	for _, id := range p.allows {
		if shipped := FindRule(allowRules, id); shipped.Kind == rule.Kind && shipped.MatchType == rule.MatchType && shipped.Match == rule.Match {
			return true
		}
	}
	return false
}

// AllowsUnmatched reports whether the preset lets calls of a kind run where no rule covers them. Nil does.
func (p *Preset) AllowsUnmatched(kind Kind) bool {
	return p == nil || *p.Unmatched.For(kind) == FallbackAllow
}
