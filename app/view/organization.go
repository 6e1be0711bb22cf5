package view

import (
	"cmp"
	"context"
	"errors"
	"slices"

	"sayso/backend/policy"
	"sayso/backend/team/org"
	"sayso/backend/team/org/admin"
	"sayso/backend/team/org/member"
	"sayso/backend/team/org/remote"
)

// Organization returns what binds an agent that starts in dir, which may be empty.
func (a *API) Organization(dir string) (member.Status, error) {
	dir, err := a.folder(dir)
	return show(member.StatusIn(a.home, dir), err)
}

// JoinOrganization makes the person a member, unless StopWork comes first.
func (a *API) JoinOrganization(invitation member.Invitation) error {
	invitation.Source = remote.Locate(a.home, string(a.home), invitation.Source)
	return a.manager.JoinOrganization(a.beginWork(), invitation)
}

// RefreshOrganization fetches the policy now.
func (a *API) RefreshOrganization() error { return a.manager.RefreshOrganization(context.Background()) }

// LeaveOrganization ends the membership.
func (a *API) LeaveOrganization() error { return a.manager.LeaveOrganization() }

// Draft is the policy that the person administers.
type Draft struct {
	File         string     `json:"file"`
	Organization string     `json:"organization"`
	Grants       org.Grants `json:"grants"`
	// Revision stands for the block as the file has it.
	Revision Raw `json:"revision"`
	// ScopeRows holds the scopes of each width, from the narrowest.
	ScopeRows   []ScopeRow `json:"scope_rows"`
	Signed      bool       `json:"signed"`
	Published   bool       `json:"published"`
	Destination string     `json:"destination"`
	HowToJoin   string     `json:"how_to_join"`
	JoinCommand string     `json:"join_command"`
}

// ScopeRow is the scopes that a block permits together.
type ScopeRow struct {
	Names []policy.ScopeName `json:"names"`
}

// Draft returns the policy that was last started or signed here, or nil.
func (a *API) Draft() (*Draft, error) {
	opened, err := admin.Open(a.home, "")
	if errors.Is(err, admin.ErrNoDraft) {
		return nil, nil
	}
	if err != nil {
		return nil, err
	}
	draft := shown(Draft{
		File: opened.File, Organization: opened.Policy.Organization, ScopeRows: make([]ScopeRow, policy.ScopeAny.Width()+1),
		Signed: opened.Signed, Published: opened.Published, Destination: opened.Destination,
		HowToJoin: opened.HowToJoin(), JoinCommand: opened.JoinCommand(),
	})
	for _, scope := range org.Scopes {
		row := &draft.ScopeRows[scope.Width()]
		row.Names = append(row.Names, scope)
	}
	// The block comes back to be signed, so it stays as it is. Parsing has refused what cannot be shown.
	draft.Grants, draft.Revision = *cmp.Or(opened.Policy.Grants, &org.Grants{}), Raw(opened.GrantsRevision())
	return &draft, nil
}

// StartPolicy starts a policy in Sayso's folder, with a signing key in the keychain.
func (a *API) StartPolicy(name string) error {
	_, err := admin.Init(a.home, a.home.Path("administered", remote.DefaultFile), name)
	return err
}

// BlockEdit is the block as the person has it in the window, and the revision that they began with.
type BlockEdit struct {
	Grants   org.Grants `json:"grants"`
	Revision string     `json:"revision"`
}

// PreviewPolicy says what the policy would bind members to with another block.
func (a *API) PreviewPolicy(edit BlockEdit) ([]admin.PreviewTerm, error) {
	draft, err := a.edited(edit)
	if err != nil {
		return nil, err
	}
	return shown(draft.Preview()), nil
}

// SignPolicy signs the policy with another block, if its terms are those that the person saw.
func (a *API) SignPolicy(edit BlockEdit, seen []admin.PreviewTerm) error {
	draft, err := a.edited(edit)
	if err != nil {
		return err
	}
	if !slices.Equal(shown(draft.Preview()), seen) {
		return errors.New("the file has changed since the preview: read the preview again, then sign")
	}
	return draft.Sign()
}

func (a *API) edited(edit BlockEdit) (*admin.Draft, error) {
	draft, err := admin.Open(a.home, "")
	if err != nil {
		return nil, err
	}
	if draft.GrantsRevision() != edit.Revision {
		return nil, errors.New("the file was changed outside this window, so nothing was signed")
	}
	return draft, draft.SetGrants(&edit.Grants)
}

// PublishPolicy publishes the signed policy. A token, if one is given, is kept for publishing to that host.
func (a *API) PublishPolicy(destination, token string) error {
	draft, err := admin.Open(a.home, "")
	if err != nil {
		return err
	}
	return draft.Publish(context.Background(), remote.Locate(a.home, string(a.home), destination), token)
}
