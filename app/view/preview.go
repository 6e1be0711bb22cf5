package view

import (
	"context"
	"errors"
	"slices"
	"sync"
	"sync/atomic"
	"time"

	"sayso/backend/manage"
	"sayso/backend/policy"
	"sayso/backend/team"
)

// pastLife is how long the analysed history is kept after its last use. It is large, and it misses newer calls.
const pastLife = 30 * time.Second

// previews is what the window's previews keep between calls.
type previews struct {
	// starter is the draft of a team's rules that the person was shown last.
	starter atomic.Pointer[manage.Starter]

	mutex  sync.Mutex
	past   *manage.Past
	expiry *time.Timer
	// stopTyped ends the work for what the person had typed before the last key.
	stopTyped context.CancelFunc
}

func (p *previews) pastOf(m manage.Manager) *manage.Past {
	p.mutex.Lock()
	defer p.mutex.Unlock()
	if p.past == nil || !p.expiry.Reset(pastLife) {
		p.past = m.Past()
		p.expiry = time.AfterFunc(pastLife, func() {
			p.mutex.Lock()
			defer p.mutex.Unlock()
			p.past = nil
		})
	}
	return p.past
}

// nextKey returns a context that ends when it is called again.
func (p *previews) nextKey() context.Context {
	p.mutex.Lock()
	defer p.mutex.Unlock()
	if p.stopTyped != nil {
		p.stopTyped()
	}
	var ctx context.Context
	ctx, p.stopTyped = context.WithCancel(context.Background())
	return ctx
}

// impact takes what one of the manager's Propose methods returned.
func (a *API) impact(proposal manage.Proposal, err error) (manage.Impact, error) {
	if err != nil {
		return manage.Impact{}, err
	}
	return show(a.previews.pastOf(a.manager).Impact(context.Background(), proposal))
}

// RulePreview is what saving a rule would do, or why it cannot be saved.
type RulePreview struct {
	manage.Preview
	Problem string        `json:"problem"`
	Fix     *manage.Offer `json:"fix"`
}

func (a *API) proposeRule(rule policy.Rule) (manage.Proposal, policy.Rule, error) {
	rule, err := a.located(rule)
	if err != nil {
		return manage.Proposal{}, rule, err
	}
	return a.manager.Propose(rule)
}

// PreviewRule is quick enough for each key.
func (a *API) PreviewRule(rule policy.Rule) RulePreview {
	proposal, proposed, err := a.proposeRule(rule)
	if err != nil {
		return shown(RulePreview{Problem: policy.Fault(err).Error(), Fix: manage.FixOf(err)})
	}
	return shown(RulePreview{Preview: a.manager.Preview(proposal, proposed)})
}

// RuleImpact tries a rule on the history. A later call ends an earlier one.
func (a *API) RuleImpact(rule policy.Rule) (manage.Impact, error) {
	ctx := a.previews.nextKey()
	proposal, _, err := a.proposeRule(rule)
	if err != nil {
		return manage.Impact{}, err
	}
	return show(a.previews.pastOf(a.manager).Impact(ctx, proposal))
}

// PresetImpact tries a change of preset on the history.
func (a *API) PresetImpact(name string) (manage.Impact, error) {
	return a.impact(a.manager.ProposePreset(name))
}

// SuggestionImpact tries a suggestion on the history.
func (a *API) SuggestionImpact(id string) (manage.Impact, error) {
	suggestion, err := a.manager.Suggestion(id)
	if err != nil {
		return manage.Impact{}, err
	}
	return a.impact(a.manager.ProposeSuggestion(&suggestion))
}

// TrustImpact tries on the history what waits for trust in the files with these digests.
func (a *API) TrustImpact(dir string, digests []string) (manage.Impact, error) {
	opened, openErr := team.OpenAll(a.home, dir)
	reviews, err := a.manager.Reviews(opened)
	i := slices.IndexFunc(reviews, func(review manage.Review) bool { return slices.Equal(review.Untrusted, digests) })
	if i < 0 {
		return manage.Impact{}, errors.Join(errors.New("the repository's files have changed"), openErr, err)
	}
	return a.impact(reviews[i].Proposal(), nil)
}
