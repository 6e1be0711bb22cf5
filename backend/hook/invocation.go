// Package hook is the program that an agent starts for each call. It decides in
// its own process, and contacts the daemon only for an ask.
package hook

import (
	"sayso/backend/agent"
	"sayso/backend/engine"
	"sayso/backend/policy"
)

// invocation is one start of the hook.
type invocation struct {
	env    engine.Env
	traits agent.Traits
	event  *agent.Event
}

// outcome is how a call ended.
type outcome struct {
	agent.Answer
	// judgement is the one that the answer rests on, which may be newer than the first.
	judgement *engine.Judgement
	by        policy.Decider
}

func (in *invocation) answer() agent.Answer {
	switch in.event.Type {
	case agent.ToolCall:
		return in.decide()
	case agent.ToolRan:
		in.recordRan()
		return in.explainSandbox()
	case agent.Prompt:
		in.rememberPrompt()
	case agent.TurnEnd:
		if !in.event.Background {
			in.withdrawAsks()
		}
		return in.gateFinish()
	case agent.Interrupt, agent.SessionEnd:
		in.withdrawAsks()
	case agent.SessionStart, agent.Ignored:
	}
	return agent.Answer{}
}

func (in *invocation) decide() agent.Answer {
	in.findLaunch()
	j := in.judge()
	result := ruled(j)
	if j.Decision == policy.Ask {
		result = in.hold(j)
	}
	if result.Decision == policy.Allow {
		result = in.protect(result)
	}
	in.record(result)
	return result.Answer
}

// judge reads the files afresh, and decides.
func (in *invocation) judge() *engine.Judgement {
	return engine.New(in.env).Judge(&in.event.Call)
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
