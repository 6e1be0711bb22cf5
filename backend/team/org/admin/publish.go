package admin

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"io/fs"
	"strings"

	"sayso/backend/team/org/remote"
	"sayso/backend/team/org/signature"
	"sayso/backend/text/words"
)

// ErrNeedsToken means that a host does not let the administrator publish.
var ErrNeedsToken = errors.New("give a bearer token that may publish there")

// Publish puts the signed file where members fetch it. The empty destination stands for the
// last one. A token, if one is given, is kept for publishing once the host has accepted it.
func (d *Draft) Publish(ctx context.Context, destination, token string) error {
	if !d.Signed {
		return fmt.Errorf("%s has changes that are not signed: run `sayso org sign` first", d.File)
	}
	place, err := remote.OpenToPublish(d.home, cmp.Or(strings.TrimSpace(destination), d.Destination), token)
	if err != nil {
		return err
	}
	if err = d.checkReplaces(ctx, place); err == nil {
		err = place.Put(ctx, d.text)
	}
	if status, ok := errors.AsType[remote.StatusError](err); ok && status.WantsToken() {
		return fmt.Errorf("%s answered %d: %w", place.Address, int(status), ErrNeedsToken)
	} else if err != nil {
		return err
	}
	d.last = publication{
		Destination: place.Address, OncePushed: place.OncePushed(ctx), Local: place.IsLocalFile(),
		Signature: d.Policy.Signature, Terms: terms(d.Policy),
	}
	d.assess()
	err = updateDesk(d.home, func(desk *desk) { desk.Publications[d.Policy.Key] = d.last })
	if token != "" {
		err = errors.Join(err, remote.SetPublishingToken(d.home, place.Address, token))
	}
	return err
}

// checkReplaces refuses to overwrite what members would not give up, what is not
// this policy at all, and what cannot be read in order to tell.
func (d *Draft) checkReplaces(ctx context.Context, place *remote.Place) error {
	text, err := place.Get(ctx)
	switch {
	case errors.Is(err, fs.ErrNotExist), err == nil && len(text) == 0:
		return nil
	case err != nil:
		return fmt.Errorf("nothing was published, since what it would replace cannot be read: %w", err)
	}
	current, err := signature.Verify(place.Address, text, d.Policy.Key)
	switch {
	case err == nil && current.Issued.After(d.Policy.Issued):
		return fmt.Errorf("the policy at %s was signed later, so members would refuse this one: sign it again", place.Address)
	case err != nil && place.Address != d.Destination:
		return fmt.Errorf("there is a file at %s that this key did not sign: remove it, or publish elsewhere", place.Address)
	default:
		return nil
	}
}

// HowToJoin says what is left to do after a publication, and leads up to JoinCommand.
func (d *Draft) HowToJoin() string {
	switch {
	case d.last.OncePushed != "":
		return "The policy is written to " + d.Destination + ". Commit it and push it to the default branch. Members then join with"
	case d.last.Local:
		return "The policy is written to " + d.Destination + ". Members who can read that path, as on a share, join with"
	default:
		return "Members join with"
	}
}

// JoinCommand is the command with which members join the published policy.
func (d *Draft) JoinCommand() string {
	return words.Join([]string{"sayso", "org", "join", cmp.Or(d.last.OncePushed, d.Destination), "--key", d.Policy.Key})
}
