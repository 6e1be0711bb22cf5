// Package remote fetches and publishes a policy file: on an HTTPS host, in a git
// repository, or in a folder.
package remote

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"os"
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

func isRepository(address string) bool {
	url, _, _ := strings.Cut(address, "#")
	return gitAddress.MatchString(address) || strings.HasSuffix(strings.TrimRight(url, "/"), ".git")
}

// Locate makes an address that is a path absolute, starting at dir. Other addresses stay as they are.
func Locate(home store.Home, dir, address string) string {
	address = strings.TrimSpace(address)
	if address == "" || gitAddress.MatchString(address) || strings.Contains(address, "://") {
		return address
	}
	path := home.Locate(dir, address)
	// A folder stands for the usual file in it.
	if info, err := os.Stat(path); !isRepository(path) && (err == nil && info.IsDir() || os.IsPathSeparator(address[len(address)-1])) {
		return filepath.Join(path, DefaultFile)
	}
	return path
}

// Open reads an address, and looks up the token for fetching from it. A relative path starts at the current folder.
func Open(home store.Home, address string) (*Place, error) {
	dir, _ := os.Getwd() // Without one, a relative path is refused below.
	if address = Locate(home, dir, address); address == "" {
		return nil, errors.New("name the policy's place: an https:// address, a git repository or a path")
	}
	place := &Place{Address: address}
	url, fragment, _ := strings.Cut(strings.TrimPrefix(address, "git+"), "#")
	var err error
	switch {
	case isRepository(address):
		place.keeper, err = newRepository(url, fragment)
	case filepath.IsAbs(address):
		place.keeper = file(address)
		_, err = home.Folder(dir, filepath.Dir(address))
	default:
		place.keeper, err = webFile(address), org.CheckEndpoint(address)
	}
	if err == nil && isWeb(url) {
		place.Token, err = Token(home, url)
	}
	return place, err
}

// OpenToPublish is Open with the token that is given, or else the one that is kept for
// publishing to the host. Without either, the one for fetching serves.
func OpenToPublish(home store.Home, address, token string) (*Place, error) {
	place, err := Open(home, address)
	switch {
	case err != nil:
		return nil, err
	case token != "":
		_, token, err = checkToken(forPublishing, place.Address, token)
	case isWeb(strings.TrimPrefix(place.Address, "git+")):
		token, err = readToken(home, forPublishing, place.Address)
	}
	place.Token = cmp.Or(token, place.Token)
	return place, err
}

// Get returns the text of the policy file. The error is fs.ErrNotExist only where there surely is none.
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
