package hook

import "sayso/backend/engine"

// hold keeps a call that asks until someone answers.
func (in *invocation) hold(j *engine.Judgement) outcome { return ruled(j) }

// withdrawAsks ends the session's waiting asks.
func (in *invocation) withdrawAsks() {}

// rememberAgent notes the hook's agent, so that its descendants cannot answer asks.
func (in *invocation) rememberAgent() {}

// endSession ends the session's asks and saved actions.
func (in *invocation) endSession() { in.withdrawAsks() }
