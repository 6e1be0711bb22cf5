package hook

import (
	"time"

	"sayso/backend/agents/agent"
	"sayso/backend/engine"
	"sayso/backend/history/spool"
	"sayso/backend/inbox/ipc"
	"sayso/backend/policy"
)

const (
	// lookPause is the least time between two looks at a call whose prompt is open.
	lookPause = time.Second
	// restPerLook keeps the looks at a large call to a twentieth of the time.
	restPerLook = 20
)

// lookout does ahead of time what the hook does after an allow on a card. After a Yes at the prompt the call runs at once.
type lookout struct {
	next time.Time
	// kept is the fingerprint of the files at risk when undo last kept them.
	kept string
}

// lookOut judges the call again if that is due, and returns the end of an ask whose prompt has become untrue.
// Otherwise it brings undo's copies up to date.
func (in *invocation) lookOut() *ipc.Resolution {
	l, start := &in.prompt.lookout, time.Now()
	if start.Before(l.next) || in.promptState() == agent.PromptHidden {
		return nil
	}
	defer func() { l.next = time.Now().Add(max(lookPause, restPerLook*time.Since(start))) }()
	j, shown := in.judge(), &in.prompt.Ask
	if j.Decision == policy.Deny {
		return &ipc.Resolution{Decision: policy.Deny, By: policy.ByRules, Reason: j.Refusal()}
	}
	if j.Decision == policy.Ask && isChanged(shown, in.newAsk(j, shown.Since)) {
		return &ipc.Resolution{Decision: policy.Deny, By: spool.ByWithdrawn,
			Reason: "What this call puts at stake changed while it waited for approval, so Sayso closed the prompt. " +
				"If the call is still right, make it again, and the person will be asked anew."}
	}
	if in.fingerprint(j) != l.kept && in.promptStaysOpen() {
		in.cancelKept(j)
		result := in.protect(outcome{Answer: agent.Answer{Decision: policy.Ask}, judgement: j})
		l.kept = in.fingerprint(j)
		in.prompt.setUndo(result.undo)
	}
	return nil
}

// promptStaysOpen tells a change that someone else made from one by the call itself, which the prompt has just let run.
func (in *invocation) promptStaysOpen() bool {
	time.Sleep(promptPause)
	return in.promptState() == agent.PromptShown && !in.promptTookOver()
}

func (in *invocation) fingerprint(j *engine.Judgement) string {
	return in.keeper(j.Workspace, j.Config.Undo).Fingerprint(j.Actions)
}

// cancelKept tells undo that the call has not run since its files were kept. If that fails, the copies only stay listed.
func (in *invocation) cancelKept(j *engine.Judgement) {
	_ = in.keeper(j.Workspace, j.Config.Undo).Cancel(j.Actions)
}
