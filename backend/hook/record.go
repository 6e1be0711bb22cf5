package hook

import (
	"sayso/backend/engine"
	"sayso/backend/history/spool"
	"sayso/backend/policy"
)

// record appends the outcome to the history's spool. A failure changes no verdict.
func (in *invocation) record(result outcome) {
	record := in.newRecord(result)
	_ = spool.Append(in.env.Home, &record)
	// Only a command can start a process that might answer an ask.
	if call := &in.event.Call; record.Kind == policy.KindBash && !in.env.Home.SeenAgents().Knows(call.Session, call.StartDir) {
		in.rememberAgent()
	}
}

func (in *invocation) newRecord(result outcome) spool.Record {
	j := result.judgement
	record := spool.NewRecord(j.Call, result.ask)
	record.Repository, record.Mode, record.Undo = j.Workspace.Repository(), j.Policy.Mode, result.undo
	record.Decision, record.By = result.Decision, result.by
	switch {
	case result.ask == nil:
		record.Rules, record.Reason, record.Blocks = j.RuleIDs(), reasonOf(j), j.Blocks()
	// The agent's prompt has the last word, or may have had the first.
	case result.Decision == policy.Ask && in.traits.HasPrompt, result.Decision == policy.NoOpinion, in.prompt != nil:
		record.Ask.Call = spool.CallKey(j.Call)
	case result.Decision == policy.Ask:
		record.Decision = policy.Deny
	}
	return record
}

// recordRan notes that a call ran, which after the agent's own prompt means that the person approved.
func (in *invocation) recordRan() {
	if in.traits.HasPrompt {
		_ = spool.AppendRan(in.env.Home, spool.CallKey(&in.event.Call))
	}
}

// reasonOf is the judgement's reason, or that of the saved action that let the call run.
func reasonOf(j *engine.Judgement) string {
	for i := range j.Findings {
		if j.Decision == policy.Allow && j.Findings[i].Saved != nil {
			return j.Findings[i].Reason
		}
	}
	return j.Reason()
}
