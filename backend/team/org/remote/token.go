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

// purpose keeps a host's two tokens apart: members get one that reads, and an administrator also has one that writes.
type purpose string

const (
	forFetching   purpose = "bearer "
	forPublishing purpose = "publishing bearer "
)

// tokenName ties a token to a host, so that a policy cannot direct it elsewhere.
func tokenName(use purpose, address string) (string, error) {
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
	return string(use) + strings.ToLower(u.Host), nil
}

// Token returns the bearer token for an address's host, or "".
func Token(home store.Home, address string) (string, error) {
	return readToken(home, forFetching, address)
}

func readToken(home store.Home, use purpose, address string) (string, error) {
	name, err := tokenName(use, address)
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
	return keepToken(home, forFetching, address, token)
}

// SetPublishingToken keeps the token that is sent to an address's host only when publishing.
func SetPublishingToken(home store.Home, address, token string) error {
	return keepToken(home, forPublishing, address, token)
}

func keepToken(home store.Home, use purpose, address, token string) error {
	name, token, err := checkToken(use, address, token)
	if err != nil {
		return err
	}
	return keychain.Set(home, name, token)
}

func checkToken(use purpose, address, typed string) (name, token string, err error) {
	if token = strings.TrimSpace(typed); token == "" || strings.ContainsFunc(token, unicode.IsSpace) {
		return "", "", errors.New("a bearer token is one word: give the token alone")
	}
	name, err = tokenName(use, address)
	return name, token, err
}

// ForgetToken removes the bearer token for an address's host, if there is one.
func ForgetToken(home store.Home, address string) error {
	return forgetToken(home, forFetching, address)
}

// ForgetPublishingToken removes the token for publishing to an address's host, if there is one.
func ForgetPublishingToken(home store.Home, address string) error {
	return forgetToken(home, forPublishing, address)
}

func forgetToken(home store.Home, use purpose, address string) error {
	if name, err := tokenName(use, address); err == nil {
		return keychain.Delete(home, name)
	}
	return nil
}
