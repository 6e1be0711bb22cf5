package view

import "sayso/backend/manage"

// ForcedGit returns the switch for git's forced commands.
func (a *API) ForcedGit() manage.ForcedGit { return a.manager.ForcedGit() }

// SetForcedGit sets it to "deny" or "judge".
func (a *API) SetForcedGit(setting string) error { return a.manager.SetForcedGit(setting) }
