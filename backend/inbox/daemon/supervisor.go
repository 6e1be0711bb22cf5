package daemon

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"math"
	"slices"
	"strings"
	"time"

	"sayso/backend/engine"
	"sayso/backend/engine/launches"
	"sayso/backend/inbox"
	"sayso/backend/inbox/ipc"
	"sayso/backend/policy"
	"sayso/backend/text/display"
)

// supervisorHold is how long an ask waits for its supervisor. With zero it goes straight to the person.
func (d *Daemon) supervisorHold(ask *ipc.Ask) time.Duration {
	if ask.PersonOnly() || !launches.Running(ask.Env.Launch.Supervisor) {
		return 0
	}
	config, err := d.home.Config()
	if err != nil {
		return 0
	}
	return time.Duration(config.SupervisorHoldSeconds) * time.Second
}

// serveSupervisors adds the supervisors' requests to d.handlers.
func (d *Daemon) serveSupervisors() {
	d.handlers[ipc.WorkerAsks] = d.workerAsks
	d.handlers[ipc.AnswerWorker] = d.answerWorker
}

// supervisorOf returns the nearest agent behind a caller, which must be a supervisor.
func (d *Daemon) supervisorOf(r *request) (*launches.Record, error) {
	record, err := launches.Of(d.home, r.peer)
	if err == nil && (record == nil || !record.Supervises()) {
		err = errors.New("this agent is no supervisor, so it has no workers: the person starts one with `sayso run --profile supervisor`")
	}
	return record, err
}

func (d *Daemon) workerAsks(ctx context.Context, r *request) (any, error) {
	var query ipc.WorkerQuery
	supervisor, err := d.supervisorOf(r)
	if err := errors.Join(err, r.decode(&query)); err != nil {
		return nil, err
	}
	name := launches.Name(supervisor.Process)
	waiting, stop := context.WithTimeout(ctx, time.Duration(query.WaitMillis)*time.Millisecond)
	defer stop()
	for {
		changed := d.inbox.Changed()
		workers := ipc.Workers{Asks: []ipc.WorkerAsk{}, Running: []ipc.Worker{}}
		for _, ask := range d.inbox.Supervised(name) {
			workers.Asks = append(workers.Asks, workerAsk(ask))
		}
		isNews := func(ask ipc.WorkerAsk) bool { return ask.CanAnswer || !slices.Contains(query.Seen, ask.ID) }
		if waiting.Err() != nil || slices.ContainsFunc(workers.Asks, isNews) {
			for _, worker := range launches.Workers(d.home, name) {
				workers.Running = append(workers.Running, ipc.Worker{ID: worker.Launch.ID, Agent: worker.Agent, Profile: worker.Launch.Profile, Dir: worker.Dir})
			}
			return workers, nil
		}
		select {
		case <-changed:
		case <-waiting.Done():
		}
	}
}

// maxWritten bounds how much of a write a supervisor is shown.
const maxWritten = 16 << 10

// workerAsk leaves out the card's diff, since it shows what a file holds, which the rules may keep from the supervisor.
func workerAsk(ask inbox.Supervised) ipc.WorkerAsk {
	card := ask.Card
	var written strings.Builder
	for i := range ask.Call.Requests {
		written.WriteString(ask.Call.Requests[i].New)
	}
	detail := written.String()
	if len(detail) > maxWritten {
		detail = detail[:maxWritten] + "\n‹the rest is too long to show›"
	}
	shown := ipc.WorkerAsk{
		ID: card.ID, Worker: ipc.Worker{ID: ask.Env.Launch.ID, Agent: card.Agent, Profile: card.Profile, Dir: card.Dir},
		Branch: card.Branch, Tool: card.Tool, Text: card.Text, Detail: cmp.Or(card.Detail, display.Text(detail)),
		Reason: card.Reason, Consequences: card.Consequences, PersonOnly: ask.PersonOnly(), CanAnswer: !card.SupervisedUntil.IsZero(),
	}
	if shown.CanAnswer {
		shown.SecondsLeft = int(math.Ceil(time.Until(card.SupervisedUntil).Seconds()))
	}
	return shown
}

var errPersonOnly = errors.New("only the person may answer this ask, and it is in their inbox: tell them that it waits")

func (d *Daemon) answerWorker(_ context.Context, r *request) (any, error) {
	var answer ipc.WorkerAnswer
	supervisor, err := d.supervisorOf(r)
	if err := errors.Join(err, r.decode(&answer)); err != nil {
		return nil, err
	}
	asks := d.inbox.Supervised(launches.Name(supervisor.Process))
	i := slices.IndexFunc(asks, func(ask inbox.Supervised) bool { return ask.ID == answer.ID })
	switch {
	case i < 0:
		return nil, errors.New("none of your workers has such an ask waiting: it has ended, or it is not yours to answer")
	case asks[i].PersonOnly():
		return nil, errPersonOnly
	case asks[i].Card.SupervisedUntil.IsZero():
		return nil, errors.New("this ask has gone to the person, who will answer it")
	case strings.TrimSpace(answer.Reason) == "":
		return nil, errors.New("give a reason for your answer")
	}
	return nil, d.decideForWorker(asks[i].Ask, answer, supervisor)
}

func (d *Daemon) decideForWorker(ask *ipc.Ask, answer ipc.WorkerAnswer, supervisor *launches.Record) error {
	resolution := ipc.Resolution{Decision: policy.Deny, By: policy.BySupervisor, Reason: answer.Reason, Supervisor: supervisor.Title()}
	var taken bool
	switch answer.Decision {
	case ipc.WorkerAllow:
		// A rule may have become the person's alone while the ask waited.
		if slices.ContainsFunc(engine.New(ask.Env).Judge(&ask.Call).Needs(), func(need policy.Need) bool { return need.PersonOnly }) {
			d.inbox.Escalate(ask.ID, "The rules changed, and now leave it to you alone.")
			return errPersonOnly
		}
		resolution.Decision = policy.Allow
		taken = d.inbox.Resolve(ask.ID, resolution)
	case ipc.WorkerDeny:
		taken = d.inbox.Resolve(ask.ID, resolution)
	case ipc.WorkerEscalate:
		taken = d.inbox.Escalate(ask.ID, "Its supervisor passed it on: "+answer.Reason)
	default:
		return fmt.Errorf("%q is no decision: use allow, deny or escalate", answer.Decision)
	}
	if !taken {
		return ipc.ErrStale
	}
	return nil
}
