package manage

import (
	"cmp"

	"sayso/backend/action"
	"sayso/backend/policy"
)

// Call spells a trial as an agent in the manager's folder would.
func (m Manager) Call(trial Trial) *action.Call {
	return m.call(cmp.Or(trial.Kind, policy.KindBash), trial.Text, m.Dir)
}

// Import changes many rules in one step, so that no allow holds before the denies that came with it. It then adds saved actions.
func (m Manager) Import(change func(*policy.Permissions), saved []policy.Saved) error {
	_, err := m.update(func(permissions *policy.Permissions) error {
		change(permissions)
		return nil
	})
	if err != nil || len(saved) == 0 {
		return err
	}
	return m.updateSaved(func(list []policy.Saved) ([]policy.Saved, error) { return policy.Merge(list, saved...), nil })
}
