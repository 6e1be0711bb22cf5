package engine

import (
	"errors"

	"sayso/backend/policy"
	"sayso/backend/team/org"
)

// addOrganization adds the organization's denies and bounds.
func (e *Engine) addOrganization(c *Context, permissions *policy.Permissions) error {
	binding := org.Load(e.env.Home).In(c.Workspace)
	if len(binding) == 0 {
		return nil
	}
	var limitErr error
	if e.env.Trial == nil {
		limitErr = binding.Limit(c.Policy, permissions)
		c.floor = binding.WithoutRepository().Floor()
	}
	binding.Bound(c.Policy)
	err := errors.Join(limitErr, binding.Unreadable())
	// The mode off would pass over the error.
	if err != nil && c.Policy.Mode == policy.ModeOff {
		c.Policy.Mode = policy.ModeRules
	}
	return err
}
