package manage

import (
	"cmp"
	"slices"

	"sayso/backend/action"
	"sayso/backend/engine"
	"sayso/backend/history"
	"sayso/backend/policy"
)

// Drafts proposes rules for a call in the history: one for the general form of each
// thing that it does, the most telling first, in its repository. Nothing is written until one is added.
func (m Manager) Drafts(record *history.Record) []policy.Rule {
	drafts := generalForms(m.engine(nil).Judge(m.callOf(record)))
	if len(drafts) == 0 {
		drafts = append(drafts, exactDraft(record))
	}
	for i := range drafts {
		drafts[i].ID, drafts[i].Source, drafts[i].Decision = "", "", draftDecision(record)
		drafts[i].Repository = record.Repository
		if drafts[i].Kind == policy.KindBash && record.Ask != nil {
			drafts[i].Repository = ruleRepository(record)
		}
	}
	return drafts
}

// generalForms returns an allow for the general form of each thing that a call does, the most telling first.
func generalForms(j *engine.Judgement) []policy.Rule {
	findings := slices.Clone(j.Findings)
	slices.SortStableFunc(findings, func(a, b policy.Finding) int { return cmp.Compare(interest(b), interest(a)) })
	// Only what asks, with no rule about it, has a general form to suggest.
	uncovered := policy.Verdict{}
	for _, finding := range findings {
		if finding.Action != nil && finding.Action.Via == "" {
			uncovered.Findings = append(uncovered.Findings, policy.Finding{Action: finding.Action, Decision: policy.Ask})
		}
	}
	var forms []policy.Rule
	for _, need := range j.Policy.Needs(j.Call, &uncovered, j.Workspace) {
		if need.Suggested != nil && indexOf(forms, need.Suggested.ID) < 0 {
			forms = append(forms, *need.Suggested)
		}
	}
	return forms
}

// exactDraft is for a call that has no general form.
func exactDraft(record *history.Record) policy.Rule {
	if record.Text == "" {
		return policy.Rule{Kind: policy.KindOther, MatchType: policy.Exact, Match: record.Tool}
	}
	return policy.Rule{Kind: record.Kind, MatchType: policy.Exact, Match: record.Text}
}

// draftDecision follows what happened to the call. Only one that asked and ran is drafted as an allow.
func draftDecision(record *history.Record) policy.Decision {
	switch {
	case record.Decision == policy.Deny && (record.Ask == nil || record.By == policy.ByPerson):
		return policy.Deny
	case record.Decision == policy.Allow && record.Ask != nil:
		return policy.Allow
	default:
		return policy.Ask
	}
}

// interest ranks a finding by its decision, and then puts what only looks or wraps last.
func interest(finding policy.Finding) int {
	rank := 2 * int(finding.Decision)
	if a := finding.Action; a != nil && a.Owner == nil && !a.Traits.Has(action.ReadOnly|action.Wrapper) && !a.Provenance.Has(action.Incidental) {
		rank++
	}
	return rank
}
