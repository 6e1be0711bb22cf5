package daemon

import (
	"cmp"
	"context"
	"errors"
	"time"

	"sayso/backend/history/spool"
	"sayso/backend/inbox/ipc"
	"sayso/backend/internal/process"
	"sayso/backend/policy"
)

// hold keeps a hook waiting until its ask is resolved.
func (d *Daemon) hold(ctx context.Context, r *request) (any, error) {
	ask := &ipc.Ask{}
	if err := r.decode(ask); err != nil {
		return nil, err
	}
	ask.Env.Home = d.home
	agent, found := process.Agent(r.peer)
	if found {
		// An ask that its own agent could answer is worse than none.
		if err := d.home.SeenAgents().Remember(agent.ID, cmp.Or(ask.Call.StartDir, ask.Call.Dir)); err != nil {
			return nil, err
		}
	}
	ended, err := d.inbox.Add(ask, agent.ID)
	if err != nil {
		return nil, err
	}
	d.held.send()
	routing, stopRouting := context.WithCancel(ctx)
	defer stopRouting()
	if len(ended) == 0 {
		d.jobs.Go(func() { d.route(routing, ask) })
	}
	select {
	case resolution := <-ended:
		return resolution, nil
	case <-ctx.Done():
		d.inbox.Withdraw(ask.ID)
		// The next hook of the session records a prompted ask, and knows whether the prompt was answered.
		if errors.Is(context.Cause(ctx), errCallerDied) && !ask.Prompted {
			d.recordWithdrawn(ask, <-ended)
		}
		return nil, ctx.Err()
	}
}

// route takes an ask past the checker and its supervisor to the person.
func (d *Daemon) route(ctx context.Context, ask *ipc.Ask) {
	if ask.Prompted {
		d.inbox.Show(ask.ID, ask.Check, time.Time{})
		return
	}
	var check *spool.Check
	// Files that keep changing would otherwise have the checker allow for ever, and in vain.
	if !ask.Changed {
		check = d.check(ctx, ask)
	}
	if check != nil && check.Allowed {
		d.inbox.Resolve(ask.ID, ipc.Resolution{Decision: policy.Allow, By: policy.ByChecker, Check: check})
		return
	}
	switch hold := d.supervisorHold(ask); {
	case hold > 0:
		d.inbox.Show(ask.ID, check, time.Now().Add(hold))
		if sleep(ctx, hold) {
			d.inbox.Escalate(ask.ID, "Its supervisor did not answer in time.")
		}
	case ask.UntilPerson:
		d.inbox.Resolve(ask.ID, ipc.Resolution{Decision: policy.Ask, Check: check})
	default:
		d.inbox.Show(ask.ID, check, time.Time{})
	}
}

// recordWithdrawn stands in for a hook that was killed while it waited.
func (d *Daemon) recordWithdrawn(ask *ipc.Ask, resolution ipc.Resolution) {
	record := spool.NewRecord(&ask.Call, ask.Summary(ipc.Resolution{Check: resolution.Check}))
	record.Repository, record.Mode, record.Decision, record.By = ask.Repository, ask.Mode, policy.Deny, spool.ByWithdrawn
	_ = spool.Append(d.home, &record) // A failure here changes no verdict.
}

func (d *Daemon) withdraw(_ context.Context, r *request) (any, error) {
	var turn ipc.Turn
	if err := r.decode(&turn); err != nil {
		return nil, err
	}
	agent, _ := process.Agent(r.peer)
	d.inbox.WithdrawTurn(turn, agent.ID)
	return nil, nil
}

// agentCheck is how often waiting asks are checked for an agent that was killed, which its hook outlives.
const agentCheck = 500 * time.Millisecond

func (d *Daemon) watchAgents(ctx context.Context) {
	for {
		select {
		case <-ctx.Done():
			return
		case <-d.held:
		}
		for waiting := true; waiting && sleep(ctx, agentCheck); {
			waiting = d.inbox.WithdrawOrphans()
		}
	}
}
