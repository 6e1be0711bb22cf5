// Package hook is the program that an agent starts for each call. It decides in
// its own process, and contacts the daemon only for an ask.
package hook

import (
	"sayso/backend/agents/agent"
	"sayso/backend/engine"
	"sayso/backend/history/spool"
	"sayso/backend/inbox/checker/task"
	"sayso/backend/inbox/ipc"
	"sayso/backend/policy"
	"sayso/backend/team/org"
)

// invocation is one start of the hook.
type invocation struct {
	env     engine.Env
	adapter agent.Adapter
	traits  agent.Traits
	origin  agent.Origin
	event   *agent.Event
	// writeAhead sends the agent a line ahead of the reply.
	writeAhead func(agent.Reply)
	// prompt is set in a follow-up that waits beside the agent's own prompt.
	prompt *sharedPrompt
	// allowedOnce is set once the call has used up the person's "Allow once" on an earlier deny.
	allowedOnce *policy.Saved
}

// outcome is how a call ended.
type outcome struct {
	agent.Answer
	// judgement is the one that the answer rests on, which may be newer than the first.
	judgement *engine.Judgement
	by        policy.Decider
	// ask is set for a call that asked.
	ask *spool.Ask
	// undo is the ID of the copies that were kept for the call.
	undo string
	// forPrompt is set for an ask that goes to the agent's prompt and the inbox together.
	forPrompt *ipc.Ask
}

func (in *invocation) answer() agent.Answer {
	switch in.event.Type {
	case agent.ToolCall:
		return in.decide()
	case agent.ToolRan:
		in.keepWritten()
		in.closeRanHandover()
		in.recordRan()
		return in.explainSandbox()
	case agent.Notice:
		return in.noticeHiddenPrompt()
	case agent.Prompt:
		if answer, isForSayso := in.releaseHiddenPrompts(); isForSayso {
			return answer
		}
		in.closeEndedHandovers()
		if in.traits.HidesInterrupts {
			in.withdrawAsks()
		}
		in.rememberAgent()
		in.rememberPrompt()
		in.markTurn(true)
	case agent.TurnEnd:
		in.closeEndedHandovers()
		if !in.event.Background {
			in.withdrawAsks()
			in.dropPasses()
			in.markTurn(false)
		}
		return in.gateFinish()
	case agent.Interrupt:
		in.withdrawAsks()
	case agent.SessionStart:
		in.rememberAgent()
		return in.briefAgent()
	case agent.SessionEnd:
		in.endSession()
		in.closeEndedHandovers()
		task.End(in.env.Home, &in.event.Call)
		in.dropPasses()
	case agent.Ignored:
	}
	return agent.Answer{}
}

func (in *invocation) decide() agent.Answer {
	in.findLaunch()
	if in.event.FollowUp && in.traits.FollowUps == agent.PromptFollowUps {
		return in.answerPrompt()
	} else if in.event.FollowUp {
		return in.followUp()
	}
	j := in.judge()
	if in.event.Call.Session == agent.ProbeSession {
		return agent.Answer{Decision: policy.Deny, Reason: agent.ProbeReply}
	}
	in.markAgent(j)
	in.retireForbiddenMode(j)
	in.allowedOnce = j.SpendPass()
	result := in.settle(j)
	if in.allowedOnce != nil {
		result.by = policy.ByPerson
	}
	if result.Decision != policy.Deny {
		result = in.protect(result)
	}
	result = in.withinPlanMode(result)
	in.leavePasses(result)
	if handedOver := result.forPrompt != nil && in.handOver(result); !handedOver && !j.Call.IsTestAsk() {
		in.record(result)
	}
	return result.Answer
}

// settle gets the answer to a judgement that asks.
func (in *invocation) settle(j *engine.Judgement) outcome {
	if j.Decision == policy.Ask {
		return in.hold(j)
	}
	return ruled(j)
}

// judge reads the files afresh, and decides.
func (in *invocation) judge() *engine.Judgement {
	j := in.newEngine().Judge(&in.event.Call)
	if in.allowedOnce != nil {
		j.ReusePass(in.allowedOnce)
	}
	return j
}

// ruled is the outcome of a judgement that nobody else has a say in.
func ruled(j *engine.Judgement) outcome {
	result := outcome{Answer: agent.Answer{Decision: j.Decision, Reason: j.Reason()}, judgement: j, by: policy.ByRules}
	if j.Decision == policy.Deny {
		result.Reason = j.Refusal()
	}
	for _, finding := range j.Findings {
		if finding.Saved != nil && finding.Decision == j.Decision {
			result.by = policy.BySaved
		}
	}
	return result
}

// retireForbiddenMode catches a limit that came in a file on this machine, of which no other program of Sayso may hear.
func (in *invocation) retireForbiddenMode(j *engine.Judgement) {
	if configured := j.Config.Approvals; configured != policy.ModeRules && configured != j.Policy.Mode {
		_ = org.RetireForbiddenMode(in.env.Home) // The limit holds whether or not the file can be written.
	}
}
