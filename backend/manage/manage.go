// Package manage is what a person does with their policy: list and change rules,
// presets, saved actions and settings, and try a call. The command line and the
// window both call it, and only parse and present.
package manage

import (
	"context"
	"fmt"
	"time"

	"sayso/backend/agents/setup"
	"sayso/backend/engine"
	"sayso/backend/inbox/ipc"
	"sayso/backend/policy"
	"sayso/backend/store"
)

// Manager manages the policy in one home. It holds no state, so goroutines may share it.
type Manager struct {
	Home store.Home
	// Dir is the folder whose repository's rules are listed, and in which calls are tried.
	Dir string
}

// engine judges as the hook does, or by trial permissions where they are given.
func (m Manager) engine(trial *policy.Permissions) *engine.Engine {
	env := engine.NewEnv(m.Home)
	env.Trial = trial
	return engine.New(env)
}

// update changes the permissions file, and returns what it then holds.
func (m Manager) update(change func(*policy.Permissions) error) (policy.Permissions, error) {
	var updated *policy.Permissions
	err := m.Home.UpdatePermissions(func(permissions *policy.Permissions) error {
		updated = permissions
		return change(permissions)
	})
	if err != nil {
		return policy.Permissions{}, err
	}
	return *updated, m.spread()
}

// spread passes a change of the rules or the mode on to those who keep a copy.
func (m Manager) spread() error {
	m.tellDaemon()
	if err := setup.Mirror(m.Home); err != nil {
		return fmt.Errorf("the change was made, but an agent's own settings lag behind it: %w", err)
	}
	return nil
}

func (m Manager) updateSaved(change func([]policy.Saved) ([]policy.Saved, error)) error {
	err := m.Home.UpdateSaved(change)
	if err == nil {
		m.tellDaemon()
	}
	return err
}

const daemonPatience = 3 * time.Second

// tellDaemon brings the waiting asks up to date. A daemon that misses this
// weakens nothing, since each hook and each answer reads the files afresh.
func (m Manager) tellDaemon() {
	ctx, cancel := context.WithTimeout(context.Background(), daemonPatience)
	defer cancel()
	_ = ipc.Call(ctx, m.Home, ipc.Reload, "", nil, nil)
}
