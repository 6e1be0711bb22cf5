package engine

import (
	"slices"

	"sayso/backend/policy"
	"sayso/backend/team"
)

// addRepository adds the repository's asks and denies, and the allows and checks that the person trusts.
// A member can write and trust those, so they open no more than the organization's loosest preset does.
func (e *Engine) addRepository(c *Context) error {
	repository, err := team.Load(e.env.Home, c.Workspace)
	rules, checks := repository.Rules(), repository.Checks()
	if proposal := &e.env.Proposal; proposal.Repository == repository.Name {
		rules, checks = append(rules, proposal.Rules...), append(checks, proposal.Checks...)
	}
	c.Policy.Add(slices.DeleteFunc(rules, func(rule policy.Rule) bool { return !c.floor.Admits(&rule) })...)
	if c.floor.AllowsUnmatched(policy.KindBash) {
		c.Policy.Checks = checks
	}
	return err
}
