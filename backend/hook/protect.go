package hook

import (
	"slices"

	"sayso/backend/action"
	"sayso/backend/engine"
	"sayso/backend/policy"
	"sayso/backend/protect/undo"
	"sayso/backend/text/mask"
)

// protect keeps what a call would destroy, and confines it in auto mode.
func (in *invocation) protect(result outcome) outcome {
	// An ask that no prompt takes over ends as a refusal.
	if result.judgement.Policy.Mode == policy.ModeOff || result.Decision == policy.Ask && !in.traits.HasPrompt {
		return result
	}
	if len(undo.Threats(result.judgement.Actions)) > 0 {
		result = in.keepFiles(result)
	}
	if result.Decision == policy.Allow {
		result = in.confine(result)
	}
	return result
}

// keepFiles asks the person about a call whose files cannot be kept.
func (in *invocation) keepFiles(result outcome) outcome {
	j := result.judgement
	id, err := in.keep(result, func(a *action.Action) bool {
		return j.Policy.Mode == policy.ModeYolo || result.by == policy.ByPerson && asked(j, a)
	})
	if err != nil {
		j.Fail(err)
		if result = in.hold(j); result.Decision == policy.Deny {
			return result
		}
		id, _ = in.keep(result, func(*action.Action) bool { return true })
	}
	result.undo = id
	return result
}

// asked reports whether an action, or the command that owns it, was among what the person answered.
func asked(j *engine.Judgement, a *action.Action) bool {
	return slices.ContainsFunc(j.Findings, func(f policy.Finding) bool {
		return f.Decision == policy.Ask && f.Action != nil && (f.Action == a || f.Action == a.Owner)
	})
}

func (in *invocation) keep(result outcome, accepted func(*action.Action) bool) (string, error) {
	j := result.judgement
	return undo.Open(in.env.Home, j.Config.Undo).Keep(undo.Request{
		Agent: j.Call.Agent, Command: mask.Command(j.Call.Text()), Actions: j.Actions, Workspace: j.Workspace,
		Undecided: result.Decision != policy.Allow, Accepted: accepted,
	})
}
