package policy

import "slices"

// NeedOf rebuilds the need that a saved action answered, with the limits as they are now.
func (p *Policy) NeedOf(s *Saved) Need {
	need := Need{Kind: s.Kind, What: s.Scope.Label, Rules: s.Rules, Scopes: s.Scopes, General: s.Scope.Name, Start: s.Scope.Name}
	if len(need.Scopes) == 0 {
		need.Scopes = []Scope{s.Scope}
	}
	need.Limits.Minutes = p.Minutes
	for _, rule := range p.Rules {
		if slices.Contains(s.Rules, rule.ID) && !rule.Expired(p.Now) {
			need.Reason = rule.Reason
			need.Limits = need.Limits.tighten(rule.Limits).tighten(Limits{Never: rule.Decision == Deny})
		}
	}
	return need
}

// AskedToLeaveSandbox reports whether the ids of the rules that asked about a call show that it left the agent's sandbox.
func AskedToLeaveSandbox(ids []string) bool { return slices.Contains(ids, leaveSandbox.ID) }
