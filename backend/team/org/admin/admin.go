// Package admin is an administrator's work on a policy file: start it, edit,
// preview, sign and publish it.
package admin

import (
	"cmp"
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"io/fs"
	"path/filepath"
	"slices"
	"strings"
	"time"

	"sayso/backend/policy"
	"sayso/backend/store"
	"sayso/backend/store/keychain"
	"sayso/backend/team/org"
	"sayso/backend/team/org/remote"
	"sayso/backend/team/org/signature"
)

// ErrNoDraft means that the person administers no policy.
var ErrNoDraft = errors.New("no policy file is known: name one, or start one with `sayso org init`")

// Draft is an administrator's copy of a policy file.
type Draft struct {
	File   string      `json:"file"`
	Policy *org.Policy `json:"policy"`
	// Destination is where the file was last published.
	Destination string `json:"destination"`
	// Signed is set while the signature fits the content, and Published once that very content went out.
	Signed    bool `json:"signed"`
	Published bool `json:"published"`

	home store.Home
	text []byte
	last publication
}

// Init starts a policy that forbids nothing, with a new key in the keychain. A
// file that was written by hand and has no key yet keeps its content.
func Init(home store.Home, file, name string) (*Draft, error) {
	file, err := filepath.Abs(file)
	if err != nil {
		return nil, err
	}
	d, err := Open(home, file)
	switch {
	case errors.Is(err, fs.ErrNotExist):
		d = &Draft{File: file, home: home, Policy: &org.Policy{Version: org.Version, Grants: openGrants()}}
	case err != nil:
		return nil, err
	case d.Policy.Key != "":
		return nil, fmt.Errorf("%s has a key already: change the file and run `sayso org sign`", file)
	}
	public, private, err := signature.NewKey()
	if err != nil {
		return nil, err
	}
	if err := keychain.Set(home, keyName(public), private); err != nil {
		return nil, err
	}
	d.Policy.Key, d.Policy.Organization = public, cmp.Or(strings.TrimSpace(name), d.Policy.Organization)
	return d, d.write()
}

// openGrants returns the block that permits every saved allow.
func openGrants() *org.Grants {
	grants := policy.Grants{
		Allow: true, AllowPersistent: true,
		Kinds: slices.Clone(policy.Kinds), Lifetimes: slices.Clone(org.Lifetimes), Scopes: slices.Clone(org.Scopes),
	}
	return &org.Grants{Grants: grants, Deny: []string{}}
}

func keyName(public string) string { return "signing key " + public }

// Open reads a policy file. The empty name stands for the one last started or signed here.
func Open(home store.Home, file string) (*Draft, error) {
	desk, err := readDesk(home)
	if err != nil {
		return nil, err
	}
	if file = cmp.Or(file, desk.File); file == "" {
		return nil, ErrNoDraft
	}
	d := &Draft{home: home}
	if d.File, err = filepath.Abs(file); err != nil {
		return nil, err
	}
	if d.text, err = org.ReadFile(d.File); err != nil {
		return nil, err
	}
	if d.Policy, err = org.Parse(d.File, d.text); err != nil {
		return nil, err
	}
	d.last = desk.Publications[d.Policy.Key]
	d.assess()
	return d, nil
}

func (d *Draft) assess() {
	_, err := signature.Verify(d.File, d.text, d.Policy.Key)
	d.Signed, d.Destination = err == nil, d.last.Destination
	d.Published = d.Signed && d.last.Signature == d.Policy.Signature
}

// SetGrants replaces the permission_grants block in memory, for Preview and Sign.
func (d *Draft) SetGrants(grants *org.Grants) error {
	d.Policy.Grants, d.Signed, d.Published = grants, false, false
	return d.Policy.Normalize()
}

// Sign checks the policy, signs it and writes the file.
func (d *Draft) Sign() error {
	if d.Policy.Key == "" {
		return fmt.Errorf("%s has no key: give it one with `sayso org init`", d.File)
	}
	private, err := keychain.Get(d.home, keyName(d.Policy.Key))
	if errors.Is(err, keychain.ErrNotFound) {
		return fmt.Errorf("the signing key of %s is not in your keychain: sign where `sayso org init` was run", d.File)
	}
	if err != nil {
		return err
	}
	if err := lintLibrary(d.Policy); err != nil {
		return err
	}
	if err := signature.Sign(d.Policy, private, time.Now()); err != nil {
		return err
	}
	return d.write()
}

func (d *Draft) write() error {
	text, err := json.MarshalIndent(d.Policy, "", "  ")
	if err != nil || len(text) >= org.MaxSize {
		return cmp.Or(err, org.ErrTooLarge)
	}
	if err := store.WriteJSON(d.File, d.Policy, 0o644); err != nil {
		return err
	}
	if d.text, err = org.ReadFile(d.File); err != nil {
		return err
	}
	d.assess()
	return updateDesk(d.home, func(desk *desk) { desk.File = d.File })
}

// Publish puts the signed file where members fetch it. The empty destination stands for the last one.
func (d *Draft) Publish(ctx context.Context, destination string) error {
	if !d.Signed {
		return fmt.Errorf("%s has changes that are not signed: run `sayso org sign` first", d.File)
	}
	place, err := remote.Open(d.home, cmp.Or(strings.TrimSpace(destination), d.Destination))
	if err != nil {
		return err
	}
	if err := d.checkReplaces(ctx, place); err != nil {
		return err
	}
	if err := place.Put(ctx, d.text); err != nil {
		return err
	}
	d.last = publication{Destination: place.Address, Signature: d.Policy.Signature, Terms: terms(d.Policy)}
	d.assess()
	return updateDesk(d.home, func(desk *desk) { desk.Publications[d.Policy.Key] = d.last })
}

// checkReplaces refuses to overwrite what members would not give up, and what is not this policy at all.
func (d *Draft) checkReplaces(ctx context.Context, place *remote.Place) error {
	// A place may be empty, or take files without serving them. Put reports any other trouble.
	text, _ := place.Get(ctx)
	if len(text) == 0 {
		return nil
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
