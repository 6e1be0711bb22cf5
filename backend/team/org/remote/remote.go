// Package remote fetches and publishes a policy file: on an HTTPS host, in a git
// repository, or in a folder.
package remote

import (
	"context"
	"errors"
	"fmt"
	"path/filepath"
	"regexp"
	"strings"
	"time"

	"sayso/backend/store"
	"sayso/backend/team/org"
)

// patience bounds one fetch or publication.
const patience = time.Minute

// Place is where a policy file is kept.
type Place struct {
	// Address is the place as a person writes it, with a path made absolute.
	Address string
	// Token is the bearer token for the place's host, if it has one.
	Token string

	keeper keeper
}

type keeper interface {
	get(ctx context.Context, token string) ([]byte, error)
	put(ctx context.Context, token string, text []byte) error
}

// gitAddress matches the addresses that only git can mean: git+URL, ssh://… and user@host:path.
var gitAddress = regexp.MustCompile(`^(git\+|ssh://|[\w.-]+@[\w.-]+:)`)

// Open reads an address, and looks up its token. A relative path starts at the current folder.
func Open(home store.Home, address string) (*Place, error) {
	if address = strings.TrimSpace(address); address == "" {
		return nil, errors.New("name the policy's place: an https:// address, a git repository or a path")
	}
	if !gitAddress.MatchString(address) && !strings.Contains(address, "://") {
		var err error
		if address, err = filepath.Abs(address); err != nil {
			return nil, err
		}
	}
	place := &Place{Address: address}
	url, fragment, _ := strings.Cut(strings.TrimPrefix(address, "git+"), "#")
	var err error
	switch {
	case gitAddress.MatchString(address) || strings.HasSuffix(strings.TrimRight(url, "/"), ".git"):
		place.keeper, err = newRepository(url, fragment)
	case filepath.IsAbs(address):
		place.keeper = file(address)
	default:
		place.keeper, err = webFile(address), org.CheckEndpoint(address)
	}
	if err == nil && isWeb(url) {
		place.Token, err = Token(home, url)
	}
	return place, err
}

// Get returns the text of the policy file.
func (p *Place) Get(ctx context.Context) ([]byte, error) {
	ctx, cancel := context.WithTimeout(ctx, patience)
	defer cancel()
	data, err := p.keeper.get(ctx, p.Token)
	if err != nil {
		return nil, fmt.Errorf("could not fetch %s: %w", p.Address, err)
	}
	return store.Text(data)
}

// Put replaces the policy file.
func (p *Place) Put(ctx context.Context, text []byte) error {
	ctx, cancel := context.WithTimeout(ctx, patience)
	defer cancel()
	if err := p.keeper.put(ctx, p.Token, text); err != nil {
		return fmt.Errorf("could not publish to %s: %w", p.Address, err)
	}
	return nil
}

// file is a policy on a disk or a share.
type file string

func (f file) get(context.Context, string) ([]byte, error) { return org.ReadFile(string(f)) }

func (f file) put(_ context.Context, _ string, text []byte) error {
	return store.WriteFile(string(f), text, 0o644)
}
