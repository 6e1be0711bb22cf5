package hook

import (
	"context"
	"maps"
	"os"
	"os/signal"
	"slices"
	"strings"
	"syscall"
	"time"

	"sayso/backend/action"
	"sayso/backend/agents/agent"
	"sayso/backend/engine"
	"sayso/backend/history/spool"
	"sayso/backend/inbox/ipc"
	"sayso/backend/internal/process"
	"sayso/backend/policy"
)

// An ask can wait in the agent's own prompt and on a card at once:
//
//  1. The call's hook holds it until it would reach the person, leaves a handover, and answers "ask".
//  2. The agent shows its prompt and starts the follow-up's hook, which puts the card up.
//  3. An answer on the card is the follow-up's reply, which closes the prompt. Of an answer at the prompt the
//     agent says nothing, so the follow-up watches for it, and then takes the card away.

const (
	// promptPause is the time between two glances at the prompt.
	promptPause = 100 * time.Millisecond
	// resultPatience is how long the agent may take to log a No. A call that has no result by then is running.
	resultPatience = 3 * time.Second
	// byPrompt ends a wait that the agent's prompt has taken over.
	byPrompt policy.Decider = "prompt"
)

// sharedPrompt is the agent's prompt beside which a follow-up waits.
type sharedPrompt struct {
	*handover
	// since is when the follow-up began.
	since time.Time
	// interrupted ends when the agent stops the hook, as it does after Esc or a plain No.
	interrupted <-chan struct{}
	lookout     lookout
}

func (in *invocation) sharer() agent.PromptSharer {
	sharer, _ := in.adapter.(agent.PromptSharer)
	return sharer
}

// offersPrompt reports whether an ask of this call can go to the agent's prompt and the inbox together.
func (in *invocation) offersPrompt() bool {
	return in.event.SharesPrompt && !in.event.FollowUp && in.allowedOnce == nil && !in.event.Call.IsTestAsk()
}

// toPrompt leaves an ask to the agent's prompt, which then says what the card does.
func toPrompt(j *engine.Judgement, ask *ipc.Ask, resolution ipc.Resolution) outcome {
	ask.UntilPerson, ask.Prompted, ask.Check = false, true, resolution.Check
	reason := strings.Join(append([]string{"Sayso: " + ask.Reason}, ask.Consequences...), "\n· ")
	// The decider counts only if the handover fails, and so no card comes.
	return outcome{
		Answer: agent.Answer{Decision: policy.Ask, Reason: reason}, judgement: j,
		by: spool.ByNoDaemon, ask: ask.Summary(resolution), forPrompt: ask,
	}
}

// answerPrompt answers the follow-up that comes with each prompt of the agent's, whatever brought that up.
func (in *invocation) answerPrompt() agent.Answer {
	match := in.handoverMatch()
	for _, h := range in.handovers() {
		if h.Match == match && h.stage == offered && h.advance(held) {
			return in.waitBesidePrompt(h)
		}
	}
	// A rule of the agent's own prompts, such as one that sayso export wrote. The person need not answer twice.
	by, j := in.takePasses(), in.judge()
	isSaved := j.Decision == policy.Allow && isAllSaved(j) && !in.event.KeepsPrompt
	if by == byAllowOnce || by == policy.ByPerson && j.Decision != policy.Deny || isSaved {
		return agent.Answer{Decision: policy.Allow}
	}
	return agent.Answer{}
}

// isAllSaved reports whether saved approvals cover each command of a call that does more than read.
// Otherwise one of them could take any other command past a rule of the agent's own.
func isAllSaved(j *engine.Judgement) bool {
	var saved []action.Span
	for _, finding := range j.Findings {
		if finding.Saved != nil && finding.Action != nil {
			saved = append(saved, finding.Action.Span)
		}
	}
	return saved != nil && !slices.ContainsFunc(j.Actions, func(a *action.Action) bool {
		// A wrapper holds the command that it runs. A substitution lies within one, and is a command of its own.
		holds := func(span action.Span) bool { return a.Span.Start <= span.Start && span.End <= a.Span.End }
		isCovered := slices.Contains(saved, a.Span) || a.Traits.Has(action.Wrapper) && slices.ContainsFunc(saved, holds)
		return a.Kind == action.Run && !a.Traits.Has(action.ReadOnly) && !isCovered
	})
}

// waitBesidePrompt puts up the card of a handed-over ask, and returns its answer if that comes first.
func (in *invocation) waitBesidePrompt(h *handover) agent.Answer {
	signals, stop := signal.NotifyContext(context.Background(), syscall.SIGTERM, os.Interrupt)
	defer stop()
	in.event.Call.ID = h.Ask.Call.ID
	in.prompt = &sharedPrompt{handover: h, since: time.Now(), interrupted: signals.Done()}
	j, ask := in.judge(), h.Ask
	ask.Call, ask.Env = *j.Call, j.Env
	in.prompt.lookout = lookout{kept: in.fingerprint(j), next: time.Now().Add(lookPause)}

	result := in.holdAsk(j, &ask)
	if result.Decision == policy.Allow {
		in.cancelKept(result.judgement)
		result = in.withinPlanMode(in.protect(result))
	}
	switch {
	case result.by == byPrompt:
		in.recordPromptAnswer(h)
		return agent.Answer{}
	case result.Decision == policy.Deny:
		in.cancelKept(result.judgement)
	}
	if result.undo == "" && result.Decision != policy.Deny {
		result.undo = h.record().Undo
	}
	if h.takeRecord() {
		in.record(result)
	}
	return result.Answer
}

// awaitBesidePrompt is await, cut short by an answer at the prompt or by a change that makes the prompt untrue.
func (in *invocation) awaitBesidePrompt(ctx context.Context, ask *ipc.Ask) (ipc.Resolution, error) {
	ctx, withdraw := context.WithCancel(ctx)
	defer withdraw()
	// Judging goes on meanwhile, and fills in the call's variables.
	ask.Call.Variables = maps.Clone(ask.Call.Variables)
	var resolution ipc.Resolution
	answered := make(chan error, 1)
	go func() {
		var err error
		resolution, err = in.await(ctx, ask)
		answered <- err
	}()
	for {
		select {
		case err := <-answered:
			// The agent would ignore an answer that came second.
			if in.promptTookOver() {
				return ipc.Resolution{By: byPrompt}, nil
			}
			return resolution, err
		case <-time.After(promptPause):
		}
		ending := in.lookOut()
		if in.promptTookOver() {
			return ipc.Resolution{By: byPrompt}, nil
		} else if ending != nil {
			return *ending, nil
		}
	}
}

func (in *invocation) promptState() agent.PromptState {
	return in.sharer().PromptState(in.event, in.origin, in.prompt.since)
}

// promptTookOver reports whether the card's answer no longer counts.
func (in *invocation) promptTookOver() bool {
	_, hasResult := in.callResult(in.prompt.handover)
	return hasResult || !in.prompt.isHeld() || in.prompt.isInterrupted() || in.promptState() == agent.PromptClosed
}

// isHeld is false once another hook has released or closed the handover.
func (p *sharedPrompt) isHeld() bool {
	_, err := os.Stat(p.path + string(held))
	return err == nil
}

func (p *sharedPrompt) isInterrupted() bool {
	select {
	case <-p.interrupted:
		return true
	default:
		return process.Abandoned()
	}
}

// recordPromptAnswer finds out what the person said at the prompt. Should it be wrong, the call's result corrects it.
func (in *invocation) recordPromptAnswer(h *handover) {
	result, found := in.callResult(h)
	for start := time.Now(); !found && in.prompt.isHeld() && time.Since(start) < resultPatience; {
		time.Sleep(promptPause / 2)
		result, found = in.callResult(h)
	}
	if !in.prompt.isHeld() {
		return
	}
	if !found && !in.prompt.isInterrupted() {
		result.AtPrompt = policy.Allow
	}
	if result.AtPrompt == policy.Deny {
		in.cancelKept(in.judge())
	}
	in.closeHandover(h, result)
}

// noticeHiddenPrompt says that a call waits whose prompt the agent does not show meanwhile.
func (in *invocation) noticeHiddenPrompt() agent.Answer {
	match := in.handoverMatch()
	waits := func(h *handover) bool { return h.Match == match && (h.stage == offered || h.stage == held) }
	if !slices.ContainsFunc(in.handovers(), waits) || in.sharer().PromptState(in.event, in.origin, time.Now()) != agent.PromptHidden {
		return agent.Answer{}
	}
	return agent.Answer{Context: "A call of a background subagent waits for the person's approval in Sayso. The terminal has told them how to answer. " +
		"This is no fault and needs nothing from you: do not stop the subagent, and do not make its call yourself."}
}

// releaseHiddenPrompts lets the agent show its prompts for the calls that wait on cards alone, if the person asks for that.
func (in *invocation) releaseHiddenPrompts() (agent.Answer, bool) {
	if !strings.EqualFold(strings.TrimSpace(in.event.Prompt), agent.AnswerHere) {
		return agent.Answer{}, false
	}
	someReleased := false
	for _, h := range in.handovers() {
		someReleased = h.stage == held && h.advance(released) || someReleased
	}
	return agent.Answer{Decision: policy.Deny, Reason: "Sayso moved the waiting asks from its inbox to this terminal."}, someReleased
}

// withinPlanMode leaves to the agent's prompt a call that only the person may let through.
func (in *invocation) withinPlanMode(result outcome) outcome {
	answersPrompt := in.event.FollowUp && result.by == policy.ByPerson
	if in.event.KeepsPrompt && result.Decision == policy.Allow && !answersPrompt {
		result.Decision = policy.NoOpinion
	}
	return result
}
