package org

import (
	"slices"

	"sayso/backend/policy"
	"sayso/backend/store"
)

// RetireForbiddenMode sets the configured mode to rules where the organization forbids it. Otherwise
// a yolo of long ago would come back by itself once the limit is lifted or the member leaves.
// A repository's limit retires nothing, since the mode still holds everywhere else.
func RetireForbiddenMode(home store.Home) error {
	config, _ := home.Config() // A damaged file means rules.
	if config.Approvals == policy.ModeRules || slices.Contains(Load(home).Modes(), config.Approvals) {
		return nil
	}
	return home.SetConfig("approvals", string(policy.ModeRules))
}
