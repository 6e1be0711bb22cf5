package policy

import "sayso/backend/action"

// leaveSandbox stands for the ask that no preset can turn off. A rule of the person's own lifts it.
var leaveSandbox = Rule{
	ID: "leave-sandbox", Kind: KindBash, MatchType: "leaves-sandbox", Decision: Ask, Source: FromPreset,
	Reason: "it would run outside the agent's own sandbox",
}

// guardSandbox turns allows into asks where a call leaves the agent's sandbox
// and nothing covers that. Commands such as cd and tail ride along with the rest.
func (d *decider) guardSandbox(findings []Finding) {
	var companions []*Finding
	companionsAlone := true
	for i := range findings {
		finding := &findings[i]
		a := finding.Action
		if !a.LeavesSandbox {
			continue
		}
		covered := d.allowing(a, func(rule activeRule) bool {
			return rule.Source == FromUser || rule.MatchType == classNeedsNetwork
		}) != nil
		switch {
		case covered:
		case a.Traits.Has(action.ReadOnly|action.Wrapper) && !a.Altered:
			companions = append(companions, finding)
			continue
		default:
			askToLeave(finding)
		}
		companionsAlone = false
	}
	if companionsAlone {
		for _, finding := range companions {
			askToLeave(finding)
		}
	}
}

func askToLeave(finding *Finding) {
	switch {
	case finding.Decision == Ask && len(finding.Rules) > 0:
		finding.Rules = append(finding.Rules, &leaveSandbox)
	case finding.Decision < Deny && !finding.Failed:
		*finding = Finding{Action: finding.Action, Decision: Ask, Rules: []*Rule{&leaveSandbox}, Reason: leaveSandbox.Reason}
	}
}
