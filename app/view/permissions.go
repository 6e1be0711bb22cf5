package view

import (
	"fmt"
	"slices"

	"sayso/backend/action"
	"sayso/backend/inbox"
	"sayso/backend/manage"
	"sayso/backend/policy"
)

// Presets lists the presets, each with what a change to it would do.
func (a *API) Presets() ([]manage.Preset, error) { return show(a.manager.Presets()) }

// SetPreset changes the preset.
func (a *API) SetPreset(name string) error { return a.manager.SetPreset(name) }

// Reset goes back to the preset alone.
func (a *API) Reset() error { return a.manager.Reset() }

// SetUnmatched decides about the calls of one kind that no rule covers.
func (a *API) SetUnmatched(kind policy.Kind, fallback policy.Fallback) error {
	return a.manager.SetUnmatched(kind, fallback)
}

// Classes lists the named sets of actions that a rule can match.
func (a *API) Classes() []policy.Class { return policy.Classes() }

// Rules lists the rules with their hits. A history that cannot be read only costs the counts.
func (a *API) Rules() manage.Overview {
	hits, _ := a.history().Hits()
	return shown(a.manager.Overview(hits))
}

// RuleToEdit returns a rule as it is stored, so that saving it changes only what the person changed.
func (a *API) RuleToEdit(id string) (policy.Rule, error) {
	rules := a.manager.Overview(nil).Rules
	i := slices.IndexFunc(rules, func(rule manage.Rule) bool { return rule.ID == id })
	if i < 0 {
		return policy.Rule{}, fmt.Errorf("the rule %q is gone", id)
	}
	return rules[i].Rule, nil
}

// SaveRule replaces the rule that has the same id, or adds one that has none.
func (a *API) SaveRule(rule policy.Rule) (manage.Change, error) {
	// A repository that is named as before need not exist any longer.
	if stored, _ := a.RuleToEdit(rule.ID); rule.Repository != "" && rule.Repository != stored.Repository {
		var err error
		if rule.Repository, err = a.manager.Repository(rule.Repository); err != nil {
			return manage.Change{}, err
		}
	}
	if rule.ID == "" {
		return show(a.manager.Add(rule))
	}
	return show(a.manager.Edit(rule.ID, func(stored *policy.Rule) error {
		*stored = rule
		return nil
	}))
}

// ForgetRule removes a rule.
func (a *API) ForgetRule(id string) (policy.Rule, error) { return show(a.manager.Forget(id)) }

// RestoreRule takes back the changes to one of the preset's rules.
func (a *API) RestoreRule(id string) (policy.Rule, error) { return show(a.manager.Restore(id)) }

// SavedActions lists the answers that were kept.
func (a *API) SavedActions() ([]manage.Saved, error) { return show(a.manager.SavedActions()) }

// EditSaved changes a saved action within its limits.
func (a *API) EditSaved(id string, edit manage.SavedEdit) (manage.Saved, error) {
	return show(a.manager.EditSaved(id, edit))
}

// Revoke removes a saved action.
func (a *API) Revoke(id string) (policy.Saved, error) { return show(a.manager.Revoke(id)) }

// Suggestions lists the requests that the person keeps approving.
func (a *API) Suggestions() ([]manage.Suggestion, error) { return show(a.manager.Suggestions()) }

// Accept adds what a suggestion offers.
func (a *API) Accept(id string) error {
	receipt, err := a.manager.AcceptWithReceipt(id)
	if err == nil {
		a.model.showReceipt(receipt, false)
	}
	return err
}

// Tried is the verdict about a trial, with the parts of its text that gave it.
type Tried struct {
	manage.Outcome
	Segments []inbox.Segment `json:"segments"`
}

// Try judges a call and runs nothing.
func (a *API) Try(trial manage.Trial) (Tried, error) {
	outcome, err := a.manager.Try(trial)
	var spans []action.Span
	for _, part := range outcome.Parts {
		if part.Decision == outcome.Decision && part.Decision >= policy.Ask {
			spans = append(spans, part.Span)
		}
	}
	return Tried{shown(outcome), inbox.Segments(trial.Text, spans)}, err
}
