package manage

import (
	"sayso/backend/policy"
	"sayso/backend/team/org"
)

// Mode is the mode in force, which is not the configured one where the organization forbids that.
func (m Manager) Mode() policy.Mode { return m.engine(nil).Context(m.Dir).Policy.Mode }

// SetMode switches the mode for all agents.
func (m Manager) SetMode(mode policy.Mode) (SettingChange, error) {
	return m.Set(modeKey, string(mode))
}

// Modes lists the modes that the organization, if there is one, permits.
func (m Manager) Modes() []policy.Mode { return org.Load(m.Home).Modes() }

// AboutMode says in a sentence what a mode means.
func AboutMode(mode policy.Mode) string {
	switch mode {
	case policy.ModeAuto:
		return "Your rules decide, and a model checks what they do not cover."
	case policy.ModeYolo:
		return "Nothing asks, and your own denies and the guards do not hold."
	case policy.ModeOff:
		return "Sayso gives no opinion, and each agent's own prompts apply."
	default:
		return "Your rules decide, and what they leave open waits for you."
	}
}
