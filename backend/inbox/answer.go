package inbox

import (
	"cmp"
	"errors"
	"fmt"
	"slices"
	"time"

	"sayso/backend/engine"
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
	result := Result{Answered: []string{}, Overruled: []string{}, Saved: []policy.Saved{}}
	overruled, judges := map[*entry]bool{}, engines{}
	for _, e := range entries {
		kept, stands, err := judges.apply(e.ask, choice)
		if err != nil {
			return Result{}, err
		}
		result.Saved, overruled[e] = policy.Merge(result.Saved, kept...), !stands
	}
	if len(result.Saved) > 0 {
		err := b.home.UpdateSaved(func(list []policy.Saved) ([]policy.Saved, error) { return policy.Merge(list, result.Saved...), nil })
		if err != nil {
			return Result{}, fmt.Errorf("the answer could not be saved, so the ask still waits; an answer for this once needs no saving: %w", err)
		}
	}
	// An overruled ask gets the answer too. Its hook judges again, and refuses or asks anew.
	resolution := ipc.Resolution{Decision: choice.Decision, By: policy.ByPerson, Reason: choice.Reason, Lifetime: choice.Lifetime}
	for _, e := range entries {
		switch {
		case !b.Resolve(e.ask.ID, resolution):
		case overruled[e]:
			result.Overruled = append(result.Overruled, e.ask.ID)
		default:
			result.Answered = append(result.Answered, e.ask.ID)
		}
	}
	if len(result.Saved) > 0 {
		b.settle(b.pick(func(*entry) bool { return true }))
	} else if len(result.Answered)+len(result.Overruled) == 0 {
		return Result{}, ipc.ErrStale
	}
	return result, nil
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
			case answer == nil:
				resolution.Decision = max(resolution.Decision, policy.Ask)
			}
		}
		if resolution.Decision != policy.Ask {
			b.Resolve(e.ask.ID, resolution)
		}
	}
}

// engines judges many asks at one moment, reading the files once for all that share an environment.
type engines map[envKey]*engine.Engine

type envKey struct {
	launch, tempDir string
	keepsRules      bool
}

func (all engines) of(ask *ipc.Ask) *engine.Engine {
	key := envKey{ask.Env.Launch.ID, ask.Env.TempDir, ask.Env.KeepsRules}
	if all[key] == nil {
		all[key] = engine.New(ask.Env)
	}
	return all[key]
}

func (all engines) policy(ask *ipc.Ask) *policy.Policy {
	return all.of(ask).Context(cmp.Or(ask.Call.StartDir, ask.Call.Dir), ask.Call.AgentDirs...).Policy
}

// bounds is the policy without its rules: enough for an offer, and small enough to keep for each group.
func (all engines) bounds(ask *ipc.Ask) *policy.Policy {
	bounds := *all.policy(ask)
	bounds.Rules = nil
	return &bounds
}

// current returns the ask's needs with their limits as they are now, and whether an allow would let the call run.
func (all engines) current(ask *ipc.Ask) (needs []policy.Need, allowable bool) {
	j := all.of(ask).Judge(&ask.Call)
	now := j.Needs()
	if j.Decision == policy.Deny || !ask.Covers(now) {
		return ask.Needs, false
	}
	// A need that the hook added itself is not among those of a judgement.
	needs = slices.DeleteFunc(slices.Clone(ask.Needs), func(need policy.Need) bool { return ipc.HasNeed(now, &need) })
	return append(now, needs...), true
}

// apply returns what a choice saves for an ask, and whether the choice stands under the current rules.
func (all engines) apply(ask *ipc.Ask, choice policy.Choice) (kept []policy.Saved, stands bool, err error) {
	needs, stands := ask.Needs, true
	if choice.Decision == policy.Allow {
		needs, stands = all.current(ask)
	}
	if stands && choice.Lifetime != policy.Once {
		kept, err = all.policy(ask).Keep(needs, ask.Asker(), choice)
	}
	return kept, stands, err
}
