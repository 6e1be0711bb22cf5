package engine

import "sayso/backend/policy"

// addOrganization adds the organization's denies and bounds.
func (e *Engine) addOrganization(*Context, *policy.Permissions) error { return nil }
