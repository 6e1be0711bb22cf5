package inbox

import (
	"cmp"
	"errors"
	"fmt"
	"slices"
	"time"

	"sayso/backend/inbox/ipc"
	"sayso/backend/policy"
)

// longestTime keeps a timed answer within what a time.Duration holds.
const longestTime = 100 * 365 * 24 * time.Hour

// Answer gives the person's decision to the asks that it names, and saves what
// it keeps. If a limit forbids that, or the file cannot be written, no ask is answered.
func (b *Inbox) Answer(answer Answer) (Result, error) {
	choice, err := answer.choice()
	if err != nil {
		return Result{}, err
	}
	b.answering.Lock()
	defer b.answering.Unlock()
	entries := b.withLiveAgents(b.pick(named(answer.IDs)))
	judges := engines{}
	replies := judges.replies(entries, choice, answer.Shown)
	result := Result{Answered: []string{}, Overruled: []string{}, Saved: []policy.Saved{}}
	for _, r := range replies {
		if r.overruled || r.choice.Lifetime == policy.Once || r.ask.Call.IsTestAsk() {
			continue
		}
		kept, err := judges.policy(r.ask).Keep(r.needs, r.ask.Asker(), r.choice)
		if err != nil {
			return Result{}, err
		}
		result.Saved = policy.Merge(result.Saved, kept...)
	}
	if len(result.Saved) > 0 {
		err := b.home.UpdateSaved(func(list []policy.Saved) ([]policy.Saved, error) { return policy.Merge(list, result.Saved...), nil })
		if err != nil {
			return Result{}, fmt.Errorf("the answer could not be saved, so the ask still waits; an answer for this once needs no saving: %w", err)
		}
	}
	// An overruled ask gets the answer too. Its hook judges again, and refuses or asks anew.
	for _, r := range replies {
		resolution := ipc.Resolution{Decision: choice.Decision, By: policy.ByPerson, Reason: choice.Reason, Lifetime: r.choice.Lifetime}
		switch {
		case !b.Resolve(r.ask.ID, resolution):
		case r.overruled:
			result.Overruled = append(result.Overruled, r.ask.ID)
		default:
			result.Answered = append(result.Answered, r.ask.ID)
		}
	}
	if len(result.Saved) > 0 {
		b.settle(b.pick(func(*entry) bool { return true }))
	} else if len(result.Answered)+len(result.Overruled) == 0 {
		return Result{}, ipc.ErrStale
	}
	return result, nil
}

// reply is what an answer means for one ask.
type reply struct {
	ask   *ipc.Ask
	group *group
	// needs are the ask's, with their limits as they are now.
	needs  []policy.Need
	choice policy.Choice
	// overruled is set where the current rules would not let the call run on an allow.
	overruled bool
}

// replies spreads a choice over asks, so that it saves what the person was offered and no more.
func (all engines) replies(entries []*entry, choice policy.Choice, shownID string) []reply {
	shown := max(slices.IndexFunc(entries, func(e *entry) bool { return e.ask.ID == shownID }), 0)
	replies, needsByGroup := make([]reply, len(entries)), map[*group][]policy.Need{}
	for i, e := range entries {
		r := reply{ask: e.ask, group: e.group, needs: e.ask.Needs, choice: choice}
		if choice.Decision == policy.Allow {
			needs, allowable := all.current(e.ask)
			r.needs, r.overruled = needs, !allowable
		}
		if choice.Lifetime == policy.Session && e.ask.Call.Session != entries[shown].ask.Call.Session {
			r.choice.Lifetime = policy.Once
		}
		replies[i], needsByGroup[e.group] = r, append(needsByGroup[e.group], r.needs...)
	}
	if choice.Scope != "" || choice.Lifetime == policy.Once {
		return replies
	}
	// The person saw the scope at which the group's offer starts. That of one ask alone could be wider.
	starts := map[*group]policy.ScopeName{}
	for i := range replies {
		r := &replies[i]
		if _, known := starts[r.group]; !known {
			offer := all.policy(r.ask).Offer(needsByGroup[r.group])
			starts[r.group] = offer.StartFor(choice.Decision)
		}
		r.choice.Scope = starts[r.group]
	}
	return replies
}

func (a Answer) choice() (policy.Choice, error) {
	choice := policy.Choice{Decision: a.Decision, Scope: a.Scope, Lifetime: cmp.Or(a.Lifetime, policy.Once), Everywhere: a.Everywhere, Reason: a.Reason}
	if choice.Lifetime == policy.Timed {
		choice.Duration = time.Duration(min(max(a.Seconds, 0), int64(longestTime/time.Second))) * time.Second
	}
	switch {
	case a.Decision != policy.Allow && a.Decision != policy.Deny:
		return choice, errors.New("an answer is allow or deny")
	case choice.Lifetime.Phrase() == "":
		return choice, fmt.Errorf("%q is no lifetime: use once, session, time or forever", a.Lifetime)
	default:
		return choice, nil
	}
}

// Refresh brings the limits and offers of the waiting asks up to the current rules.
func (b *Inbox) Refresh() {
	b.answering.Lock()
	defer b.answering.Unlock()
	entries, judges := b.pick(func(*entry) bool { return true }), engines{}
	b.settle(entries)
	b.readLifts()
	for _, e := range entries {
		needs, _ := judges.current(e.ask)
		bounds := judges.bounds(e.ask)
		b.update(func() {
			if e.needs = needs; e.group != nil {
				e.group.bounds, e.group.view = bounds, nil
			}
		})
	}
}

// settle ends those of the asks that saved actions answer.
func (b *Inbox) settle(entries []*entry) {
	saved, _ := b.home.Saved() // The hook names a file that cannot be read.
	if len(saved) == 0 {
		return
	}
	judges := engines{}
	for _, e := range entries {
		p := judges.policy(e.ask)
		resolution := ipc.Resolution{Decision: policy.Allow, By: policy.BySaved}
		for i := range e.ask.Needs {
			switch answer := p.Settling(&e.ask.Needs[i], saved, e.ask.Asker()); {
			case answer != nil && answer.Decision == policy.Deny:
				resolution.Decision, resolution.Reason = policy.Deny, answer.Reason
			case answer == nil || answer.Decision == policy.Ask:
				resolution.Decision = max(resolution.Decision, policy.Ask)
			}
		}
		if resolution.Decision != policy.Ask {
			b.Resolve(e.ask.ID, resolution)
		}
	}
}
