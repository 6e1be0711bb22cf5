package engine

import "sayso/backend/policy"

// askIfTest makes setup's test ask wait for the person under any rules, with no answer that can be kept.
func (j *Judgement) askIfTest() {
	if !j.Call.IsTestAsk() || len(j.Actions) == 0 {
		return
	}
	rule := &policy.Rule{
		ID: "test-ask", Kind: policy.KindBash, Decision: policy.Ask, Source: policy.FromPreset,
		Reason: "this only tries the inbox", PersonOnly: true, Limits: policy.Limits{Never: true},
	}
	finding := policy.Finding{Action: j.Actions[0], Decision: policy.Ask, Rules: []*policy.Rule{rule}, Reason: rule.Reason}
	j.Verdict = policy.Verdict{Decision: policy.Ask, Findings: []policy.Finding{finding}}
}
