// Package member joins an organization, keeps its policy fresh, and leaves it.
// A policy is verified here, once, so that the hook need not.
package member

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"os"
	"strings"
	"time"

	"sayso/backend/store"
	"sayso/backend/team/org"
	"sayso/backend/team/org/remote"
	"sayso/backend/team/org/signature"
)

// ErrNotJoined means that the person is a member of no organization.
var ErrNotJoined = errors.New("you have joined no organization: use `sayso org join SOURCE --key KEY`")

// Invitation is what a person needs in order to join.
type Invitation struct {
	Source string `json:"source"`
	Key    string `json:"key"`
	// Member is empty for the default name, and Token for a source that needs none.
	Member string `json:"member"`
	Token  string `json:"token"`
}

// Join fetches and verifies an organization's policy, which binds the person from then on.
// A member may join again with the same key, to change the source, the name or the token.
func Join(ctx context.Context, home store.Home, invitation Invitation) error {
	key, err := signature.PublicKey(invitation.Key)
	if err != nil {
		return err
	}
	place, err := remote.Open(home, invitation.Source)
	if err != nil {
		return err
	}
	place.Token = cmp.Or(strings.TrimSpace(invitation.Token), place.Token)
	return locked(home, func(m *org.Membership, readErr error) error {
		switch {
		case m == nil && readErr != nil:
			return readErr
		case m == nil:
			m = &org.Membership{Key: key, Member: org.DefaultMember(home)}
		case m.Key != key:
			return fmt.Errorf("you are a member at %s, which has another key: run `sayso org leave` first", m.Source)
		}
		m.Source, m.Member = place.Address, cmp.Or(strings.TrimSpace(invitation.Member), m.Member)
		if err := accept(ctx, m, place); err != nil {
			return err
		}
		// The person may have cancelled while the policy came.
		if err := ctx.Err(); err != nil {
			return err
		}
		if invitation.Token != "" {
			if err := remote.SetToken(home, place.Address, invitation.Token); err != nil {
				return err
			}
		}
		m.Checked, m.Problem = time.Now(), ""
		return m.Write(home)
	})
}

// Refresh fetches the policy again. One that is refused or out of reach is
// recorded as a problem and returned as an error, and the last good policy stays.
func Refresh(ctx context.Context, home store.Home) error {
	return locked(home, func(m *org.Membership, readErr error) error {
		if m == nil {
			return cmp.Or(readErr, ErrNotJoined)
		}
		// A seal can be forged and a signature cannot, so the cached policy is read anew from the signed file.
		if cached, err := signature.Verify(m.Source, []byte(m.Signed), m.Key); err == nil {
			m.Policy = *cached
		}
		place, err := remote.Open(home, m.Source)
		if err == nil {
			err = accept(ctx, m, place)
		}
		if ctx.Err() != nil {
			return ctx.Err()
		}
		m.Checked, m.Problem = time.Now(), ""
		if err != nil {
			m.Problem = err.Error()
		}
		return errors.Join(err, m.Write(home))
	})
}

// accept takes the place's policy into m, if m's key signed it and it is no older than m's.
func accept(ctx context.Context, m *org.Membership, place *remote.Place) error {
	text, err := place.Get(ctx)
	if err != nil {
		return err
	}
	p, err := signature.Verify(place.Address, text, m.Key)
	if err != nil {
		return err
	}
	if m.Policy.Signature != "" && p.Signature != m.Policy.Signature && !p.Issued.After(m.Policy.Issued) {
		return fmt.Errorf("the policy at %s was rolled back: it was signed at %s, and the one in force at %s",
			place.Address, p.Issued.Format(time.RFC3339Nano), m.Policy.Issued.Format(time.RFC3339Nano))
	}
	if p.Audit != m.Policy.Audit {
		m.Audited = time.Now()
	}
	m.Policy, m.Signed = *p, string(text)
	return nil
}

// Leave ends the membership, and forgets the tokens of its source and its collector.
func Leave(home store.Home) error {
	return locked(home, func(m *org.Membership, readErr error) error {
		if m == nil && readErr == nil {
			return ErrNotJoined
		}
		if m != nil {
			if err := errors.Join(remote.ForgetToken(home, m.Source), remote.ForgetToken(home, m.Policy.Audit.Endpoint)); err != nil {
				return err
			}
		}
		return errors.Join(os.Remove(home.Path(org.BriefFile)), os.RemoveAll(home.Path(org.WholeFile)))
	})
}

func locked(home store.Home, change func(m *org.Membership, readErr error) error) error {
	lock, err := home.Lock(org.BriefFile)
	if err != nil {
		return err
	}
	defer lock.Close()
	// The change may lift a limit on the modes, or bring one.
	if err := org.RetireForbiddenMode(home); err != nil {
		return err
	}
	return errors.Join(change(org.ReadMembership(home)), org.RetireForbiddenMode(home))
}
