package manage

import "sayso/backend/policy"

// SetPreset changes the preset and keeps the person's own rules.
func (m Manager) SetPreset(name string) error {
	_, err := m.update(func(p *policy.Permissions) error {
		p.Preset = name
		return nil
	})
	return err
}
