// Package admin is an administrator's work on a policy file: start it, edit,
// preview, sign and publish it.
package admin

import (
	"cmp"
	"crypto/sha256"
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
	file, err := filepath.Abs(home.Expand(file))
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
	if d.File, err = filepath.Abs(home.Expand(file)); err != nil {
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

// GrantsRevision is a text that changes whenever the permission_grants block does.
func (d *Draft) GrantsRevision() string {
	text, _ := json.Marshal(d.Policy.Grants) // A block that was decoded can be encoded.
	return fmt.Sprintf("%x", sha256.Sum256(text))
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
