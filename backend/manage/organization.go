package manage

import (
	"context"
	"errors"
	"fmt"

	"sayso/backend/policy"
	"sayso/backend/team/org"
	"sayso/backend/team/org/member"
)

// JoinOrganization makes the person a member.
func (m Manager) JoinOrganization(ctx context.Context, invitation member.Invitation) error {
	if err := member.Join(ctx, m.Home, invitation); err != nil {
		return err
	}
	return m.spread()
}

// RefreshOrganization fetches the policy now. A failure is a change too, since it suspends saved allows.
func (m Manager) RefreshOrganization(ctx context.Context) error {
	return errors.Join(member.Refresh(ctx, m.Home), m.spread())
}

// LeaveOrganization ends the membership.
func (m Manager) LeaveOrganization() error {
	if err := member.Leave(m.Home); err != nil {
		return err
	}
	return m.spread()
}

// checkAdmitted refuses an allow that would not count, since the organization limits the presets.
func (m Manager) checkAdmitted(rule *policy.Rule) error {
	if floor := org.Load(m.Home).Floor(); !floor.Admits(rule) {
		return fmt.Errorf("your organization limits the presets, so an allow that opens more than %s does would not count: "+
			"answer such calls in the inbox, or ask your administrator", floor.Title)
	}
	return nil
}
