package view

import (
	"errors"
	"slices"

	"sayso/backend/action"
	"sayso/backend/inbox"
	"sayso/backend/manage"
	"sayso/backend/policy"
	"sayso/backend/policy/describe"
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

// Class is a named set of actions that a rule of one kind can match.
type Class struct {
	Name  policy.MatchType `json:"id"`
	Kind  policy.Kind      `json:"kind"`
	Title string           `json:"title"`
	// Narrows is set where a rule's match can narrow the class.
	Narrows bool `json:"narrows"`
}

// Classes lists each class once for each of its kinds.
func (a *API) Classes() []Class {
	var classes []Class
	for _, class := range policy.Classes() {
		for _, kind := range class.Kinds {
			title := describe.Subject(&policy.Rule{Kind: kind, MatchType: class.Name}).Title()
			classes = append(classes, Class{class.Name, kind, title, class.Name.ReadsMatch()})
		}
	}
	return classes
}

// Rules lists the rules with their hits. A history that cannot be read only costs the counts.
func (a *API) Rules() manage.Overview {
	hits, _ := a.history().Hits()
	overview := a.manager.Overview(hits)
	a.manager.Examine(overview.Rules)
	return shown(overview)
}

// RuleToEdit returns a rule as it is stored, so that saving it changes only what the person changed.
func (a *API) RuleToEdit(id string) (policy.Rule, error) {
	rules := a.manager.Overview(nil).Rules
	i := slices.IndexFunc(rules, func(rule manage.Rule) bool { return rule.ID == id })
	if i < 0 {
		return policy.Rule{}, errors.New("that rule is gone")
	}
	return rules[i].Rule, nil
}

// SaveRule replaces the rule that has the same id, or adds one that has none.
func (a *API) SaveRule(rule policy.Rule) (manage.Change, error) {
	rule, err := a.located(rule)
	if err != nil {
		return manage.Change{}, err
	}
	var change manage.Change
	if rule.ID == "" {
		change, err = a.manager.Add(rule)
	} else {
		change, err = a.manager.Edit(rule.ID, func(stored *policy.Rule) error {
			*stored = rule
			return nil
		})
	}
	return show(change, policy.Fault(err))
}

// located reads the folder that the person typed for a rule's repository.
func (a *API) located(rule policy.Rule) (_ policy.Rule, err error) {
	if rule.Source == policy.FromRepository && rule.Repository == "" {
		return rule, errors.New("name the repository whose team gets the rule")
	}
	if rule.Repository == "" {
		return rule, nil
	}
	// A repository that is named as before need not exist any longer.
	if stored, _ := a.RuleToEdit(rule.ID); rule.Repository != stored.Repository {
		rule.Repository, err = a.manager.RuleRepository(rule.Repository)
	}
	return rule, err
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

// Dismiss turns a suggestion down for good.
func (a *API) Dismiss(id string) error {
	_, err := a.manager.Dismiss(id)
	return err
}

// Tried is the verdict about a trial, with the parts of its text that gave it.
type Tried struct {
	manage.Outcome
	Segments []inbox.Segment `json:"segments"`
	// Titles name, for each part that a rule stops, the first such rule.
	Titles []string `json:"titles"`
}

// Try judges a call and runs nothing.
func (a *API) Try(trial manage.Trial) (Tried, error) {
	m := a.manager
	// The window's own folder is home, where no rule about a project's files holds.
	if trial.Dir == "" {
		m.Dir = m.Project()
	}
	outcome, err := m.Try(trial)
	if err != nil {
		return Tried{}, err
	}
	m.Dir = outcome.Dir
	overview := m.Overview(nil)
	title, titles := overview.Titles(), make([]string, len(outcome.Parts))
	var spans []action.Span
	for i, part := range outcome.Parts {
		if len(part.Rules) > 0 && part.Decision >= policy.Ask {
			titles[i] = title(part.Rules[0])
		}
		if part.Decision == outcome.Decision && part.Decision >= policy.Ask && trial.Kind != policy.KindOther {
			spans = append(spans, part.Span)
		}
	}
	return Tried{shown(outcome), inbox.Segments(trial.Text, spans), shown(titles)}, nil
}
