package hook

import (
	"context"
	"slices"
	"time"

	"sayso/backend/agents/agent"
	"sayso/backend/engine"
	"sayso/backend/inbox/checker/task"
	"sayso/backend/inbox/ipc"
	"sayso/backend/policy"
)

// withdrawLimit fits within the second that agents give a session's end.
const withdrawLimit = 500 * time.Millisecond

// withdrawAsks ends the session's waiting asks.
func (in *invocation) withdrawAsks() {
	ctx, cancel := context.WithTimeout(context.Background(), withdrawLimit)
	defer cancel()
	call := &in.event.Call
	turn := ipc.Turn{Agent: call.Agent, Session: call.Session, SubagentsGoOn: in.event.Type == agent.TurnEnd}
	_ = ipc.Call(ctx, in.env.Home, ipc.Withdraw, "", turn, nil) // With no daemon nothing waits.
}

// endSession ends the session's asks, and the answers that were saved for it.
func (in *invocation) endSession() {
	in.withdrawAsks()
	ends := func(saved policy.Saved) bool {
		return saved.Lifetime == policy.Session && saved.Session == in.event.Call.Session
	}
	if saved, _ := in.env.Home.Saved(); slices.ContainsFunc(saved, ends) {
		// If this fails, they still expire.
		_ = in.env.Home.UpdateSaved(func(list []policy.Saved) ([]policy.Saved, error) { return slices.DeleteFunc(list, ends), nil })
	}
}

// rememberAgent notes the hook's agent, so that its descendants cannot answer asks.
func (in *invocation) rememberAgent() {
	_ = in.env.Home.SeenAgents().RememberOwn(in.event.Call.Session, in.event.Call.StartDir) // The daemon notes it too, when it asks.
}

// rememberPrompt keeps the person's latest request for cards and for the checker.
func (in *invocation) rememberPrompt() {
	// A request that could not be written must not leave an older one in its place.
	if task.Begin(in.env.Home, &in.event.Call, in.event.Prompt) != nil {
		task.End(in.env.Home, &in.event.Call)
	}
}

func (in *invocation) inAutoMode() bool {
	in.findLaunch()
	return engine.New(in.env).Context(in.event.Call.StartDir).Policy.Mode == policy.ModeAuto
}
