package hook

import "sayso/backend/agent"

// findLaunch looks among the hook's ancestors for one that sayso run recorded.
func (in *invocation) findLaunch() {}

// gateFinish sends an agent that was launched with a profile back to its violations.
func (in *invocation) gateFinish() agent.Answer { return agent.Answer{} }
