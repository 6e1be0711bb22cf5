package remote

import (
	"errors"
	"fmt"
	"net/url"
	"strings"
	"unicode"

	"sayso/backend/store"
	"sayso/backend/store/keychain"
	"sayso/backend/team/org"
)

// tokenName ties a token to a host, so that a policy cannot direct it elsewhere.
func tokenName(address string) (string, error) {
	address = strings.TrimPrefix(strings.TrimSpace(address), "git+")
	if !isWeb(address) {
		return "", fmt.Errorf("%q takes no bearer token: only an https:// address does", address)
	}
	if err := org.CheckEndpoint(address); err != nil {
		return "", err
	}
	u, err := url.Parse(address)
	if err != nil {
		return "", err
	}
	return "bearer " + strings.ToLower(u.Host), nil
}

// Token returns the bearer token for an address's host, or "".
func Token(home store.Home, address string) (string, error) {
	name, err := tokenName(address)
	if err != nil {
		return "", err
	}
	token, err := keychain.Get(home, name)
	if errors.Is(err, keychain.ErrNotFound) {
		return "", nil
	}
	return token, err
}

// SetToken keeps the bearer token for an address's host in the keychain.
func SetToken(home store.Home, address, token string) error {
	name, err := tokenName(address)
	if err != nil {
		return err
	}
	if token = strings.TrimSpace(token); token == "" || strings.ContainsFunc(token, unicode.IsSpace) {
		return errors.New("a bearer token is one word: give the token alone")
	}
	return keychain.Set(home, name, token)
}

// ForgetToken removes the bearer token for an address's host, if there is one.
func ForgetToken(home store.Home, address string) error {
	if name, err := tokenName(address); err == nil {
		return keychain.Delete(home, name)
	}
	return nil
}
