package manage

import (
	"cmp"
	"errors"
	"fmt"
	"slices"
	"time"

	"sayso/backend/engine"
	"sayso/backend/policy"
)

// Saved is a saved action as it is listed.
type Saved struct {
	policy.Saved
	// Offer is what an edit may change an allow to.
	Offer policy.Offer `json:"offer"`
	// Dormant is set for an allow that the limits, as they are now, keep from answering.
	Dormant bool `json:"dormant,omitempty"`
}

// SavedActions lists the saved actions that have not expired, the newest first.
func (m Manager) SavedActions() ([]Saved, error) {
	actions, err := m.Home.Saved()
	judge, list := m.engine(nil), []Saved{}
	for _, saved := range slices.Backward(actions) {
		if !saved.Expired(time.Now()) {
			list = append(list, m.describeSaved(judge, saved))
		}
	}
	return list, err
}

func (m Manager) describeSaved(judge *engine.Engine, saved policy.Saved) Saved {
	if saved.IsPass() {
		return Saved{Saved: saved}
	}
	p := m.policyOf(judge, &saved)
	need := p.NeedOf(&saved)
	answer := p.Settling(&need, []policy.Saved{saved}, policy.Asker{Repository: saved.Repository, Session: saved.Session})
	return Saved{saved, p.Offer([]policy.Need{need}), answer == nil}
}

func (m Manager) policyOf(judge *engine.Engine, saved *policy.Saved) *policy.Policy {
	return judge.Context(cmp.Or(saved.Repository, m.Dir)).Policy
}

// SavedEdit is a change to a saved action. What is left empty stays.
type SavedEdit struct {
	Scope    policy.ScopeName `json:"scope,omitempty"`
	Lifetime policy.Lifetime  `json:"lifetime,omitempty"`
	// Seconds is the life that is left, for the lifetime Timed.
	Seconds int `json:"seconds,omitempty"`
	// Everywhere widens the action from its repository to all.
	Everywhere bool   `json:"everywhere,omitempty"`
	Reason     string `json:"reason,omitempty"`
}

// EditSaved changes a saved action within the limits of the rules that asked. Its id may change.
func (m Manager) EditSaved(id string, edit SavedEdit) (Saved, error) {
	judge := m.engine(nil)
	var edited policy.Saved
	err := m.takeSaved(id, func(old policy.Saved) ([]policy.Saved, error) {
		if err := edit.check(&old); err != nil {
			return nil, err
		}
		p := m.policyOf(judge, &old)
		need := p.NeedOf(&old)
		choice := choiceOf(&old, edit, p.Now)
		if !slices.ContainsFunc(need.Scopes, func(scope policy.Scope) bool { return scope.Name == choice.Scope }) {
			return nil, fmt.Errorf("%q is no scope of this action: use %s", choice.Scope, scopeNames(need.Scopes))
		}
		kept, err := p.Keep([]policy.Need{need}, policy.Asker{Repository: old.Repository, Session: old.Session}, choice)
		if err == nil {
			edited = kept[0]
		}
		return kept, err
	})
	if err != nil {
		return Saved{}, err
	}
	return m.describeSaved(judge, edited), nil
}

func (e *SavedEdit) check(old *policy.Saved) error {
	switch {
	case old.IsPass():
		return fmt.Errorf("one try of a refused call cannot be widened: end it with sayso saved revoke %s", old.ID)
	case e.Lifetime == policy.Once:
		return fmt.Errorf("a saved action cannot hold just once: end it with sayso saved revoke %s", old.ID)
	case e.Lifetime == policy.Session && old.Session == "":
		return errors.New("this action belongs to no session: give it a time, or let it hold always")
	case e.Reason != "" && old.Decision != policy.Deny:
		return errors.New("only a saved deny has words for the agent")
	default:
		return nil
	}
}

func choiceOf(old *policy.Saved, edit SavedEdit, now time.Time) policy.Choice {
	choice := policy.Choice{
		Decision: old.Decision, Scope: cmp.Or(tidy(edit.Scope), old.Scope.Name), Lifetime: cmp.Or(edit.Lifetime, old.Lifetime),
		Duration: time.Duration(edit.Seconds) * time.Second, Everywhere: edit.Everywhere, Reason: cmp.Or(edit.Reason, old.Reason),
	}
	if edit.Lifetime == "" && !old.Expires.IsZero() {
		choice.Duration = old.Expires.Sub(now)
	}
	return choice
}

func scopeNames(scopes []policy.Scope) string {
	var names []string
	for _, scope := range scopes {
		names = append(names, string(scope.Name))
	}
	return alternativesText(names)
}

// Revoke removes a saved action, and returns it.
func (m Manager) Revoke(id string) (policy.Saved, error) {
	var revoked policy.Saved
	err := m.takeSaved(id, func(saved policy.Saved) ([]policy.Saved, error) {
		revoked = saved
		return nil, nil
	})
	return revoked, err
}

// takeSaved puts what replace returns in the place of a saved action.
func (m Manager) takeSaved(id string, replace func(policy.Saved) ([]policy.Saved, error)) error {
	return m.updateSaved(func(actions []policy.Saved) ([]policy.Saved, error) {
		i := slices.IndexFunc(actions, func(saved policy.Saved) bool { return saved.ID == id && !saved.Expired(time.Now()) })
		if i < 0 {
			return nil, fmt.Errorf("no saved action has the id %q: see sayso saved list", id)
		}
		replacements, err := replace(actions[i])
		return policy.Merge(slices.Delete(actions, i, i+1), replacements...), err
	})
}
