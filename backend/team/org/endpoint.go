package org

import (
	"errors"
	"fmt"
	"net/url"
	"slices"
	"strings"
)

// CheckEndpoint refuses an address to which a token or a decision would travel
// in the clear. The empty address, which means none, passes.
func CheckEndpoint(address string) error {
	if address == "" {
		return nil
	}
	u, err := url.Parse(address)
	switch {
	case err == nil && u.User != nil:
		return errors.New("an address may hold no password or token: leave it out, and keep a bearer token with `sayso org token`")
	case err != nil || u.Hostname() == "":
		return fmt.Errorf("%q is no address: use one that starts with https://", address)
	case u.Scheme == "https", u.Scheme == "http" && slices.Contains([]string{"localhost", "127.0.0.1", "::1"}, strings.ToLower(u.Hostname())):
		return nil
	default:
		return fmt.Errorf("the address %s is not encrypted: use https://, since http:// serves only for localhost", address)
	}
}
