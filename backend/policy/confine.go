package policy

import (
	"slices"
	"strings"

	"sayso/backend/action"
)

// leaveConfinement stands for the ask about a command that wants to run outside
// auto mode's sandbox. No rule lifts it, since only a person's approval runs outside.
var leaveConfinement = Rule{
	ID: "leave-auto-sandbox", Kind: KindBash, MatchType: "leaves-sandbox", Decision: Ask, Source: FromPreset, PersonOnly: true,
	Reason: "it would run outside Sayso's sandbox, where it can write anywhere and read your secrets",
}

// AskToLeaveConfinement makes a call ask the person before it runs outside auto mode's sandbox.
// An approval can be saved for each command, but for those that do no more than their other actions say.
func (v *Verdict) AskToLeaveConfinement() {
	acts := func(a *action.Action) bool {
		harmless := a.Traits.Has(action.ReadOnly|action.Wrapper) && !a.Altered
		return a.Via == "" && (a.Kind == action.Run && !harmless || a.Kind == action.Write && a.Owner == nil)
	}
	anyActs := slices.ContainsFunc(v.Findings, func(f Finding) bool { return f.Action != nil && acts(f.Action) })
	for i := range v.Findings {
		finding := &v.Findings[i]
		switch {
		case finding.Action == nil, finding.Failed, finding.Decision == Deny:
		case finding.Decision == Ask && len(finding.Rules) > 0:
			finding.Rules = append(finding.Rules, &leaveConfinement)
		case finding.Decision == Ask, acts(finding.Action), !anyActs:
			*finding = Finding{Action: finding.Action, Decision: Ask, Rules: []*Rule{&leaveConfinement}, Reason: leaveConfinement.Reason}
		}
	}
	v.combine()
}

// SavedCoversPrograms reports whether saved approvals cover each program in the call
// that may do more than its actions say. Otherwise one saved command could take any other out of the sandbox.
func (v *Verdict) SavedCoversPrograms() bool {
	return !slices.ContainsFunc(v.Findings, func(run Finding) bool {
		a := run.Action
		if a == nil || a.Kind != action.Run || a.Via != "" || isTransparent(a) || a.Traits.Has(action.ReadOnly) && !a.Altered {
			return false
		}
		return !slices.ContainsFunc(v.Findings, func(f Finding) bool {
			return f.Saved != nil && f.Action != nil && (f.Action == a || f.Action.Owner == a)
		})
	})
}

// UnreadableInHome lists the paths below home that a rule wholly denies to read.
// It leaves out the patterns that only matching can decide.
func (p *Policy) UnreadableInHome() []string {
	var paths []string
	for _, rule := range p.Rules {
		if rule.Kind != KindRead || rule.Decision != Deny || rule.HasExceptions() || rule.Expired(p.Now) {
			continue
		}
		patterns := []string{rule.Match}
		if rule.MatchType == "credential-store" {
			patterns = credentialStores.all()
		}
		for _, pattern := range patterns {
			if below, inHome := strings.CutPrefix(strings.TrimSuffix(pattern, "/**"), "~/"); inHome && !strings.ContainsAny(below, "*?[{") {
				paths = append(paths, below)
			}
		}
	}
	return paths
}
