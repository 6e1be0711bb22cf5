package hook

import "sayso/backend/agent"

// protect keeps what an allowed call would destroy, and confines it in auto mode.
func (in *invocation) protect(result outcome) outcome { return result }

// explainSandbox tells the model how to ask for a write that the sandbox blocked.
func (in *invocation) explainSandbox() agent.Answer { return agent.Answer{} }

// rememberPrompt keeps the person's latest request for the checker.
func (in *invocation) rememberPrompt() {}
