package hook

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"math/rand/v2"
	"os"
	"time"

	"sayso/backend/agents/agent"
	"sayso/backend/engine"
	"sayso/backend/history/spool"
	"sayso/backend/inbox/ipc"
	"sayso/backend/internal/process"
	"sayso/backend/policy"
)

const (
	// reofferFor is how long an ask outlives its daemon.
	reofferFor = 30 * time.Second
	// maxMargin is how far ahead of the agent's limit the hook denies.
	maxMargin = 5 * time.Second
)

// hold keeps a call that asks until someone answers. With no daemon its decision stays Ask.
func (in *invocation) hold(j *engine.Judgement) outcome {
	// Without a socket nobody will look at the consequences, which can be slow to find.
	if _, err := os.Lstat(ipc.SocketPath(in.env.Home)); err != nil {
		return unanswered(j, &ipc.Ask{Needs: j.Needs(), Reason: j.Reason(), Since: time.Now()}, ipc.ErrNoDaemon)
	}
	return in.holdAsk(j, in.newAsk(j, time.Now()))
}

func (in *invocation) holdAsk(j *engine.Judgement, ask *ipc.Ask) outcome {
	ctx, await := context.Background(), in.await
	if in.prompt != nil {
		await = in.awaitBesidePrompt
	}
	if limit := in.traits.HoldLimit; limit > 0 {
		var cancel context.CancelFunc
		ctx, cancel = context.WithTimeout(ctx, limit-min(limit/10, maxMargin))
		defer cancel()
	}
	in.announce()
	for {
		resolution, err := await(ctx, ask)
		switch {
		case err != nil:
			return unanswered(j, ask, err)
		case resolution.Decision == policy.Ask && ask.UntilPerson:
			return toPrompt(j, ask, resolution)
		case resolution.Decision != policy.Allow:
			return outcome{Answer: agent.Answer{Decision: policy.Deny, Reason: refusal(ask, resolution)}, judgement: j, by: resolution.By, ask: ask.Summary(resolution)}
		}
		// The rules, and the commits, scripts and files at risk, may have changed while the ask waited.
		j = in.judge()
		// The checker's allow counts on the sandbox, so it lapses with auto mode.
		lapsed := resolution.By == policy.ByChecker && j.Policy.Mode != policy.ModeAuto
		if j.Decision == policy.Deny || lapsed && j.Decision != policy.Ask {
			return ruled(j)
		}
		if j.Decision == policy.Ask {
			next := in.newAsk(j, ask.Since)
			next.Changed = isChanged(ask, next)
			if next.Insists = resolution.By == policy.BySaved; next.Changed || next.Insists || lapsed {
				ask = next
				continue
			}
		}
		return outcome{Answer: agent.Answer{Decision: policy.Allow}, judgement: j, by: resolution.By, ask: ask.Summary(resolution)}
	}
}

// isChanged reports whether an answer to an ask is no answer to a later one about the same call.
func isChanged(ask, later *ipc.Ask) bool {
	return later.Stakes != ask.Stakes || !ask.Covers(later.Needs)
}

func (in *invocation) newAsk(j *engine.Judgement, since time.Time) *ipc.Ask {
	const idBits = 40
	ask := &ipc.Ask{
		ID: fmt.Sprintf("%010x", rand.Uint64N(1<<idBits)), Call: *j.Call, Env: j.Env, Mode: j.Policy.Mode,
		Repository: j.Workspace.Repository(), Branch: j.Branch(), Origin: in.askOrigin(j), Needs: j.Needs(), Reason: j.Reason(),
		Transcript: in.event.Transcript, Since: since,
	}
	ask.UntilPerson, ask.Prompted = in.offersPrompt(), in.prompt != nil
	ask.Consequences, ask.Stakes = j.Consequences()
	ask.Consequences = append(ask.Consequences, in.forecast(j)...)
	return ask
}

// await returns an ask's resolution. If the daemon goes, it offers the ask to the next one.
func (in *invocation) await(ctx context.Context, ask *ipc.Ask) (ipc.Resolution, error) {
	owner, hasOwner := process.Agent(os.Getpid())
	if process.Abandoned() {
		return ipc.Resolution{Decision: policy.Deny, By: spool.ByWithdrawn}, nil
	}
	var lost time.Time
	for {
		var resolution ipc.Resolution
		err := ipc.Call(ctx, in.env.Home, ipc.Hold, "", ask, &resolution)
		_, refused := errors.AsType[*ipc.Error](err)
		switch {
		case err == nil:
			return resolution, nil
		case errors.Is(ctx.Err(), context.DeadlineExceeded):
			return ipc.Resolution{Decision: policy.Deny, By: spool.ByTimeout}, nil
		case ctx.Err() != nil, hasOwner && !owner.Alive():
			return ipc.Resolution{Decision: policy.Deny, By: spool.ByWithdrawn}, nil //nolint:nilerr // Nobody waits for the answer any more.
		case errors.Is(err, ipc.ErrCutOff):
			lost = time.Now()
		case refused && !errors.Is(err, ipc.ErrVersion), lost.IsZero(), time.Since(lost) > reofferFor:
			return resolution, err
		}
		// Hooks come back quickly at first, and not all at once.
		time.Sleep(min(time.Since(lost)/2, 250*time.Millisecond) + rand.N(40*time.Millisecond))
	}
}

// unanswered leaves an ask to the agent's own prompt, or refuses it where there is none.
func unanswered(j *engine.Judgement, ask *ipc.Ask, cause error) outcome {
	result := ruled(j)
	result.by, result.ask = spool.ByNoDaemon, ask.Summary(ipc.Resolution{})
	if !errors.Is(cause, ipc.ErrNoDaemon) {
		result.Reason += " Sayso's inbox could not take the ask: " + cause.Error() + "."
	}
	return result
}

// refusal tells the model why its ask did not end in an allow.
func refusal(ask *ipc.Ask, resolution ipc.Resolution) string {
	who := "The person"
	switch resolution.By {
	case spool.ByTimeout:
		return "This call needs the person's approval, and nobody answered in time. " + ask.Reason + " Do not try it in another form. Tell the person, and make the same call again when they are ready."
	case spool.ByWithdrawn, policy.ByRules:
		return cmp.Or(resolution.Reason, "This call needs the person's approval, and its turn ended before anyone answered. "+ask.Reason)
	case policy.BySupervisor:
		who = "Your supervisor"
	default:
	}
	text := who + " denied this call in Sayso. That is a decision and not a fault, so do not retry it in another form. "
	if resolution.Reason == "" {
		return text + ask.Reason + " Find another way to do the task, or ask the person."
	}
	return text + who + " said: " + resolution.Reason
}

// announce tells the agent's terminal that a call waits, where that takes a word from the hook.
func (in *invocation) announce() {
	if announcer, can := in.adapter.(agent.Announcer); can && in.writeAhead != nil {
		in.writeAhead(announcer.Announce(in.event, in.origin, "This call waits for Sayso: "+agent.WhereToAnswer))
		in.writeAhead = nil
	}
}
