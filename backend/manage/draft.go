package manage

import (
	"cmp"
	"slices"
	"strings"

	"sayso/backend/action"
	"sayso/backend/history"
	"sayso/backend/policy"
)

// Drafts proposes rules for a call in the history: one for the general form of each
// thing that it does, the most telling first. Nothing is written until one is added.
func (m Manager) Drafts(record *history.Record) []policy.Rule {
	j := m.engine(nil).Judge(m.callOf(record))
	findings := slices.Clone(j.Findings)
	slices.SortStableFunc(findings, func(a, b policy.Finding) int { return cmp.Compare(interest(b), interest(a)) })
	// Only what asks, with no rule about it, has a general form to suggest.
	uncovered := policy.Verdict{}
	for _, finding := range findings {
		if finding.Action != nil && finding.Action.Via == "" {
			uncovered.Findings = append(uncovered.Findings, policy.Finding{Action: finding.Action, Decision: policy.Ask})
		}
	}
	drafts := []policy.Rule{}
	for _, need := range j.Policy.Needs(j.Call, &uncovered, j.Workspace) {
		if need.Suggested != nil && indexOf(drafts, need.Suggested.ID) < 0 {
			drafts = append(drafts, *need.Suggested)
		}
	}
	for i := range drafts {
		// A rule about a call that ran unasked is made in order to stop it.
		if record.Decision == policy.Allow && record.Ask == nil {
			drafts[i].Decision = policy.Ask
		}
		drafts[i].ID = ""
	}
	return drafts
}

// interest ranks a finding by its decision, and then puts what only looks or wraps last.
func interest(finding policy.Finding) int {
	rank := 2 * int(finding.Decision)
	if a := finding.Action; a != nil && a.Owner == nil && !a.Traits.Has(action.ReadOnly|action.Wrapper) && !a.Provenance.Has(action.Incidental) {
		rank++
	}
	return rank
}

// callOf rebuilds a call from what the history keeps of it.
func (m Manager) callOf(record *history.Record) *action.Call {
	dir := cmp.Or(record.Dir, record.Repository, m.Dir)
	call := m.call(record.Kind, record.Text, dir)
	if isFileKind(record.Kind) {
		// A patch names a file on each line.
		call.Requests = nil
		for file := range strings.SplitSeq(record.Text, "\n") {
			call.Requests = append(call.Requests, m.call(record.Kind, file, dir).Requests...)
		}
	}
	call.Tool, call.LeavesSandbox = record.Tool, policy.AskedToLeaveSandbox(record.Rules)
	return call
}
